package jsonload.reading.json;

import java.math.BigDecimal;
import java.util.stream.LongStream;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** A number token, not yet converted. */
public final class JsonNumber extends JsonValue {

    /** Java prints a double that has more whole digits than this with an exponent. */
    private static final int PLAIN_WHOLE_DIGITS = 7;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(18).toArray();

    /** The head of its token. */
    private final int head;

    /** The bytes are {@link Padded}. */
    JsonNumber(byte[] bytes, int from, int to, int head) {
        // NaN and Infinity have no digits. They are not JSON, so they are written as strings.
        super(
                (head & Tokens.KIND) == Tokens.INTEGER ? TokenType.INTEGER : TokenType.FRACTION,
                bytes,
                from,
                to,
                Tokens.wholeDigits(head) > 0);
        this.head = head;
    }

    /** Checks the number at an index of padded text. If the fast path does not accept it, its end is negative and it is not short. */
    public static JsonNumber at(byte[] text, int start) {
        long checked = PlainJson.checkNumber(text, start);
        int end = (int) checked;
        return new JsonNumber(text, start, end, Tokens.INTEGER + (end < 0 ? 0 : Tokens.high(checked)));
    }

    /** The index after it. */
    public int end() {
        return to;
    }

    public boolean isInteger() {
        return (head & Tokens.KIND) == Tokens.INTEGER;
    }

    /** False for the lenient tokens NaN and Infinity. */
    public boolean isFinite() {
        return Tokens.wholeDigits(head) > 0;
    }

    /** Whether it has no exponent and at most 18 digits, so that {@link #unscaled} holds them. */
    public boolean isShort() {
        return (head & Tokens.SHORT) != 0;
    }

    private int firstDigit() {
        return isNegative() ? from + 1 : from;
    }

    private boolean isNegative() {
        return (head & Tokens.NEGATIVE) != 0;
    }

    private int digitCount() {
        return Tokens.wholeDigits(head) + fractionDigits();
    }

    /** The digits before the point of a short number, which are none for 0.5. */
    public int wholeDigits() {
        return bytes[firstDigit()] == '0' ? 0 : Tokens.wholeDigits(head);
    }

    public int fractionDigits() {
        return Tokens.fractionDigits(head);
    }

    /** The digits of a short number, without its point. */
    public long unscaled() {
        return isNegative() ? -digits() : digits();
    }

    private long digits() {
        int first = firstDigit();
        int whole = Tokens.wholeDigits(head);
        int fraction = Tokens.fractionDigits(head);
        long digits = Bytes.number(bytes, first, whole);
        return fraction == 0
                ? digits
                : POWERS_OF_TEN[fraction] * digits + Bytes.number(bytes, first + whole + 1, fraction);
    }

    /** The exact value of a finite number. */
    public BigDecimal toBigDecimal() {
        return isShort() ? BigDecimal.valueOf(unscaled(), fractionDigits()) : Numbers.parseValid(text());
    }

    /** The nearest double, which is infinite when the number is too large. */
    public double toDouble() {
        double size = isShort() ? Doubles.nearest(digits(), fractionDigits()) : Double.NaN;
        if (!Double.isNaN(size)) {
            return isNegative() ? -size : size;
        }
        return NumberInput.parseDouble(isFinite() ? text() : text().replace("INF", "Infinity"), true);
    }

    public float toFloat() {
        return isFinite() ? NumberInput.parseFloat(text(), true) : (float) toDouble();
    }

    /** Whether the nearest double prints as the same number. */
    public boolean doubleGivesBack() {
        return (isShort() && (digitCount() <= Numbers.DOUBLE_DIGITS || surelyGivesBack(digits())))
                || Numbers.doubleGivesBack(toBigDecimal());
    }

    private boolean surelyGivesBack(long digits) {
        return Doubles.surelyGivesBack(Doubles.nearest(digits, fractionDigits()), digits, fractionDigits());
    }

    /** The nearest double if it prints as the same number, and else NaN. */
    public double toExactDouble() {
        if (isShort() && digitCount() > Numbers.DOUBLE_DIGITS) {
            long digits = digits();
            double size = Doubles.nearest(digits, fractionDigits());
            if (Doubles.surelyGivesBack(size, digits, fractionDigits())) {
                return isNegative() ? -size : size;
            }
        }
        return doubleGivesBack() ? toDouble() : Double.NaN;
    }

    /** This text without its trailing zeros, if that is how its double prints. Else null. */
    public @Nullable JsonNumber asDoublePrints() {
        int whole = wholeDigits();
        if (!isShort()
                || fractionDigits() == 0
                || whole > PLAIN_WHOLE_DIGITS
                || (whole == 0 && bytes[firstDigit() + 2] == '0')
                || !doubleGivesBack()) {
            return null;
        }
        int zeros = 0;
        while (zeros < fractionDigits() - 1 && bytes[to - 1 - zeros] == '0') {
            zeros++;
        }
        return zeros == 0 ? this : new JsonNumber(bytes, from, to - zeros, head - (zeros << Tokens.FRACTION_SHIFT));
    }

    @Override
    int head() {
        return head;
    }
}
