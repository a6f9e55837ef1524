package jsonload.planning.expression;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.UUID;
import jsonload.model.fault.Misfit;
import jsonload.model.value.JsonFragment;
import jsonload.model.value.Slots;
import jsonload.planning.time.Moment;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.JsonString;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** The implicit casts, and the order of values. */
final class Casts {
    private Casts() {}

    /** A slot's content as a value of an expression. */
    static @Nullable Object ofSlot(@Nullable Object slot, ZoneId zone) {
        if (slot instanceof BigDecimal || slot instanceof String || slot instanceof Double || slot instanceof Boolean) {
            return slot;
        }
        return switch (Slots.unwrap(slot)) {
            case null -> null;
            case JsonNumber number -> number.isFinite() ? number.toBigDecimal() : (Object) number.toDouble();
            case JsonString string -> string.text();
            case JsonContainer container -> new JsonFragment(container.text());
            case JsonValue literal ->
                literal.type() == TokenType.NULL ? null : (Object) (literal.type() == TokenType.TRUE);
            case Misfit misfit -> throw new Uncomputable(misfit.reason());
            case Float single -> Double.valueOf(single.toString());
            case BigInteger whole -> new BigDecimal(whole);
            case Number whole -> BigDecimal.valueOf(whole.longValue());
            case Instant instant -> Moment.of(instant.atZone(zone));
            case LocalDateTime local -> new Moment(local.toLocalDate(), local.toLocalTime(), null);
            case LocalDate date -> Moment.of(date);
            case LocalTime time -> new Moment(null, time, null);
            case UUID id -> id.toString();
            case Character letter -> letter.toString();
            case Object other -> other;
        };
    }

    static @Nullable Object asDateIfItFits(@Nullable Object value, TimeRules times) {
        Moment moment = value instanceof String text ? times.parseAny(text) : null;
        return moment == null ? value : moment;
    }

    static BigDecimal number(Object value) {
        BigDecimal number = Numbers.of(value);
        if (number == null) {
            throw Uncomputable.expected("a number", value);
        }
        return number;
    }

    /** A number small enough to compute with. */
    static BigDecimal operand(Object value) {
        BigDecimal number = number(value);
        if (Math.abs(number.scale()) > Syntax.MAX_NUMBER_LENGTH || number.precision() > Syntax.MAX_NUMBER_LENGTH) {
            throw new Uncomputable("a number needs more than " + Syntax.MAX_NUMBER_LENGTH + " digits");
        }
        return number;
    }

    /** A position or a count. One beyond an int's range acts like the nearest in it. */
    static int count(Object value) {
        BigDecimal number = operand(value);
        if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
            throw Uncomputable.expected("a whole number", value);
        }
        return Numbers.wholeDigits(number) > 9 ? number.signum() * Integer.MAX_VALUE : number.intValue();
    }

    static String text(Object value) {
        return switch (value) {
            case String text -> text;
            case BigDecimal number -> Numbers.toText(number);
            case Double near ->
                Double.isFinite(near) ? Numbers.toText(number(near).stripTrailingZeros()) : near.toString();
            case Boolean flag -> flag.toString();
            case Moment moment -> moment.toString();
            case JsonFragment fragment -> fragment.text();
            default -> throw Uncomputable.expected("text", value);
        };
    }

    static @Nullable Boolean truth(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Boolean flag -> flag;
            case String text when text.strip().equalsIgnoreCase("true") -> Boolean.TRUE;
            case String text when text.strip().equalsIgnoreCase("false") -> Boolean.FALSE;
            case String text when Numbers.parse(text) == null -> throw Uncomputable.expected("a condition", value);
            default -> Boolean.valueOf(number(value).signum() != 0);
        };
    }

    /** A date or time, on the clock of Time Zone. Text may be in the formats of the data, or in ISO 8601 as literals are. */
    static Moment moment(Object value, TimeRules times) {
        Moment moment = read(value instanceof Double ? number(value) : value, times);
        moment = moment == null ? read(value, times.withoutPatterns()) : moment;
        if (moment == null) {
            throw Uncomputable.expected("a date or time", value);
        }
        Instant instant = moment.zone() == null ? null : moment.toInstant(times.zone());
        return instant == null ? moment : Moment.of(instant.atZone(times.zone()));
    }

    private static @Nullable Moment read(Object value, TimeRules times) {
        Moment moment = times.readValue(value, false);
        return moment == null && value instanceof String text ? times.readTime(text) : moment;
    }

    static Instant instant(Moment moment, TimeRules times) {
        Instant instant = moment.toInstant(times.zone());
        if (instant == null) {
            throw Uncomputable.expected("a date and time that exists in the zone " + times.zone(), moment);
        }
        return instant;
    }

    /** A number is unequal to text that is no number. */
    static boolean equal(Object left, Object right, TimeRules times) {
        if (left instanceof String a && right instanceof String b) {
            return a.equals(b);
        }
        return !isNumberAndOtherText(left, right)
                && !isNumberAndOtherText(right, left)
                && compare(left, right, times) == 0;
    }

    private static boolean isNumberAndOtherText(Object one, Object other) {
        return one instanceof Number
                && JsonFragment.unwrap(other) instanceof String text
                && Numbers.parse(text) == null;
    }

    static int compare(Object one, Object other, TimeRules times) {
        Object left = JsonFragment.unwrap(one);
        Object right = JsonFragment.unwrap(other);
        if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
            return a.compareTo(b);
        } else if (left instanceof String a && right instanceof String b) {
            return compareCodePoints(a, b);
        } else if (left instanceof Double a && right instanceof Number b && !a.isNaN() && a != b.doubleValue()) {
            // Rounding to a double keeps the order, so two numbers whose doubles differ can be compared without the
            // slow conversion to BigDecimal.
            return Double.compare(a, b.doubleValue());
        } else if (left instanceof Moment || right instanceof Moment) {
            Moment a = moment(left, times);
            Moment b = moment(right, times);
            return a.date() == null && b.date() == null
                    ? requireNonNull(a.time()).compareTo(b.time())
                    : instant(a, times).compareTo(instant(b, times));
        } else if (left instanceof Boolean != right instanceof Boolean
                && (left instanceof String || right instanceof String)) {
            return requireNonNull(truth(left)).compareTo(truth(right));
        }
        return number(left).compareTo(number(right));
    }

    /** The order of UTF-8 bytes, as in Doris. */
    private static int compareCodePoints(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        for (int i = 0; i < shorter; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return a.length() - b.length();
    }
}
