package jsonload.planning.decode;

import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** The decoders of objects and arrays, which also take a string that holds their JSON. */
abstract class ContainerDecoder extends Decoder {
    private final TokenType opener;

    ContainerDecoder(TokenType opener) {
        super(opener == TokenType.OBJECT ? "an object" : "an array");
        this.opener = opener;
    }

    abstract Object readMembers(RowParser parser, DecodeContext context);

    @Override
    protected final Object decode(RowParser parser, DecodeContext context) {
        return parser.token() == opener ? readMembers(parser, context) : super.decode(parser, context);
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return scalar instanceof String text ? readContainerIn(text, parser, context) : null;
    }
}
