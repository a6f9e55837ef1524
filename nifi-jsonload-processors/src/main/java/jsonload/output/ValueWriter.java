package jsonload.output;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Map;
import jsonload.json.JsonOutput;
import jsonload.json.JsonValue;
import jsonload.json.Numbers;
import jsonload.time.IsoFormat;
import jsonload.time.Moment;
import jsonload.value.Slots;
import jsonload.value.StructValue;
import org.jspecify.annotations.Nullable;

/** Writes what a slot holds as JSON, exactly. */
public final class ValueWriter {
    private final ZoneId zone;
    private final byte[] time = new byte[IsoFormat.MAX_LENGTH];

    public ValueWriter(ZoneId zone) {
        this.zone = zone;
    }

    /** The usual classes come first, as tests of a class, which cost less than a switch on patterns. */
    public void write(@Nullable Object value, JsonOutput json) {
        if (value instanceof JsonValue written) {
            written.writeTo(json);
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            json.number(((Number) value).longValue());
        } else if (value instanceof String text) {
            json.string(text);
        } else if (value instanceof Double number) {
            json.number(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            json.truth(flag);
        } else if (value instanceof Instant instant) {
            writeTime(IsoFormat.instant(instant, zone, time, 0), json);
        } else if (value instanceof Moment(LocalDate date, LocalTime clock, ZoneId own)
                && date != null
                && clock != null
                && own == null
                && zone instanceof ZoneOffset offset) {
            writeTime(IsoFormat.withOffset(LocalDateTime.of(date, clock), offset, time, 0), json);
        } else if (value == null || Slots.unwrap(value) == null) {
            json.string(null);
        } else {
            writeOther(value, json);
        }
    }

    /** A container as JSON text, and a scalar without quotes. */
    public String textOf(Object value) {
        JsonOutput json = new JsonOutput();
        write(value, json);
        String text = json.toString();
        return value instanceof String own ? own : text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }

    private void writeOther(Object value, JsonOutput json) {
        switch (value) {
            case BigDecimal number -> json.raw(Numbers.toText(number));
            case BigInteger number -> json.raw(number.toString());
            case Float number when number.isInfinite() || number.isNaN() -> json.string(number.toString());
            case Float number -> json.raw(number.toString());
            case LocalDate date -> writeTime(IsoFormat.date(date, time, 0), json);
            case LocalTime clock -> writeTime(IsoFormat.time(clock, time, 0), json);
            case LocalDateTime local -> writeTime(IsoFormat.dateTime(local, 'T', time, 0), json);
            case Moment moment -> write(valueOf(moment), json);
            case byte[] bytes -> json.string(Base64.getEncoder().encodeToString(bytes));
            case Object[] elements -> {
                json.put('[');
                for (Object element : elements) {
                    write(element, json.separate());
                }
                json.put(']');
            }
            case Map<?, ?> members -> {
                json.put('{');
                members.forEach((key, member) -> write(member, json.key(key.toString())));
                json.put('}');
            }
            case StructValue struct -> {
                json.put('{');
                for (int i = 0; i < struct.type().columns().size(); i++) {
                    write(
                            struct.slots()[i],
                            json.key(struct.type().columns().get(i).name()));
                }
                json.put('}');
            }
            default -> json.string(value.toString());
        }
    }

    private @Nullable Object valueOf(Moment moment) {
        if (moment.date() == null || moment.time() == null) {
            return moment.date() == null ? moment.timeIn(zone) : moment.date();
        }
        Instant instant = moment.toInstant(zone);
        return instant == null ? moment.dateTimeIn(zone) : instant;
    }

    private void writeTime(int length, JsonOutput json) {
        json.put('"').raw(time, 0, length).put('"');
    }
}
