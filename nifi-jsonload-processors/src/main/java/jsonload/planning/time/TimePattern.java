package jsonload.planning.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/** One line of Date Format, Time Format or Timestamp Format. */
public final class TimePattern {
    private static final ZonedDateTime SAMPLE =
            ZonedDateTime.of(2026, 11, 23, 17, 45, 56, 0, ZoneId.of("Europe/Paris"));

    /** Quoted text, or a run of one letter. */
    private static final Pattern PART = Pattern.compile("'[^']*'|([a-zA-Z])\\1*");

    private static final int FIRST_TWO_DIGIT_YEAR = 1970;

    private final DateTimeFormatter formatter;

    /** Reads what stands before the name of a zone. Null when the pattern has none. */
    private final @Nullable DateTimeFormatter beforeZoneName;

    final @Nullable FixedDigits form;

    private TimePattern(String pattern, boolean needsDate) {
        formatter = compile(pattern);
        beforeZoneName = PART.matcher(pattern)
                .results()
                .filter(part -> part.group().startsWith("z"))
                .findFirst()
                .map(part -> compile(pattern.substring(0, part.start())))
                .orElse(null);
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
        form = FixedDigits.of(pattern, null);
    }

    private static DateTimeFormatter compile(String pattern) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int appended = 0;
        for (Matcher part = PART.matcher(pattern); part.find(); ) {
            if (part.group().equals("yy") || part.group().equals("uu")) {
                builder.appendPattern(pattern.substring(appended, part.start()))
                        .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
                appended = part.end();
            }
        }
        // A strict formatter makes no year of yyyy without an era.
        return builder.appendPattern(pattern.substring(appended))
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Reads a property with one pattern a line. */
    public static List<TimePattern> parseAll(String lines, boolean needsDate) {
        return lines.lines()
                .filter(line -> !line.isBlank())
                .map(line -> new TimePattern(line.strip(), needsDate))
                .toList();
    }

    boolean hasZoneName() {
        return beforeZoneName != null;
    }

    /** Null when the text does not fit. The home zone decides what the name of a zone means. */
    @Nullable
    Moment parse(String text, ZoneId home) {
        if (form != null && text.length() == form.length) {
            byte[] bytes = text.getBytes(UTF_8);
            byte[] padded = Padded.of(bytes, bytes.length);
            if (form.fits(padded, 0, bytes.length)) {
                return form.momentAt(padded, 0);
            }
        }
        try {
            return beforeZoneName == null ? parse(formatter, text) : parseWithZoneName(text, beforeZoneName, home);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The formatter would take the first zone that has the name, and ignore whether it is that of summer time. */
    private @Nullable Moment parseWithZoneName(String text, DateTimeFormatter before, ZoneId home) {
        ParsePosition start = new ParsePosition(0);
        int end = before.parseUnresolved(text, start) == null ? -1 : ZoneNames.endOfName(text, start.getIndex());
        if (end < 0) {
            return parse(formatter, text);
        }
        Moment moment = parse(formatter, text.substring(0, start.getIndex()) + "Z" + text.substring(end));
        if (moment == null || !ZoneOffset.UTC.equals(moment.zone())) {
            // The pattern has an offset as well, which counts.
            return moment;
        }
        Instant around = Objects.requireNonNullElseGet(moment.toInstant(home), Instant::now);
        ZoneOffset offset = ZoneNames.offsetOf(text.substring(start.getIndex(), end), around, home);
        return offset == null ? null : new Moment(moment.date(), moment.time(), offset);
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
