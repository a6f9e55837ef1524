package jsonload.planning.decode;

import java.math.BigDecimal;
import jsonload.model.fault.Spelling;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Shortcut;
import jsonload.reading.json.Shortcuts;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

final class BooleanDecoder extends Decoder {
    BooleanDecoder() {
        super("true, false, 0 or 1");
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        TokenType token = parser.token();
        return token.isBoolean() ? (Object) (token == TokenType.TRUE) : super.decode(parser, context);
    }

    @Override
    public @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return sample.token().isBoolean() ? shortcuts.truth() : null;
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return switch (scalar) {
            case Boolean flag -> flag;
            case BigDecimal number ->
                number.signum() == 0 || number.compareTo(BigDecimal.ONE) == 0 ? (Object) (number.signum() != 0) : null;
            case String text ->
                switch (Spelling.fold(text.strip())) {
                    case "true", "1" -> Boolean.TRUE;
                    case "false", "0" -> Boolean.FALSE;
                    default -> null;
                };
            default -> null;
        };
    }
}
