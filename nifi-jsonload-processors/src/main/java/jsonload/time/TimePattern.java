package jsonload.time;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One line of Date Format, Time Format or Timestamp Format. */
public final class TimePattern {
    private static final ZonedDateTime SAMPLE =
            ZonedDateTime.of(2026, 11, 23, 17, 45, 56, 0, ZoneId.of("Europe/Paris"));

    private final DateTimeFormatter formatter;
    private final @Nullable FixedDigits shortcut;

    private TimePattern(String pattern, boolean needsDate) {
        // A strict formatter makes no year of yyyy without an era.
        formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        String written = formatter.format(SAMPLE);
        Moment read = parse(formatter, written);
        boolean showsTime = !written.equals(formatter.format(SAMPLE.truncatedTo(ChronoUnit.DAYS)));
        boolean showsDate = !written.equals(formatter.format(SAMPLE.plusDays(400)));
        if (read == null || (read.date() == null && (needsDate || showsDate))) {
            throw new IllegalArgumentException(
                    pattern + " gives no whole date or time; a date needs a year (yyyy), a month (MM) and a day (dd)");
        }
        if (read.time() == null && (showsTime || !needsDate)) {
            throw new IllegalArgumentException(pattern + " gives no time of day; use HH, or hh together with a");
        }
        shortcut = FixedDigits.of(pattern);
    }

    /** Reads a property with one pattern a line. */
    public static List<TimePattern> parseAll(String lines, boolean needsDate) {
        return lines.lines()
                .filter(line -> !line.isBlank())
                .map(line -> new TimePattern(line.strip(), needsDate))
                .toList();
    }

    /** What the first pattern that fits makes of the text, or null. */
    static @Nullable Moment parse(List<TimePattern> patterns, String text) {
        for (int i = 0; i < patterns.size(); i++) {
            Moment moment = patterns.get(i).parse(text);
            if (moment != null) {
                return moment;
            }
        }
        return null;
    }

    private @Nullable Moment parse(String text) {
        try {
            Moment moment = shortcut == null ? null : shortcut.parse(text);
            return moment == null ? parse(formatter, text) : moment;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Null unless the whole text fits. */
    public static @Nullable Moment parse(DateTimeFormatter formatter, String text) {
        // This form of the call reports a mismatch without the cost of an exception.
        ParsePosition position = new ParsePosition(0);
        TemporalAccessor parsed = (TemporalAccessor) formatter.toFormat().parseObject(text, position);
        if (parsed == null || position.getIndex() < text.length()) {
            return null;
        }
        ZoneId offset = parsed.query(TemporalQueries.offset());
        return new Moment(
                parsed.query(TemporalQueries.localDate()),
                parsed.query(TemporalQueries.localTime()),
                offset == null ? parsed.query(TemporalQueries.zoneId()) : offset);
    }
}
