package jsonload.planning.decode;

import java.math.BigDecimal;
import java.util.Objects;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.RowParser;

/** Gives the text of a value, for the database to judge. */
final class OtherDecoder extends Decoder {
    OtherDecoder() {
        super("text");
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        return parser.token().isContainer()
                ? Objects.<Object>requireNonNullElse(JsonText.of(parser), Misfit.LONE_SURROGATE)
                : super.decode(parser, context);
    }

    @Override
    protected Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return scalar instanceof BigDecimal number ? Numbers.toText(number) : scalar.toString();
    }
}
