package jsonload.planning.expression;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import jsonload.model.fault.Fault;
import jsonload.planning.time.Moment;
import jsonload.planning.time.TimePattern;
import org.apache.commons.lang3.StringUtils;

/** A pattern such as %Y-%m-%d, as MySQL's DATE_FORMAT and STR_TO_DATE take it. */
final class MySqlPattern {
    private static final int MAX_LENGTH = 256;
    private static final WeekFields SUNDAY_WEEKS = WeekFields.of(DayOfWeek.SUNDAY, 7);
    /** Doris takes these three as well. */
    private static final Map<String, String> JAVA_STYLE =
            Map.of("yyyyMMdd", "%Y%m%d", "yyyy-MM-dd", "%Y-%m-%d", "yyyy-MM-dd HH:mm:ss", "%Y-%m-%d %T");

    private static final Pattern TIME_AFTER_DATE =
            Pattern.compile("(?:[^%]*%[YymcdeMbjDWa])++((?:[^%]*%[HkhIlisSfnpTr])++)");

    private final String text;
    private final DateTimeFormatter printer;
    private final DateTimeFormatter parser;

    MySqlPattern(String text) {
        if (text.length() > MAX_LENGTH) {
            throw Uncomputable.expected("a pattern of at most " + MAX_LENGTH + " characters", text);
        }
        if (!text.isEmpty() && !text.contains("%") && !JAVA_STYLE.containsKey(text)) {
            throw Uncomputable.expected("a MySQL pattern such as %Y-%m-%d", text);
        }
        this.text = text;
        this.printer = new Builder(false).build(JAVA_STYLE.getOrDefault(text, text));
        this.parser = new Builder(true).build(JAVA_STYLE.getOrDefault(text, text));
    }

    String text() {
        return text;
    }

    String format(LocalDateTime dateTime) {
        try {
            return printer.format(dateTime);
        } catch (DateTimeException e) {
            throw Uncomputable.expected("a date in the years 1 to 9999", dateTime);
        }
    }

    Moment parse(String value) {
        Moment moment = TimePattern.parse(parser, StringUtils.normalizeSpace(value));
        if (moment == null
                || (moment.date() == null && (moment.time() == null || text.matches("(?s).*%[YymcdeMbjD].*")))) {
            throw Uncomputable.expected("a whole, real date or time in the pattern " + Fault.quote(text), value);
        }
        return moment;
    }

    private static final class Builder {
        private final DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        private final Set<TemporalField> fields = new HashSet<>();
        /** A parser takes numbers without their leading zeros too. */
        private final boolean parses;

        Builder(boolean parses) {
            this.parses = parses;
        }

        DateTimeFormatter build(String pattern) {
            // As in Doris, text may end after its date, which then stands for midnight.
            Matcher time = TIME_AFTER_DATE.matcher(pattern);
            int optional = parses && time.matches() ? time.start(1) : pattern.length();
            append(pattern.substring(0, optional));
            builder.optionalStart();
            append(pattern.substring(optional));
            builder.optionalEnd();
            // A strict formatter would drop a time that lacks one of these.
            if (fields.stream().anyMatch(TemporalField::isTimeBased)) {
                builder.parseDefaulting(
                        fields.contains(ChronoField.CLOCK_HOUR_OF_AMPM)
                                ? ChronoField.AMPM_OF_DAY
                                : ChronoField.HOUR_OF_DAY,
                        0);
                builder.parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0).parseDefaulting(ChronoField.SECOND_OF_MINUTE, 0);
            }
            return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        }

        private void append(String pattern) {
            for (int i = 0; i < pattern.length(); i++) {
                if (pattern.charAt(i) == '%' && i + 1 < pattern.length()) {
                    specifier(pattern.charAt(++i));
                } else if (parses && pattern.charAt(i) == ' ') {
                    builder.optionalStart().appendLiteral(' ').optionalEnd();
                } else {
                    builder.appendLiteral(pattern.charAt(i));
                }
            }
        }

        private void specifier(char letter) {
            switch (letter) {
                case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
                case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1970);
                case 'm', 'c' -> number(ChronoField.MONTH_OF_YEAR, letter == 'm' ? 2 : 1, 2);
                case 'd', 'e' -> number(ChronoField.DAY_OF_MONTH, letter == 'd' ? 2 : 1, 2);
                case 'j' -> number(ChronoField.DAY_OF_YEAR, 3, 3);
                case 'H', 'k' -> number(ChronoField.HOUR_OF_DAY, letter == 'H' ? 2 : 1, 2);
                case 'h', 'I', 'l' -> number(ChronoField.CLOCK_HOUR_OF_AMPM, letter == 'l' ? 1 : 2, 2);
                case 'i' -> number(ChronoField.MINUTE_OF_HOUR, 2, 2);
                case 's', 'S' -> number(ChronoField.SECOND_OF_MINUTE, 2, 2);
                case 'f' -> {
                    fields.add(ChronoField.NANO_OF_SECOND);
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, parses ? 1 : 6, parses ? 9 : 6, false);
                }
                case 'p' -> builder.appendText(ChronoField.AMPM_OF_DAY);
                case 'M', 'b' ->
                    builder.appendText(ChronoField.MONTH_OF_YEAR, letter == 'M' ? TextStyle.FULL : TextStyle.SHORT);
                case 'W', 'a' ->
                    builder.appendText(ChronoField.DAY_OF_WEEK, letter == 'W' ? TextStyle.FULL : TextStyle.SHORT);
                case 'w' -> words(ChronoField.DAY_OF_WEEK, day -> Long.toString(day % 7));
                case 'D' ->
                    words(
                            ChronoField.DAY_OF_MONTH,
                            day -> day
                                    + (day / 10 == 1 || day % 10 > 3
                                            ? "th"
                                            : List.of("th", "st", "nd", "rd").get((int) day % 10)));
                case 'U', 'u' -> number((letter == 'U' ? SUNDAY_WEEKS : WeekFields.ISO).weekOfYear(), 2, 2);
                case 'V', 'v' -> number((letter == 'V' ? SUNDAY_WEEKS : WeekFields.ISO).weekOfWeekBasedYear(), 2, 2);
                case 'X', 'x' ->
                    builder.appendValue((letter == 'X' ? SUNDAY_WEEKS : WeekFields.ISO).weekBasedYear(), 4);
                case 'T' -> append("%H:%i:%s");
                case 'r' -> append("%h:%i:%s %p");
                case 'n' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, parses ? 1 : 9, 9, false);
                default -> builder.appendLiteral(letter);
            }
        }

        private void number(TemporalField field, int least, int most) {
            fields.add(field);
            builder.appendValue(field, parses ? 1 : least, most, SignStyle.NOT_NEGATIVE);
        }

        private void words(ChronoField field, LongFunction<String> word) {
            builder.appendText(
                    field,
                    LongStream.rangeClosed(1, field.range().getMaximum())
                            .boxed()
                            .collect(Collectors.toMap(value -> value, word::apply)));
        }
    }
}
