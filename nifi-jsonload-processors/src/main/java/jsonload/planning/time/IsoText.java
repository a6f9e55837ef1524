package jsonload.planning.time;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 and its common relatives. DateTimeFormatter would take longer over one value than the rest of its row. */
final class IsoText {
    private static final int NANO_DIGITS = 9;

    /** The forms that programs usually write, by their lengths. */
    private static final FixedDigits[][] USUAL_FORMS = usualForms();

    private final String text;
    private int position;

    private IsoText(String text) {
        this.text = text;
    }

    private static FixedDigits[][] usualForms() {
        List<FixedDigits> forms = new ArrayList<>(List.of(requireNonNull(FixedDigits.of("yyyy-MM-dd", null))));
        for (String separator : List.of("'T'", " ")) {
            for (String fraction : List.of("", ".SSS", ".SSSSSS", ".SSSSSSSSS")) {
                for (String zone : List.of("", "'Z'", "'+00:00'")) {
                    forms.add(requireNonNull(FixedDigits.of(
                            "yyyy-MM-dd" + separator + "HH:mm:ss" + fraction + zone,
                            zone.isEmpty() ? null : ZoneOffset.UTC)));
                }
            }
        }
        return IntStream.rangeClosed(0, forms.getLast().length)
                .mapToObj(length ->
                        forms.stream().filter(form -> form.length == length).toArray(FixedDigits[]::new))
                .toArray(FixedDigits[][]::new);
    }

    /** The usual form that a range of padded text has, if any. */
    static @Nullable FixedDigits usualFormOf(byte[] text, int from, int to) {
        if (to - from < USUAL_FORMS.length) {
            for (FixedDigits form : USUAL_FORMS[to - from]) {
                if (form.fits(text, from, to)) {
                    return form;
                }
            }
        }
        return null;
    }

    /** A date, with or without a time. Null when the text is neither. */
    static @Nullable Moment dateTime(String text) {
        try {
            return new IsoText(text).readDateTime();
        } catch (DateTimeException e) {
            return null;
        }
    }

    static @Nullable Moment time(String text) {
        try {
            return new IsoText(text).readTime(null);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private @Nullable Moment readDateTime() {
        int year = digits(4, 4);
        int separator = peek();
        boolean compact = !take('-') && !take('/');
        int month = digits(compact ? 2 : 1, 2);
        int day = compact || take(separator) ? digits(compact ? 2 : 1, 2) : -1;
        if ((year | month | day) < 0) {
            return null;
        }
        LocalDate date = LocalDate.of(year, month, day);
        if (position == text.length()) {
            return Moment.of(date);
        }
        return take('T') || take(' ') || take('t') || (compact && text.length() >= position + 6)
                ? readTime(date)
                : null;
    }

    private @Nullable Moment readTime(@Nullable LocalDate date) {
        int start = position;
        int hour = digits(1, 2);
        boolean colons = take(':');
        int minute = digits(colons ? 1 : 2, 2);
        boolean hasSeconds = colons ? take(':') : isDigit(peek());
        int second = hasSeconds ? digits(colons ? 1 : 2, 2) : 0;
        if ((hour | minute | second) < 0 || (!colons && date == null && position - start != 6)) {
            return null;
        }
        int nano = hasSeconds && (take('.') || take(',')) ? fraction() : 0;
        return new Moment(date, LocalTime.of(hour, minute, second, nano), position == text.length() ? null : zone());
    }

    private int fraction() {
        int start = position;
        int nano = digits(1, NANO_DIGITS);
        for (int read = position - start; read < NANO_DIGITS; read++) {
            nano *= 10;
        }
        while (isDigit(peek())) {
            position++;
        }
        return nano;
    }

    private ZoneId zone() {
        take(' ');
        // The offset of 10:00+01:00[Europe/Paris] already fixes the instant.
        int region = text.endsWith("]") ? text.indexOf('[', position) : -1;
        String offset = text.substring(position, region < 0 ? text.length() : region);
        return switch (offset) {
            case "Z", "z", "UTC", "GMT" -> ZoneOffset.UTC;
            default -> ZoneOffset.of(offset);
        };
    }

    /** The number that the next digits make, or -1 when there are too few. */
    private int digits(int least, int most) {
        int start = position;
        int value = 0;
        while (position - start < most && isDigit(peek())) {
            value = 10 * value + text.charAt(position++) - '0';
        }
        return position - start < least ? -1 : value;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private int peek() {
        return position < text.length() ? text.charAt(position) : -1;
    }

    private boolean take(int expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }
}
