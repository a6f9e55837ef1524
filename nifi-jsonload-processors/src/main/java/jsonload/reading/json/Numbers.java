package jsonload.reading.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Exact numbers from text and from other scalars. */
public final class Numbers {
    /** Larger exponents are read as this one. It overflows every column, and leaves room for sums of scales. */
    private static final int MAX_EXPONENT = 999_999_999;

    /** A double gives back every decimal of this many digits, unless it is nearly too large or too small for one. */
    static final int DOUBLE_DIGITS = 15;

    private static final int SAFE_EXPONENT = 300;

    private Numbers() {}

    public static boolean doubleGivesBack(BigDecimal number) {
        if (number.precision() <= DOUBLE_DIGITS && Math.abs(wholeDigits(number)) < SAFE_EXPONENT) {
            return true;
        }
        double nearest = number.doubleValue();
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(number) == 0;
    }

    /** The number that a scalar stands for: itself, the text of one, or 1 and 0 for true and false. Else null. */
    public static @Nullable BigDecimal of(Object scalar) {
        return switch (scalar) {
            case BigDecimal exact -> exact;
            case String text -> parse(text);
            case Boolean flag -> flag ? BigDecimal.ONE : BigDecimal.ZERO;
            case Double near when Double.isFinite(near) -> BigDecimal.valueOf(near);
            default -> null;
        };
    }

    /** The number that a string holds between optional spaces, or null. */
    public static @Nullable BigDecimal parse(String text) {
        String number = text.strip();
        return number.length() <= Syntax.MAX_NUMBER_LENGTH && NumberInput.looksLikeValidNumber(number)
                ? parseValid(number)
                : null;
    }

    static BigDecimal parseValid(String number) {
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
        return Math.abs((long) number.scale()) > Syntax.MAX_NUMBER_LENGTH ? number.toString() : number.toPlainString();
    }
}
