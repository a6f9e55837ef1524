package jsonload.time;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A shortcut for patterns such as yyyy-MM-dd HH:mm:ss, where every digit has a fixed place. */
final class FixedDigits {
    private static final Pattern PART = Pattern.compile("yyyy|uuuu|MM|dd|HH|mm|ss|S{1,9}|'([^']+)'|[-/.:, _]");
    private static final String FIELDS = "yMdHmsS";
    private static final int LITERAL = -1;

    private final char[] literals;
    /** For each place, the index in FIELDS of the number that its digit belongs to. */
    private final int[] fields;

    private final boolean hasDate;
    private final boolean hasTime;
    private final int nanosPerUnit;

    private FixedDigits(String shape, int[] fields) {
        this.literals = shape.toCharArray();
        this.fields = fields;
        this.hasDate = digitsOf('y') > 0;
        this.hasTime = digitsOf('H') > 0;
        this.nanosPerUnit = (int) Math.pow(10, 9 - digitsOf('S'));
    }

    /** Null for a pattern that needs the formatter. The pattern must be known to give a whole date or time. */
    static @Nullable FixedDigits of(String pattern) {
        StringBuilder shape = new StringBuilder();
        IntStream.Builder fields = IntStream.builder();
        BitSet seen = new BitSet();
        Matcher part = PART.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = part.end()) {
            if (!part.region(at, pattern.length()).lookingAt() || (at > 0 && pattern.startsWith("''", at - 1))) {
                return null;
            }
            String text = part.group(1) == null ? part.group() : part.group(1);
            int field = part.group(1) == null
                    ? FIELDS.indexOf(text.replace('u', 'y').charAt(0))
                    : LITERAL;
            if (field != LITERAL) {
                if (seen.get(field)) {
                    return null;
                }
                seen.set(field);
            }
            shape.append(text);
            text.chars().forEach(c -> fields.add(field));
        }
        return new FixedDigits(shape.toString(), fields.build().toArray());
    }

    private long digitsOf(char field) {
        return Arrays.stream(fields)
                .filter(index -> index == FIELDS.indexOf(field))
                .count();
    }

    /** Null when the text does not have this shape. Throws DateTimeException when it names no real date or time. */
    @Nullable
    Moment parse(String text) {
        if (text.length() != fields.length) {
            return null;
        }
        int[] numbers = new int[FIELDS.length()];
        int number = 0;
        for (int i = 0; i < fields.length; i++) {
            char c = text.charAt(i);
            int field = fields[i];
            if (field == LITERAL ? c != literals[i] : c < '0' || c > '9') {
                return null;
            } else if (field != LITERAL) {
                number = (i > 0 && fields[i - 1] == field ? 10 * number : 0) + c - '0';
                numbers[field] = number;
            }
        }
        return new Moment(
                hasDate ? LocalDate.of(numbers[0], numbers[1], numbers[2]) : null,
                hasTime ? LocalTime.of(numbers[3], numbers[4], numbers[5], numbers[6] * nanosPerUnit) : null,
                null);
    }
}
