package jsonload.writing.table.write;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.Numbers;
import org.jspecify.annotations.Nullable;

/** A number, or an instant as its seconds since 1970. One of each kind cannot be compared. */
record Version(BigDecimal value, boolean isInstant) {
    static Version of(Instant instant) {
        return new Version(
                BigDecimal.valueOf(instant.getEpochSecond())
                        .add(BigDecimal.valueOf(instant.getNano(), ColumnType.NANO_DIGITS)),
                true);
    }

    /** The other is the version that a key has had so far. */
    int compareWith(Version other) throws RowRefusal {
        if (isInstant != other.isInstant) {
            throw new RowRefusal(
                    "its version " + this + " cannot be compared with " + other + ", which its key has had so far");
        }
        return value.compareTo(other.value);
    }

    /** Reads what {@link #toString} gives. Null for any other text. */
    static @Nullable Version parse(String text) {
        BigDecimal number = Numbers.parse(text);
        try {
            return number != null ? new Version(number, false) : of(Instant.parse(text));
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The table of remembered deletes holds this text, so no release may stop reading it. */
    @Override
    public String toString() {
        BigDecimal seconds = isInstant ? value.setScale(0, RoundingMode.FLOOR) : value;
        return isInstant
                ? Instant.ofEpochSecond(
                                seconds.longValue(),
                                value.subtract(seconds)
                                        .movePointRight(ColumnType.NANO_DIGITS)
                                        .longValue())
                        .toString()
                : value.toString();
    }
}
