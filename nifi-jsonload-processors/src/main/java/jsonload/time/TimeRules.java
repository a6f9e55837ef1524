package jsonload.time;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import jsonload.json.Numbers;
import org.jspecify.annotations.Nullable;

/** The properties that say how dates and times are written. An empty list of patterns means ISO 8601. */
public record TimeRules(
        List<TimePattern> dates,
        List<TimePattern> times,
        List<TimePattern> timestamps,
        ZoneId zone,
        @Nullable EpochUnit epochUnit) {
    private static final int COMPACT_DATE_DIGITS = 8;
    private static final int MILLISECOND_DIGITS = 13;
    private static final int COMPACT_TIMESTAMP_DIGITS = 14;

    public TimeRules {
        zone = zone.normalized();
    }

    public boolean hasPatterns() {
        return !dates.isEmpty() || !times.isEmpty() || !timestamps.isEmpty();
    }

    public TimeRules withoutPatterns() {
        return new TimeRules(List.of(), List.of(), List.of(), zone, epochUnit);
    }

    public @Nullable Moment readTime(String text) {
        return times.isEmpty() ? IsoText.time(text) : TimePattern.parse(times, text);
    }

    /** Reads text that none of the column's own patterns fits. A date and a timestamp each take the other's form. */
    private @Nullable Moment readOtherForm(String text, boolean forDate) {
        List<TimePattern> own = forDate ? dates : timestamps;
        List<TimePattern> other = forDate ? timestamps : dates;
        Moment moment = TimePattern.parse(other, text);
        if (moment != null || (!own.isEmpty() && !other.isEmpty())) {
            return moment;
        }
        Moment iso = IsoText.dateTime(text);
        return own.isEmpty() || (iso != null && (iso.time() != null) == forDate) ? iso : null;
    }

    /** Whether one of the patterns fits the text, and makes of it a value that every column of its kind can hold. */
    public boolean fits(List<TimePattern> patterns, String text) {
        Moment moment = TimePattern.parse(patterns, text);
        return moment != null
                && (moment.date() == null || (isInRange(moment.date()) && moment.toInstant(zone) != null));
    }

    /** Whether a date is in the years 1 to 9999, and not among the days that java.sql's calendar leaves out. */
    public static boolean isInRange(LocalDate date) {
        int year = date.getYear();
        boolean leftOut = year == 1582
                && date.getMonth() == Month.OCTOBER
                && date.getDayOfMonth() > 4
                && date.getDayOfMonth() < 15;
        return year >= 1 && year <= 9999 && !leftOut;
    }

    /** Reads a number: digits that a pattern takes, an epoch count, or a date or timestamp without separators. */
    private @Nullable Moment read(BigDecimal number, boolean forDate) {
        long digits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
        String text = number.scale() == 0 ? number.toString() : "";
        Moment moment = TimePattern.parse(forDate ? dates : timestamps, text);
        boolean compact = digits == COMPACT_DATE_DIGITS
                ? forDate || epochUnit == null
                : digits == COMPACT_TIMESTAMP_DIGITS && epochUnit == null;
        if (moment == null && compact) {
            moment = readOtherForm(text, forDate);
        }
        if (moment != null) {
            return moment;
        }
        EpochUnit unit = epochUnit == null && (number.signum() == 0 || digits == MILLISECOND_DIGITS)
                ? EpochUnit.MILLIS
                : epochUnit;
        Instant instant = unit == null ? null : unit.toInstant(number);
        return instant == null ? null : Moment.of(instant.atZone(zone));
    }

    /** Reads a string or a number. Text that is a number counts as one. */
    public @Nullable Moment readValue(Object value, boolean forDate) {
        if (value instanceof String string) {
            String text = string.strip();
            Moment moment = TimePattern.parse(forDate ? dates : timestamps, text);
            if (moment != null) {
                return moment;
            }
            BigDecimal number = Numbers.parse(text);
            return number == null ? readOtherForm(text, forDate) : read(number, forDate);
        }
        return value instanceof BigDecimal number
                ? read(number, forDate)
                : value instanceof Moment moment ? moment : null;
    }
}
