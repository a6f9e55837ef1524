package jsonload.planning.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.Syntax;

/** Operators and functions on numbers, all in decimal. */
final class Arithmetic {
    private static final List<ExprType> NUMBERS = List.of(ExprType.NUMBER);
    private static final MathContext QUOTIENT = new MathContext(34, RoundingMode.HALF_UP);
    private static final int SHORT_QUOTIENT_PLACES = 6;

    private Arithmetic() {}

    static void addTo(FunctionCatalog catalog) {
        binary(catalog, "+", BigDecimal::add);
        binary(catalog, "-", BigDecimal::subtract);
        binary(catalog, "*", BigDecimal::multiply);
        binary(catalog, "/", (a, b) -> divide(a, divisor(b)));
        binary(catalog, "%", (a, b) -> remainder(a, divisor(b)));
        unary(catalog, "unary -", BigDecimal::negate);
        unary(catalog, "unary +", number -> number);
        unary(catalog, "abs", BigDecimal::abs);
        binary(catalog, "mod", (a, b) -> remainder(a, divisor(b)));
        binary(catalog, "pow", Arithmetic::power);
        Map.of(
                        "round",
                        RoundingMode.HALF_UP,
                        "floor",
                        RoundingMode.FLOOR,
                        "ceil",
                        RoundingMode.CEILING,
                        "truncate",
                        RoundingMode.DOWN)
                .forEach((name, mode) -> catalog.add(
                        name,
                        ExprType.NUMBER,
                        1,
                        2,
                        NUMBERS,
                        (values, row) ->
                                round(Casts.operand(values[0]), values.length > 1 ? Casts.count(values[1]) : 0, mode)));
    }

    private static void unary(FunctionCatalog catalog, String name, UnaryOperator<BigDecimal> operation) {
        catalog.add(name, ExprType.NUMBER, 1, 1, NUMBERS, (values, row) -> operation.apply(Casts.operand(values[0])));
    }

    private static void binary(FunctionCatalog catalog, String name, BinaryOperator<BigDecimal> operation) {
        catalog.addLazy(name, ExprType.NUMBER, 2, 2, NUMBERS, nodes -> row -> {
            Object left = nodes[0].compute(row);
            Object right = left == null ? null : nodes[1].compute(row);
            return left == null || right == null ? null : operation.apply(Casts.operand(left), Casts.operand(right));
        });
    }

    private static BigDecimal divisor(BigDecimal number) {
        if (number.signum() == 0) {
            throw new Uncomputable("division by zero");
        }
        return number;
    }

    private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        // A quotient such as cents / 100 is exact after a few places, so a short division is tried first. Dividing to
        // 34 digits takes longer than reading the row.
        int scale = Math.max(dividend.scale() - divisor.scale(), 0);
        BigDecimal quotient = dividend.divide(divisor, scale + SHORT_QUOTIENT_PLACES, RoundingMode.DOWN);
        if (quotient.precision() > QUOTIENT.getPrecision()
                || quotient.multiply(divisor).compareTo(dividend) != 0) {
            return dividend.divide(divisor, QUOTIENT);
        }
        quotient = quotient.stripTrailingZeros();
        return quotient.scale() < scale ? quotient.setScale(scale, RoundingMode.UNNECESSARY) : quotient;
    }

    private static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
        return dividend.subtract(dividend.divide(divisor, 0, RoundingMode.DOWN).multiply(divisor));
    }

    /** Exact to 34 digits for a whole exponent, and else as near as a double. */
    private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        double near = Math.pow(base.doubleValue(), exponent.doubleValue());
        if (!Double.isFinite(near)) {
            throw new Uncomputable("pow has no result that is a finite number");
        }
        boolean whole = exponent.stripTrailingZeros().scale() <= 0 && Numbers.wholeDigits(exponent) <= 6;
        BigDecimal result = whole
                ? base.pow(exponent.intValue(), QUOTIENT)
                : BigDecimal.valueOf(near).stripTrailingZeros();
        return Casts.operand(result).setScale(Math.max(result.scale(), 0), RoundingMode.UNNECESSARY);
    }

    private static BigDecimal round(BigDecimal number, int places, RoundingMode mode) {
        if (places >= number.scale()) {
            return places == 0 ? number.setScale(0, mode) : number;
        }
        return number.setScale(Math.max(places, -2 * Syntax.MAX_NUMBER_LENGTH - 1), mode)
                .setScale(Math.max(places, 0), RoundingMode.UNNECESSARY);
    }
}
