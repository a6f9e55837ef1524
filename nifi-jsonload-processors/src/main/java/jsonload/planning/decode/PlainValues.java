package jsonload.planning.decode;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jsonload.model.fault.Misfit;
import jsonload.model.value.Slots;
import jsonload.planning.time.Moment;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Values in plain Java classes: the scalars that decoders convert, and trees for callers that want no coercion. */
public final class PlainValues {
    private PlainValues() {}

    /** The members of the object that the parser has just read, by key. */
    public static Map<String, @Nullable Object> of(List<UnknownMember> members, RowParser parser) {
        if (members.isEmpty()) {
            return Map.of();
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        members.forEach(member -> values.put(
                member.name(),
                Slots.unwrap(tree(
                        member.value() instanceof JsonContainer container
                                ? container.open()
                                : member.value().open(parser)))));
        return values;
    }

    /** A String, BigDecimal or Boolean; a Double for NaN and Infinity. */
    static Object scalar(RowParser parser) {
        return switch (parser.token()) {
            case STRING -> Objects.<Object>requireNonNullElse(parser.text(), Misfit.LONE_SURROGATE);
            case TRUE -> Boolean.TRUE;
            case FALSE -> Boolean.FALSE;
            case NULL -> Slots.NULL;
            default ->
                parser.number().isFinite()
                        ? parser.number().toBigDecimal()
                        : (Object) parser.number().toDouble();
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
    static Object tree(RowParser parser) {
        if (parser.token() == TokenType.OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            while (parser.next()) {
                String key = parser.key();
                parser.spend(2);
                members.put(key, Slots.unwrap(tree(parser)));
            }
            return members;
        }
        if (parser.token() == TokenType.ARRAY) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (parser.next()) {
                parser.spend(1);
                elements.add(Slots.unwrap(tree(parser)));
            }
            return elements.toArray();
        }
        return parser.token() == TokenType.STRING ? parser.tokenText() : ofScalar(scalar(parser));
    }
}
