package jsonload.planning.source;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import jsonload.planning.time.IsoFormat;
import jsonload.planning.time.TimeRules;
import org.apache.commons.lang3.StringUtils;

/**
 * The times that sources write as numbers. Each method gives a value of java.time, or else text for what the source allows and our types do
 * not. The digits are those of a second that the number counts.
 */
public final class EpochCounts {
    /** Debezium's numbers for PostgreSQL's infinite dates, which are those of an overflow. */
    private static final long INFINITE_DAY = LocalDate.of(-5_877_611, 6, 21).toEpochDay();

    private static final long MINUS_INFINITE_DAY = INFINITE_DAY + 1;

    /** Its numbers for infinite timestamps, in microseconds, are those of PostgreSQL's driver. */
    private static final long INFINITE = 9_223_372_036_825_200_000L;

    private static final long MINUS_INFINITE = -9_223_372_036_832_400_000L;
    private static final long[] PER_SECOND = {1, 1000, 1_000_000, 1_000_000_000};

    private EpochCounts() {}

    public static Object dateOf(long days) {
        if (days == INFINITE_DAY || days == MINUS_INFINITE_DAY) {
            return days == INFINITE_DAY ? "infinity" : "-infinity";
        }
        LocalDate date = days == (int) days ? LocalDate.ofEpochDay(days) : null;
        return date == null ? days + " days" : TimeRules.isInRange(date) ? date : date.toString();
    }

    /** A time of MySQL may be negative, or longer than a day. */
    public static Object timeOf(long count, int digits) {
        Duration time = durationOf(count, digits);
        if (!time.isNegative() && time.toDays() == 0) {
            return LocalTime.ofNanoOfDay(time.toNanos());
        }
        Duration length = time.abs();
        return (time.isNegative() ? "-" : "")
                + StringUtils.leftPad(Long.toString(length.toHours()), 2, '0')
                + IsoFormat.sql(LocalTime.of(0, length.toMinutesPart(), length.toSecondsPart(), length.toNanosPart()))
                        .substring(2);
    }

    /** The date and time in UTC that a count since 1970 stands for. */
    public static Object timestampOf(long count, int digits) {
        if (count == INFINITE
                || count == MINUS_INFINITE
                || (digits == 3 && (count == INFINITE / 1000 || count == MINUS_INFINITE / 1000))) {
            return count > 0 ? "infinity" : "-infinity";
        }
        Duration since = durationOf(count, digits);
        long days = Math.floorDiv(since.toSeconds(), Duration.ofDays(1).toSeconds());
        if (days != (int) days) {
            return since.toString();
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(since.getSeconds(), since.getNano(), ZoneOffset.UTC);
        return TimeRules.isInRange(time.toLocalDate()) ? time : time.toString();
    }

    public static Duration durationOf(long count, int digits) {
        long unit = PER_SECOND[digits / 3];
        return Duration.ofSeconds(Math.floorDiv(count, unit), Math.floorMod(count, unit) * (PER_SECOND[3] / unit));
    }

    /** Appends what one of these methods has given as a string in ISO 8601, and tells whether it is of its type. */
    static boolean write(Object time, boolean isInstant, PlainText plain) {
        if (!(time instanceof Temporal own)) {
            String text = time.toString();
            plain.string(isInstant && text.contains(":") ? text + "Z" : text);
            return false;
        }
        plain.put('"');
        plain.extendTo(IsoFormat.local(own, 'T', plain.room(IsoFormat.MAX_LENGTH), plain.size()));
        (isInstant ? plain.put('Z') : plain).put('"');
        return true;
    }
}
