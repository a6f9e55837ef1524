package jsonload.values;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.json.JsonText;
import jsonload.json.Numbers;
import jsonload.json.RowParser;
import jsonload.time.Moment;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Values as JSON has them, for expressions and for callers that want no coercion. */
public final class Untyped extends Decoder {
    /** Gives a scalar as it is, and an object or array as JSON text. */
    public static final Decoder AS_WRITTEN = new Untyped();

    private Untyped() {
        super("any value");
    }

    @Override
    protected Object decode(RowParser parser, Reading reading) {
        return parser.currentToken().isStructStart() ? orMisfit(JsonText.of(parser)) : scalar(parser);
    }

    @Override
    public Object convert(Object value, RowParser parser, Reading reading) {
        return value;
    }

    @Override
    protected Object fit(Object scalar, RowParser parser, Reading reading) {
        return scalar;
    }

    static Object orMisfit(@Nullable String text) {
        return text == null ? Misfit.LONE_SURROGATE : text;
    }

    /** A String, BigDecimal or Boolean; a Double for NaN and Infinity. */
    static Object scalar(RowParser parser) {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> orMisfit(parser.text());
            case VALUE_TRUE -> Boolean.TRUE;
            case VALUE_FALSE -> Boolean.FALSE;
            case VALUE_NULL -> Reading.NULL;
            default -> parser.isNonNumeric() ? (Object) parser.getDoubleValue() : Numbers.of(parser);
        };
    }

    /** The class that a record would hold for a scalar of no known type. */
    static Object ofScalar(Object scalar) {
        if (scalar instanceof BigDecimal number
                && number.scale() == 0
                && number.unscaledValue().bitLength() < Long.SIZE) {
            return number.longValue();
        }
        return scalar instanceof Moment || scalar instanceof Misfit ? scalar.toString() : scalar;
    }

    /** Maps, arrays and scalars. */
    public static Object tree(RowParser parser) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                members.put(key, Reading.unwrap(tree(parser)));
            }
            return members;
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(Reading.unwrap(tree(parser)));
            }
            return elements.toArray();
        }
        return parser.currentToken() == JsonToken.VALUE_STRING ? parser.getString() : ofScalar(scalar(parser));
    }
}
