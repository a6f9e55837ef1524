package jsonload.planning.infer;

import java.math.BigDecimal;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.Numbers;

/**
 * What the numbers of a column need in order to stay as they are.
 *
 * @param wholeDigits the most digits before the point
 * @param scale the most digits after it
 */
record NumberRange(int wholeDigits, int scale, boolean allLong, boolean allDouble, boolean anyFraction) {
    static final NumberRange NONE = new NumberRange(0, 0, true, true, false);

    private static final int MAX_PRECISION = 38;
    private static final int LONG_DIGITS = 18;

    /** This range, or a wider one that also holds the number. */
    NumberRange with(JsonNumber number) {
        boolean fraction = !number.isInteger();
        if (!number.isShort()) {
            return number.isFinite()
                    ? with(number.toBigDecimal(), fraction)
                    : widen(Integer.MAX_VALUE, 0, false, true, true);
        }
        return widen(
                number.wholeDigits(),
                number.fractionDigits(),
                !fraction,
                !allDouble || number.doubleGivesBack(),
                fraction);
    }

    NumberRange with(BigDecimal number, boolean fraction) {
        int whole = Numbers.wholeDigits(number);
        boolean isLong = !fraction
                && (whole <= LONG_DIGITS
                        || (whole == LONG_DIGITS + 1 && number.toBigInteger().bitLength() < Long.SIZE));
        return widen(whole, number.scale(), isLong, !allDouble || Numbers.doubleGivesBack(number), fraction);
    }

    NumberRange with(NumberRange other) {
        return widen(other.wholeDigits, other.scale, other.allLong, other.allDouble, other.anyFraction);
    }

    private NumberRange widen(int whole, int places, boolean isLong, boolean isDouble, boolean fraction) {
        if (whole <= wholeDigits
                && places <= scale
                && (isLong || !allLong)
                && (isDouble || !allDouble)
                && (anyFraction || !fraction)) {
            return this;
        }
        return new NumberRange(
                Math.max(whole, wholeDigits),
                Math.max(places, scale),
                allLong && isLong,
                allDouble && isDouble,
                anyFraction || fraction);
    }

    ColumnType type() {
        if (allLong || (anyFraction && allDouble)) {
            return allLong ? ColumnType.LONG : ColumnType.DOUBLE;
        }
        long precision = (long) wholeDigits + scale;
        return precision > MAX_PRECISION
                ? ColumnType.TEXT
                : new ColumnType.Decimal((int) Math.max(precision, 1), scale, false);
    }
}
