package jsonload.planning.decode;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Pattern;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Shortcut;
import jsonload.reading.json.Shortcuts;
import jsonload.reading.json.Syntax;
import org.jspecify.annotations.Nullable;

/** The decoders of numbers, which also take quoted numbers, true and false. */
abstract class NumberDecoder extends Decoder {
    private static final int LONG_DIGITS = 18;
    private static final Pattern LEADING_ZERO = Pattern.compile("\\s*[-+]?0\\d");

    private final String range;

    /** Whether nothing may be rounded, and no zero dropped from the front of a text such as 00742. */
    final boolean exact;

    NumberDecoder(String range, boolean exact) {
        super("a number");
        this.range = range;
        this.exact = exact;
    }

    @Override
    protected final String expected(Object scalar) {
        return Numbers.of(scalar) == null
                ? "a number"
                : losesZeros(scalar)
                        ? "a number without leading zeros"
                        : range + " (widen the column's type to keep it)";
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        BigDecimal number = Numbers.of(scalar);
        return number == null || losesZeros(scalar) ? null : fit(number);
    }

    private boolean losesZeros(Object scalar) {
        return exact
                && scalar instanceof String text
                && LEADING_ZERO.matcher(text).lookingAt();
    }

    abstract @Nullable Object fit(BigDecimal number);

    @Override
    public final @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return sample.token().isNumber() ? shortcutIn(shortcuts.context()) : null;
    }

    /** The shortcut for the numbers of a pass, if the type has one. */
    @Nullable
    Shortcut shortcutIn(DecodeContext context) {
        return null;
    }

    private static @Nullable BigInteger whole(BigDecimal number, int maxDigits) {
        if (Numbers.wholeDigits(number) > maxDigits) {
            return null;
        }
        BigDecimal rounded = Numbers.round(number, 0);
        return rounded.compareTo(number) == 0 ? rounded.toBigInteger() : null;
    }

    static final class Whole extends NumberDecoder {
        private final int bits;
        private final long min;
        private final long max;

        /** Every number of so many digits is in range, whatever its sign. */
        private final int safeDigits;

        Whole(ColumnType.Whole type, boolean exact) {
            super("a whole number from " + type.min() + " to " + type.max(), exact);
            this.bits = type.bits();
            this.min = type.min();
            this.max = type.max();
            this.safeDigits =
                    min >= 0 ? 0 : Long.toString(Math.min(max, -(min + 1))).length() - 1;
        }

        @Override
        protected Object decode(RowParser parser, DecodeContext context) {
            Object value = !parser.isShortNumber()
                    ? null
                    : context.keepsScalars() ? asWritten(parser.number()) : ofShort(parser.number());
            return value != null ? value : super.decode(parser, context);
        }

        @Override
        Shortcut shortcutIn(DecodeContext context) {
            if (context.keepsScalars()) {
                return new Shortcut() {
                    @Override
                    protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                        JsonNumber number = JsonNumber.at(text, start);
                        return put(asWritten(number), number.end(), slots, slot);
                    }
                };
            }
            return new Shortcut() {
                @Override
                protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                    JsonNumber number = JsonNumber.at(text, start);
                    return put(ofShort(number), number.end(), slots, slot);
                }
            };
        }

        private @Nullable Object ofShort(JsonNumber number) {
            return number.isShort() && number.isInteger() ? box(number.unscaled()) : null;
        }

        /** Zero has no whole digits. It is not kept as it was written, because that may be -0. */
        private @Nullable Object asWritten(JsonNumber number) {
            boolean isInRange = number.isShort()
                    && number.isInteger()
                    && number.wholeDigits() > 0
                    && number.wholeDigits() <= safeDigits;
            return isInRange ? number : ofShort(number);
        }

        @Override
        @Nullable
        Object fit(BigDecimal number) {
            if (number.scale() == 0 && number.precision() <= LONG_DIGITS) {
                return box(number.longValue());
            }
            BigInteger whole = whole(number, LONG_DIGITS + 1);
            return whole == null || whole.bitLength() >= Long.SIZE ? null : box(whole.longValue());
        }

        private @Nullable Object box(long value) {
            if (value > max || value < min) {
                return null;
            }
            return switch (bits) {
                case Long.SIZE -> Long.valueOf(value);
                case Integer.SIZE -> Integer.valueOf((int) value);
                case Short.SIZE -> Short.valueOf((short) value);
                default -> Byte.valueOf((byte) value);
            };
        }
    }

    static final class BigWhole extends NumberDecoder {
        BigWhole() {
            super("a whole number of at most " + Syntax.MAX_NUMBER_LENGTH + " digits", false);
        }

        @Override
        @Nullable
        Object fit(BigDecimal number) {
            return whole(number, Syntax.MAX_NUMBER_LENGTH);
        }
    }

    static final class Decimal extends NumberDecoder {
        private final int maxWholeDigits;
        private final int scale;

        private final boolean rounds;

        Decimal(ColumnType.Decimal type, boolean exact) {
            super(
                    "a number with at most %s digits before the point".formatted(type.precision() - type.scale())
                            + (type.rounds() && !exact ? "" : " and " + type.scale() + " after it"),
                    exact);
            this.maxWholeDigits = type.precision() - type.scale();
            this.scale = type.scale();
            this.rounds = type.rounds() && !exact;
        }

        @Override
        protected Object decode(RowParser parser, DecodeContext context) {
            Object value = parser.token().isNumber() ? ofToken(parser.number()) : null;
            return value != null ? value : super.decode(parser, context);
        }

        @Override
        Shortcut shortcutIn(DecodeContext context) {
            return new Shortcut() {
                @Override
                protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                    JsonNumber number = JsonNumber.at(text, start);
                    return put(number.isShort() ? ofToken(number) : null, number.end(), slots, slot);
                }
            };
        }

        private @Nullable Object ofToken(JsonNumber number) {
            if (number.isShort() && number.fractionDigits() == scale && number.wholeDigits() <= maxWholeDigits) {
                return number.toBigDecimal();
            }
            return number.isFinite() ? fit(number.toBigDecimal()) : null;
        }

        @Override
        @Nullable
        Object fit(BigDecimal number) {
            if (Numbers.wholeDigits(number) > maxWholeDigits) {
                return null;
            }
            BigDecimal rounded = Numbers.round(number, scale);
            return Numbers.wholeDigits(rounded) > maxWholeDigits || (!rounds && rounded.compareTo(number) != 0)
                    ? null
                    : rounded;
        }
    }

    static final class AnyDecimal extends NumberDecoder {
        AnyDecimal(boolean exact) {
            super("a number of at most " + Syntax.MAX_NUMBER_LENGTH + " digits on each side of the point", exact);
        }

        @Override
        protected Object decode(RowParser parser, DecodeContext context) {
            return parser.isShortNumber() ? parser.number().toBigDecimal() : super.decode(parser, context);
        }

        @Override
        Shortcut shortcutIn(DecodeContext context) {
            return new Shortcut() {
                @Override
                protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                    JsonNumber number = JsonNumber.at(text, start);
                    return put(number.isShort() ? number.toBigDecimal() : null, number.end(), slots, slot);
                }
            };
        }

        @Override
        @Nullable
        Object fit(BigDecimal number) {
            return Numbers.wholeDigits(number) > Syntax.MAX_NUMBER_LENGTH || number.scale() > Syntax.MAX_NUMBER_LENGTH
                    ? null
                    : Numbers.round(number, Math.max(number.scale(), 0));
        }
    }

    static final class Floating extends NumberDecoder {
        /** JSON has no such numbers, so they are accepted as these strings, which is how the bundle writes them. */
        private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

        private final boolean single;

        Floating(boolean single, boolean exact) {
            super(
                    (exact ? "a number that keeps its digits as a " : "a number in the range of a ")
                            + (single ? "float" : "double"),
                    exact);
            this.single = single;
        }

        @Override
        protected Object decode(RowParser parser, DecodeContext context) {
            if (parser.isShortNumber() || parser.token().isNumber()) {
                JsonNumber number = parser.number();
                JsonNumber printed = context.keepsScalars() && !single ? number.asDoublePrints() : null;
                if (printed != null) {
                    return printed;
                }
                double value = single
                        ? number.toFloat()
                        : exact && number.isFinite() ? number.toExactDouble() : number.toDouble();
                if (!number.isFinite() || (Double.isFinite(value) && !(exact && single))) {
                    return single ? (Object) (float) value : (Object) value;
                }
            }
            return super.decode(parser, context);
        }

        @Override
        @Nullable
        Shortcut shortcutIn(DecodeContext context) {
            if (single) {
                return null;
            } else if (context.keepsScalars()) {
                return new Shortcut() {
                    @Override
                    protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                        JsonNumber number = JsonNumber.at(text, start);
                        return put(number.asDoublePrints(), number.end(), slots, slot);
                    }
                };
            } else if (exact) {
                return new Shortcut() {
                    @Override
                    protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                        JsonNumber number = JsonNumber.at(text, start);
                        double value = number.isShort() ? number.toExactDouble() : Double.NaN;
                        return Double.isNaN(value) ? DECLINED : put(value, number.end(), slots, slot);
                    }
                };
            }
            return new Shortcut() {
                @Override
                protected int read(byte[] text, int start, @Nullable Object[] slots, int slot) {
                    JsonNumber number = JsonNumber.at(text, start);
                    return put(number.isShort() ? number.toDouble() : null, number.end(), slots, slot);
                }
            };
        }

        /** A BigDecimal has no negative zero. */
        @Override
        protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
            if (scalar instanceof String text && NOT_FINITE.contains(text)) {
                return single ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
            }
            Object value = super.fit(scalar, parser, context);
            if (value instanceof Number number
                    && number.doubleValue() == 0
                    && scalar instanceof String text
                    && text.strip().startsWith("-")) {
                return single ? (Object) (-0f) : (Object) (-0d);
            }
            return value;
        }

        @Override
        @Nullable
        Object fit(BigDecimal number) {
            Number value = single ? (Number) number.floatValue() : (Number) number.doubleValue();
            return Double.isFinite(value.doubleValue()) && (!exact || givesBack(value, number)) ? value : null;
        }

        private boolean givesBack(Number nearest, BigDecimal number) {
            return single ? new BigDecimal(nearest.toString()).compareTo(number) == 0 : Numbers.doubleGivesBack(number);
        }
    }
}
