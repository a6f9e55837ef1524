package jsonload.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import jsonload.input.Bytes;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Exact numbers from tokens and from text. */
public final class Numbers {
    /** Larger exponents are read as this one. It overflows every column, and leaves room for sums of scales. */
    private static final int MAX_EXPONENT = 999_999_999;

    private static final int LONG_DIGITS = 18;

    private Numbers() {}

    /** The current number token, which must not be NaN or Infinity. */
    public static BigDecimal of(RowParser parser) {
        if (isShort(parser)) {
            return BigDecimal.valueOf(unscaled(parser), parser.fractionDigits());
        }
        return parseChecked(parser.getString());
    }

    private static boolean isShort(RowParser parser) {
        return parser.isPlainNumber() && parser.wholeDigits() + parser.fractionDigits() <= LONG_DIGITS;
    }

    /** Whether the double nearest to the current number token prints as the same number. */
    public static boolean doubleGivesBack(RowParser parser) {
        return (isShort(parser) && Doubles.surelyGivesBack(Math.abs(unscaled(parser)), parser.fractionDigits()))
                || doubleGivesBack(of(parser));
    }

    public static boolean doubleGivesBack(BigDecimal number) {
        double nearest = number.doubleValue();
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(number) == 0;
    }

    /** The digits of a plain number that has at most 18, without its point. */
    public static long unscaled(RowParser parser) {
        byte[] bytes = parser.bytes();
        int start = parser.tokenStart();
        boolean negative = bytes[start] == '-';
        int point = start + (negative ? 1 : 0) + parser.wholeDigits();
        long digits = append(0, bytes, point - parser.wholeDigits(), point);
        digits = append(digits, bytes, point + 1, point + 1 + parser.fractionDigits());
        return negative ? -digits : digits;
    }

    private static long append(long start, byte[] bytes, int from, int to) {
        long digits = start;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            digits = 100_000_000 * digits + Bytes.eightDigits(bytes, i);
        }
        for (; i < to; i++) {
            digits = 10 * digits + (bytes[i] - '0');
        }
        return digits;
    }

    /** The double nearest to the current number token, which is infinite when the number is too large. */
    public static double nearestDouble(RowParser parser) {
        double size =
                isShort(parser) ? Doubles.nearest(Math.abs(unscaled(parser)), parser.fractionDigits()) : Double.NaN;
        if (!Double.isNaN(size)) {
            return parser.bytes()[parser.tokenStart()] == '-' ? -size : size;
        }
        if (parser.isNonNumeric()) {
            return parser.getDoubleValue();
        }
        return NumberInput.parseDouble(
                parser.getStringCharacters(), parser.getStringOffset(), parser.getStringLength(), true);
    }

    /** The number that a string holds between optional spaces, or null. */
    public static @Nullable BigDecimal parse(String text) {
        String number = text.strip();
        return number.length() <= Syntax.MAX_NUMBER_LENGTH && NumberInput.looksLikeValidNumber(number)
                ? parseChecked(number)
                : null;
    }

    private static BigDecimal parseChecked(String number) {
        int marker = Math.max(number.indexOf('e'), number.indexOf('E'));
        if (marker < 0) {
            return new BigDecimal(number);
        }
        BigInteger limit = BigInteger.valueOf(MAX_EXPONENT);
        int exponent = new BigInteger(number.substring(marker + 1))
                .min(limit)
                .max(limit.negate())
                .intValue();
        return new BigDecimal(number.substring(0, marker)).scaleByPowerOfTen(exponent);
    }

    /** The digits before the point; zero or less for a number below one. It costs nothing, however large the exponent. */
    public static int wholeDigits(BigDecimal number) {
        return number.signum() == 0 ? 0 : number.precision() - number.scale();
    }

    /** Rounds half up. The caller has checked that the number is not too large. */
    public static BigDecimal round(BigDecimal number, int scale) {
        return (wholeDigits(number) < -scale || number.signum() == 0 ? BigDecimal.ZERO : number)
                .setScale(scale, RoundingMode.HALF_UP);
    }

    /** Plain digits, unless the exponent would make them longer than any number that is read. */
    public static String toText(BigDecimal number) {
        return Math.abs(number.scale()) > Syntax.MAX_NUMBER_LENGTH ? number.toString() : number.toPlainString();
    }
}
