package jsonload.writing.database.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import jsonload.model.value.Slots;
import jsonload.reading.json.JsonString;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Rows in one of the two formats of COPY. The binary one is faster, but each type needs an encoding of its own. */
final class CopyData {
    private static final Set<String> BINARY_TYPES = Set.of(
            "bool",
            "int2",
            "int4",
            "int8",
            "float4",
            "float8",
            "numeric",
            "text",
            "varchar",
            "bpchar",
            "enum",
            "json",
            "jsonb",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "uuid",
            "bytea");

    /** The signature, the flags and the length of the extension. */
    private static final byte[] BINARY_HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private static final long DAYS_TO_2000 = 10_957;
    private static final long SECONDS_TO_2000 = DAYS_TO_2000 * 86_400;
    private static final BigInteger NUMERIC_BASE = BigInteger.valueOf(10_000);
    private static final int LONG_DIGITS = 18;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000};
    private static final short NUMERIC_NEGATIVE = 0x4000;
    private static final short NUMERIC_NAN = (short) 0xC000;
    private static final short NUMERIC_INFINITY = (short) 0xD000;
    private static final short NUMERIC_MINUS_INFINITY = (short) 0xF000;
    private static final byte JSONB_VERSION = 1;

    /** Enough for a length and any value of a fixed size. */
    private static final int FIXED_SIZE = 24;

    private final int[] columns;
    private final String[] types;
    private final boolean binary;
    private final boolean numbersRows;
    private final ByteBuffer buffer;
    private final Receiver receiver;
    private int count;

    interface Receiver {
        void send(byte[] bytes, int from, int length) throws SQLException;
    }

    /** With {@code numbersRows}, each row ends in one more integer, its index. The buffer is sent whenever it is full. */
    CopyData(Table table, int[] columns, boolean numbersRows, ByteBuffer buffer, Receiver receiver) {
        this.columns = columns;
        this.types = IntStream.of(columns)
                .mapToObj(i -> table.columns().get(i).stored().name())
                .toArray(String[]::new);
        this.binary = BINARY_TYPES.containsAll(List.of(types));
        this.numbersRows = numbersRows;
        this.buffer = buffer.clear().put(BINARY_HEADER, 0, binary ? BINARY_HEADER.length : 0);
        this.receiver = receiver;
    }

    boolean isBinary() {
        return binary;
    }

    void add(@Nullable Object[] row) throws SQLException {
        if (binary) {
            room(Short.BYTES).putShort((short) (columns.length + (numbersRows ? 1 : 0)));
            for (int i = 0; i < columns.length; i++) {
                addBinary(Slots.unwrap(row[columns[i]]), types[i]);
            }
            if (numbersRows) {
                room(FIXED_SIZE).putInt(Integer.BYTES).putInt(count++);
            }
            return;
        }
        for (int i = 0; i < columns.length; i++) {
            addText(Slots.unwrap(row[columns[i]]));
            room(1).put((byte) (i == columns.length - 1 && !numbersRows ? '\n' : '\t'));
        }
        if (numbersRows) {
            addText(count++);
            room(1).put((byte) '\n');
        }
    }

    void end() throws SQLException {
        if (binary) {
            room(Short.BYTES).putShort((short) -1);
        }
        flush();
    }

    private void flush() throws SQLException {
        receiver.send(buffer.array(), 0, buffer.position());
        buffer.clear();
    }

    private ByteBuffer room(int size) throws SQLException {
        if (buffer.remaining() < size) {
            flush();
        }
        return buffer;
    }

    /** A long value is sent from where it lies, so that no copy of it is held. */
    private void put(byte[] bytes, int from, int length) throws SQLException {
        if (length <= buffer.capacity()) {
            room(length).put(bytes, from, length);
        } else {
            flush();
            receiver.send(bytes, from, length);
        }
    }

    private void addText(@Nullable Object value) throws SQLException {
        if (value == null) {
            room(2).put((byte) '\\').put((byte) 'N');
        } else if (value instanceof JsonString string) {
            put(string.bytes(), string.start(), string.length());
        } else {
            for (ByteBuffer text = utf8(PostgresText.of(value)); text.hasRemaining(); ) {
                byte b = text.get();
                int escape = b > '\\' ? -1 : "\\\n\r\t".indexOf(b);
                if (escape < 0) {
                    room(1).put(b);
                } else {
                    room(2).put((byte) '\\').put((byte) "\\nrt".charAt(escape));
                }
            }
        }
    }

    /** The usual classes come first, as tests of a class, which cost less than a switch on patterns. */
    private void addBinary(@Nullable Object value, String type) throws SQLException {
        if (value instanceof JsonString string) {
            room(Integer.BYTES).putInt(string.length());
            put(string.bytes(), string.start(), string.length());
            return;
        }
        ByteBuffer out = room(FIXED_SIZE);
        if (value == null) {
            out.putInt(-1);
        } else if (value instanceof Long number) {
            out.putInt(Long.BYTES).putLong(number);
        } else if (value instanceof Integer number) {
            out.putInt(Integer.BYTES).putInt(number);
        } else if (value instanceof Double number && Double.isFinite(number)) {
            out.putInt(Double.BYTES).putDouble(number);
        } else if (value instanceof BigDecimal number) {
            addNumeric(number);
        } else if (value instanceof Boolean flag) {
            out.putInt(1).put((byte) (flag ? 1 : 0));
        } else if (value instanceof LocalDateTime local) {
            out.putInt(Long.BYTES).putLong(micros(local.toEpochSecond(ZoneOffset.UTC), local.getNano()));
        } else {
            addOtherBinary(value, type, out);
        }
    }

    private void addOtherBinary(Object value, String type, ByteBuffer out) throws SQLException {
        switch (value) {
            case Double number -> addNonFinite(number, type, out);

            case Instant instant -> out.putInt(Long.BYTES).putLong(micros(instant.getEpochSecond(), instant.getNano()));
            case LocalDate date -> out.putInt(Integer.BYTES).putInt((int) (date.toEpochDay() - DAYS_TO_2000));
            case LocalTime time -> out.putInt(Long.BYTES).putLong(time.toNanoOfDay() / 1000);
            case Short number -> out.putInt(Short.BYTES).putShort(number);
            case Float number -> out.putInt(Float.BYTES).putFloat(number);
            case UUID id ->
                out.putInt(2 * Long.BYTES).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
            case byte[] bytes -> addBytes(bytes);
            default -> addString(utf8((String) value), type);
        }
    }

    /** String.getBytes takes three bytes for each character of a text that is not Latin, and then copies them. */
    private ByteBuffer utf8(String text) {
        return text.length() > buffer.capacity() ? UTF_8.encode(text) : ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    private void addString(ByteBuffer text, String type) throws SQLException {
        if (type.equals("jsonb")) {
            room(FIXED_SIZE).putInt(text.limit() + 1).put(JSONB_VERSION);
        } else {
            room(Integer.BYTES).putInt(text.limit());
        }
        put(text.array(), 0, text.limit());
    }

    private static void addNonFinite(double number, String type, ByteBuffer out) {
        switch (type) {
            case "numeric" ->
                out.putInt(4 * Short.BYTES)
                        .putInt(0)
                        .putShort(
                                Double.isNaN(number)
                                        ? NUMERIC_NAN
                                        : number > 0 ? NUMERIC_INFINITY : NUMERIC_MINUS_INFINITY)
                        .putShort((short) 0);
            case "date" -> out.putInt(Integer.BYTES).putInt(number > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE);
            case "timestamp", "timestamptz" ->
                out.putInt(Long.BYTES).putLong(number > 0 ? Long.MAX_VALUE : Long.MIN_VALUE);
            default -> out.putInt(Double.BYTES).putDouble(number);
        }
    }

    private static long micros(long epochSecond, int nanos) {
        return (epochSecond - SECONDS_TO_2000) * 1_000_000 + nanos / 1000;
    }

    private void addBytes(byte[] bytes) throws SQLException {
        room(Integer.BYTES).putInt(bytes.length);
        put(bytes, 0, bytes.length);
    }

    /** A count of digits in base 10,000, the weight of the first, the sign, the scale, and those digits. */
    private void addNumeric(BigDecimal number) throws SQLException {
        int scale = Math.max(number.scale(), 0);
        int fractionGroups = Math.ceilDiv(scale, 4);
        short[] groups = new short[(number.precision() + scale - number.scale()) / 4 + 2];
        int count = 0;
        long small;
        if (number.scale() >= 0 && number.precision() <= LONG_DIGITS) {
            small = Math.abs(number.scaleByPowerOfTen(scale).longValue());
            if (scale % 4 > 0 && small > 0) {
                int unit = POWERS_OF_TEN[scale % 4];
                groups[count++] = (short) (small % unit * POWERS_OF_TEN[4 - scale % 4]);
                small /= unit;
            }
        } else {
            BigInteger rest = number.abs()
                    .setScale(4 * fractionGroups, RoundingMode.UNNECESSARY)
                    .unscaledValue();
            for (; rest.bitLength() >= Long.SIZE; rest = rest.divide(NUMERIC_BASE)) {
                groups[count++] = rest.mod(NUMERIC_BASE).shortValue();
            }
            small = rest.longValue();
        }
        for (; small > 0; small /= 10_000) {
            groups[count++] = (short) (small % 10_000);
        }
        ByteBuffer out = room(FIXED_SIZE + Short.BYTES * count).putInt(Short.BYTES * (4 + count));
        out.putShort((short) count)
                .putShort((short) (count - fractionGroups - 1))
                .putShort(number.signum() < 0 ? NUMERIC_NEGATIVE : 0)
                .putShort((short) scale);
        while (count > 0) {
            out.putShort(groups[--count]);
        }
    }
}
