package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;

/**
 * Checks the scalars of strict JSON in {@link Padded} text. A check gives a pair: the index after the scalar, and what its
 * token's head lacks. For any other text, valid or not, the index is the complement of one near the place where it gave up. The
 * checks pay no heed to where the text ends, so the caller must.
 */
final class PlainJson {
    /** Longer numbers are left to Jackson, which knows the limit. */
    private static final int MAX_LENGTH = 200;

    private static final long TRUE = wordOf("true");
    private static final long NULL = wordOf("null");
    private static final long FALSE = wordOf("false");

    private PlainJson() {}

    private static long wordOf(String text) {
        return Bytes.wordAt(Arrays.copyOf(text.getBytes(ISO_8859_1), Long.BYTES), 0);
    }

    static long checkNumber(byte[] text, int start) {
        int first = start;
        int c = text[start];
        if (c == '-') {
            c = text[++first];
        }
        // One word mostly shows both the point and the end.
        long ends = Padded.nonDigits(text, first);
        int end = endOfDigits(text, first, ends, first);
        int whole = end - first;
        if (whole == 0 || (c == '0' && whole > 1)) {
            return ~first;
        }
        int fraction = 0;
        c = text[end];
        if (c == '.') {
            int point = end + 1;
            end = endOfDigits(text, first, ends & (ends - 1), point);
            fraction = end - point;
            if (fraction == 0) {
                return ~end;
            }
            c = text[end];
        }
        boolean hasExponent = (c | ' ') == 'e';
        end = hasExponent ? endOfExponent(text, end + 1) : end;
        int kind = fraction > 0 || hasExponent ? Tokens.FRACTION - Tokens.INTEGER : 0;
        return end - start > MAX_LENGTH
                ? ~start
                : Tokens.pair(end, kind | Tokens.numberDetails(first != start, whole, fraction, hasExponent));
    }

    /** The end of the digits from an index on. The flags mark those bytes of the word at {@code first} that may end them. */
    private static int endOfDigits(byte[] text, int first, long flags, int from) {
        return flags != 0
                ? first + (Long.numberOfTrailingZeros(flags) >>> 3)
                : Padded.endOfDigits(text, Math.max(from, first + Long.BYTES));
    }

    private static int endOfExponent(byte[] text, int start) {
        int first = text[start] == '+' || text[start] == '-' ? start + 1 : start;
        int end = Padded.endOfDigits(text, first);
        return end == first ? ~end : end;
    }

    /** Truth values tend to be random, so the words are told apart without a branch, by two bits of their first letters. */
    static long checkWord(byte[] text, int start) {
        long word = Bytes.wordAt(text, start);
        int isNull = (int) word >>> 3 & 1;
        int isFalse = ~((int) word >>> 4 | isNull) & 1;
        long wanted = TRUE ^ (-isFalse & (TRUE ^ FALSE)) ^ (-isNull & (TRUE ^ NULL));
        int length = "true".length() + isFalse;
        return (word & ((1L << (Byte.SIZE * length)) - 1)) == wanted
                ? Tokens.pair(start + length, isFalse + 2 * isNull)
                : ~start;
    }

    /** Whether a number or a word that stands alone certainly ends before this index. */
    static boolean endsValue(byte[] text, int index, int limit) {
        return index == limit || (index < limit && ",]} \t\r\n".indexOf(text[index]) >= 0);
    }
}
