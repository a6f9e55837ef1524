package jsonload.reading.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Searches that read eight bytes at a time. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final long EIGHT_DIGITS = 100_000_000;

    private Bytes() {}

    public static long wordAt(byte[] bytes, int index) {
        return (long) WORDS.get(bytes, index);
    }

    public static void putWord(byte[] bytes, int index, long word) {
        WORDS.set(bytes, index, word);
    }

    /** The number that one to eight digits make, with eight bytes to read: they are joined in pairs, then fours, then whole. */
    public static long digits(byte[] bytes, int index, int count) {
        long digits = (wordAt(bytes, index) ^ (ONES * '0')) << (Byte.SIZE * (Long.BYTES - count));
        long pairs = (10 * digits + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (100 * pairs + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (10_000 * fours + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** The first index in the range that holds the byte, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = ONES * (wanted & 0xFF);
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long word = wordAt(bytes, i) ^ pattern;
            long hits = (word - ONES) & ~word & HIGH_BITS;
            if (hits != 0) {
                return i + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (i < to && bytes[i] != wanted) {
            i++;
        }
        return i;
    }

    /** The first index in the range that holds an LF or a CR, or {@code to}. */
    public static int indexOfLineBreak(byte[] bytes, int from, int to) {
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long word = wordAt(bytes, i);
            long hits = (((word ^ (ONES * '\n')) - ONES) | ((word ^ (ONES * '\r')) - ONES)) & ~word & HIGH_BITS;
            if (hits != 0) {
                return i + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (i < to && bytes[i] != '\n' && bytes[i] != '\r') {
            i++;
        }
        return i;
    }

    /** The first index in the range where the whole sequence stands, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] wanted) {
        int last = to - wanted.length;
        for (int i = indexOf(bytes, from, to, wanted[0]); i <= last; i = indexOf(bytes, i + 1, to, wanted[0])) {
            if (wanted.length == 1 || Arrays.equals(bytes, i, i + wanted.length, wanted, 0, wanted.length)) {
                return i;
            }
        }
        return to;
    }

    /** The bytes as text, or null when they are not valid UTF-8. */
    public static @Nullable String utf8(byte[] bytes, int from, int to) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, from, to - from))
                    .toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    /** The number that 1 to 18 digits make, in {@link Padded} text. */
    public static long number(byte[] text, int first, int count) {
        if (count <= Long.BYTES) {
            return digits(text, first, count);
        }
        int before = count - Long.BYTES;
        long start = before <= Long.BYTES
                ? digits(text, first, before)
                : digits(text, first, before - Long.BYTES) * EIGHT_DIGITS
                        + digits(text, first + before - Long.BYTES, Long.BYTES);
        return start * EIGHT_DIGITS + digits(text, first + before, Long.BYTES);
    }
}
