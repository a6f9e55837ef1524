package jsonload.model.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of a column. Each kind names the class of its values. */
public sealed interface ColumnType {
    int NANO_DIGITS = 9;

    ColumnType UNTYPED = new Untyped();
    ColumnType BOOLEAN = new Bool();
    ColumnType LONG = Whole.signed(Long.SIZE);
    ColumnType DOUBLE = new Floating(false);
    ColumnType TEXT = new Text(Text.UNLIMITED);
    ColumnType JSON = new Json(false);
    ColumnType DATE = new Date();
    ColumnType INTERVAL = new Other("interval");
    ColumnType TIME = new Time(NANO_DIGITS);
    ColumnType TIMESTAMP = new Timestamp(true, NANO_DIGITS);

    /** Nobody gave a type. A value is the JsonValue that was read, or what an expression gave. */
    record Untyped() implements ColumnType {}

    /** Boolean. */
    record Bool() implements ColumnType {}

    /** The narrowest of Byte, Short, Integer and Long that holds the range. */
    record Whole(long min, long max) implements ColumnType {
        public static Whole signed(int bits) {
            return new Whole(Long.MIN_VALUE >> (Long.SIZE - bits), Long.MAX_VALUE >> (Long.SIZE - bits));
        }

        /** The width of the values' class. */
        public int bits() {
            return max <= Byte.MAX_VALUE
                    ? Byte.SIZE
                    : max <= Short.MAX_VALUE ? Short.SIZE : max <= Integer.MAX_VALUE ? Integer.SIZE : Long.SIZE;
        }
    }

    /** BigInteger. */
    record BigWhole() implements ColumnType {}

    /** BigDecimal, of this scale. Further places are rounded half up if it {@code rounds}, and else do not fit. */
    record Decimal(int precision, int scale, boolean rounds) implements ColumnType {}

    /** BigDecimal, with the places that it was written with. */
    record AnyDecimal() implements ColumnType {
        /** The digits on each side of the point that a record declares for it. */
        public static final int RECORD_DIGITS = 38;
    }

    /** A String that a database reads as a type of its own, such as inet. The name is empty unless a column may be made of that type. */
    record Other(String name) implements ColumnType {
        public Other() {
            this("");
        }
    }

    /** Float or Double. */
    record Floating(boolean single) implements ColumnType {}

    /** String, or JsonString for a sink that takes bytes. The length counts characters. */
    record Text(int maxLength) implements ColumnType {
        public static final int UNLIMITED = Integer.MAX_VALUE;
    }

    /** A String that is compact JSON. If it {@code readsStrings}, a string that holds an object or array stands for that. */
    record Json(boolean readsStrings) implements ColumnType {}

    /** LocalDate. */
    record Date() implements ColumnType {}

    /** LocalTime, with so many digits of a second. */
    record Time(int digits) implements ColumnType {}

    /** Instant if it is {@code zoned}, else LocalDateTime. */
    record Timestamp(boolean zoned, int digits) implements ColumnType {}

    /** UUID. */
    record Uuid() implements ColumnType {}

    /** Character. */
    record Char() implements ColumnType {}

    /** String. */
    record Symbol(List<String> symbols) implements ColumnType {}

    /** byte[]. */
    record Binary() implements ColumnType {}

    /** Object[]. */
    record ArrayOf(ColumnType element, boolean nullable) implements ColumnType {}

    /** Map, in the order of the input. */
    record MapOf(ColumnType value, boolean nullable) implements ColumnType {}

    /** The class of any branch. */
    record Union(List<ColumnType> branches) implements ColumnType {}

    /** StructValue. A struct may hold itself; its list is then filled after it is made, so the hash stops at the names. */
    record Struct(List<Column> columns) implements ColumnType {
        public List<String> names() {
            return columns.stream().map(Column::name).toList();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Struct struct && columns.equals(struct.columns));
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (Column column : columns) {
                hash = 31 * hash + column.name().hashCode();
            }
            return hash;
        }

        @Override
        public String toString() {
            return names().toString();
        }
    }

    /** Whether all its values take about the same small room. */
    default boolean hasFixedSize() {
        return this instanceof Whole
                || this instanceof Floating
                || this instanceof Bool
                || this instanceof Uuid
                || this instanceof Date
                || this instanceof Time
                || this instanceof Timestamp;
    }

    /** The name of the type in messages. */
    default String describe() {
        return switch (this) {
            case Untyped untyped -> "inferred";
            case Bool bool -> "BOOLEAN";
            case Whole whole ->
                List.of("BYTE", "SHORT", "INT", "LONG").get(Integer.numberOfTrailingZeros(whole.bits() / Byte.SIZE));
            case BigWhole whole -> "BIGINT";
            case Decimal decimal -> "DECIMAL(" + decimal.precision + "," + decimal.scale + ")";
            case AnyDecimal decimal -> "DECIMAL";
            case Other other -> "OTHER";
            case Floating floating -> floating.single ? "FLOAT" : "DOUBLE";
            case Text text -> text.maxLength == Text.UNLIMITED ? "STRING" : "STRING(" + text.maxLength + ")";
            case Json json -> "JSON";
            case Date date -> "DATE";
            case Time time -> "TIME";
            case Timestamp timestamp -> "TIMESTAMP";
            case Uuid uuid -> "UUID";
            case Char letter -> "CHAR";
            case Symbol symbol -> "ENUM";
            case Binary binary -> "BYTES";
            case ArrayOf array -> "ARRAY";
            case MapOf map -> "MAP";
            case Union union -> "CHOICE";
            case Struct struct -> "RECORD";
        };
    }
}
