package jsonload.database.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.UUID;
import jsonload.database.Table;
import jsonload.json.JsonString;
import jsonload.value.Slots;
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
    private static final short NUMERIC_NEGATIVE = 0x4000;

    /** Enough for a length and any value of a fixed size. */
    private static final int FIXED_SIZE = 24;

    private final int[] columns;
    private final boolean[] isJsonb;
    private final boolean binary;
    private ByteBuffer buffer;

    CopyData(Table table, int[] columns, ByteBuffer buffer) {
        this.columns = columns;
        this.isJsonb = new boolean[columns.length];
        boolean all = true;
        for (int i = 0; i < columns.length; i++) {
            String type = table.columns().get(columns[i]).stored().name();
            isJsonb[i] = type.equals("jsonb");
            all &= BINARY_TYPES.contains(type);
        }
        this.binary = all;
        this.buffer = buffer.clear().put(BINARY_HEADER, 0, binary ? BINARY_HEADER.length : 0);
    }

    boolean isBinary() {
        return binary;
    }

    /** What has been added. The caller clears it once that is sent. */
    ByteBuffer buffer() {
        return buffer;
    }

    void add(@Nullable Object[] row) {
        if (binary) {
            room(Short.BYTES).putShort((short) columns.length);
        }
        for (int i = 0; i < columns.length; i++) {
            Object value = Slots.unwrap(row[columns[i]]);
            if (!binary) {
                addText(value).put((byte) (i == columns.length - 1 ? '\n' : '\t'));
            } else if (isJsonb[i] && value != null) {
                // The first byte is the version of the format.
                addBytes(("\1" + value).getBytes(UTF_8));
            } else {
                addBinary(value);
            }
        }
    }

    void end() {
        if (binary) {
            room(Short.BYTES).putShort((short) -1);
        }
    }

    private ByteBuffer room(int size) {
        if (buffer.remaining() < size) {
            buffer = ByteBuffer.allocate(Math.max(buffer.position() + size, 2 * buffer.position()))
                    .put(buffer.flip());
        }
        return buffer;
    }

    /** Leaves room for the delimiter. */
    private ByteBuffer addText(@Nullable Object value) {
        if (value == null) {
            return room(3).put((byte) '\\').put((byte) 'N');
        } else if (value instanceof JsonString string) {
            return room(string.length() + 1).put(string.bytes(), string.start(), string.length());
        }
        byte[] text = PostgresText.of(value).getBytes(UTF_8);
        ByteBuffer out = room(2 * text.length + 1);
        for (byte b : text) {
            int escape = b > '\\' ? -1 : "\\\n\r\t".indexOf(b);
            if (escape < 0) {
                out.put(b);
            } else {
                out.put((byte) '\\').put((byte) "\\nrt".charAt(escape));
            }
        }
        return out;
    }

    /** The usual classes come first, as tests of a class, which cost less than a switch on patterns. */
    private void addBinary(@Nullable Object value) {
        if (value instanceof JsonString string) {
            room(Integer.BYTES + string.length())
                    .putInt(string.length())
                    .put(string.bytes(), string.start(), string.length());
            return;
        }
        ByteBuffer out = room(FIXED_SIZE);
        if (value == null) {
            out.putInt(-1);
        } else if (value instanceof Long number) {
            out.putInt(Long.BYTES).putLong(number);
        } else if (value instanceof Integer number) {
            out.putInt(Integer.BYTES).putInt(number);
        } else if (value instanceof Double number) {
            out.putInt(Double.BYTES).putDouble(number);
        } else if (value instanceof Boolean flag) {
            out.putInt(1).put((byte) (flag ? 1 : 0));
        } else if (value instanceof LocalDateTime local) {
            out.putInt(Long.BYTES).putLong(micros(local.toEpochSecond(ZoneOffset.UTC), local.getNano()));
        } else {
            addOtherBinary(value, out);
        }
    }

    private void addOtherBinary(Object value, ByteBuffer out) {
        switch (value) {
            case BigDecimal number -> addNumeric(number);
            case Instant instant -> out.putInt(Long.BYTES).putLong(micros(instant.getEpochSecond(), instant.getNano()));
            case LocalDate date -> out.putInt(Integer.BYTES).putInt((int) (date.toEpochDay() - DAYS_TO_2000));
            case LocalTime time -> out.putInt(Long.BYTES).putLong(time.toNanoOfDay() / 1000);
            case Short number -> out.putInt(Short.BYTES).putShort(number);
            case Float number -> out.putInt(Float.BYTES).putFloat(number);
            case UUID id ->
                out.putInt(2 * Long.BYTES).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
            case byte[] bytes -> addBytes(bytes);
            default -> addBytes(((String) value).getBytes(UTF_8));
        }
    }

    private static long micros(long epochSecond, int nanos) {
        return (epochSecond - SECONDS_TO_2000) * 1_000_000 + nanos / 1000;
    }

    private void addBytes(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    /** A count of digits in base 10,000, the weight of the first, the sign, the scale, and those digits. */
    private void addNumeric(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        int fractionGroups = Math.ceilDiv(scale, 4);
        BigInteger rest = number.abs()
                .setScale(4 * fractionGroups, RoundingMode.UNNECESSARY)
                .unscaledValue();
        short[] groups = new short[rest.bitLength() / 13 + 1];
        int count = 0;
        for (; rest.bitLength() >= Long.SIZE; rest = rest.divide(NUMERIC_BASE)) {
            groups[count++] = rest.mod(NUMERIC_BASE).shortValue();
        }
        for (long small = rest.longValue(); small > 0; small /= 10_000) {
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
