package jsonload.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import jsonload.input.Bytes;

/**
 * Checks the numbers, words and blanks of strict JSON. A check gives the index after the value, and notes the value's head in an
 * array. For any other text, valid or not, it gives the complement of an index near the place where it gave up.
 */
final class PlainJson {
    /** Longer numbers are left to Jackson, which knows the limit. */
    private static final int MAX_LENGTH = 200;

    private static final long TRUE = wordOf("true");
    private static final long NULL = wordOf("null");
    private static final long FALSE = wordOf("false");
    private static final long SPACES = wordOf("        ");

    private PlainJson() {}

    private static long wordOf(String text) {
        return Bytes.wordAt(Arrays.copyOf(text.getBytes(ISO_8859_1), Long.BYTES), 0);
    }

    static int endOfNumber(byte[] text, int start, int limit, int[] heads, int index) {
        int first = text[start] == '-' ? start + 1 : start;
        int point = Bytes.endOfDigits(text, first, limit);
        int whole = point - first;
        if (whole == 0 || (text[first] == '0' && whole > 1)) {
            return ~first;
        }
        int end = point;
        int head = Tokens.numberHead(Tokens.INTEGER, whole, 0);
        int c = end < limit ? text[end] : 0;
        if (c == '.') {
            end = Bytes.endOfDigits(text, point + 1, limit);
            if (end == point + 1) {
                return ~end;
            }
            head = Tokens.numberHead(Tokens.FRACTION, whole, end - point - 1);
            c = end < limit ? text[end] : 0;
        }
        if ((c | ' ') == 'e') {
            end = endOfExponent(text, end + 1, limit);
            head = head & ~Tokens.KIND | Tokens.FRACTION;
        }
        heads[index] = head;
        return end - start > MAX_LENGTH ? ~start : end;
    }

    private static int endOfExponent(byte[] text, int start, int limit) {
        int first = start < limit && (text[start] == '+' || text[start] == '-') ? start + 1 : start;
        int end = Bytes.endOfDigits(text, first, limit);
        return end == first ? ~end : end;
    }

    /** Truth values tend to be random, so they are told apart without a branch. */
    static int endOfWord(byte[] text, int start, int limit, int[] heads, int index) {
        long word = Bytes.partOfWord(text, start, Math.min(limit - start, "false".length()));
        // Of the three first letters, only that of false lacks both of these bits.
        int first = (int) word;
        int isFalse = ~(first >>> 3 | first >>> 4) & 1;
        int isNull = first >>> 3 & 1;
        long wanted = TRUE ^ (-isFalse & (TRUE ^ FALSE)) ^ (-isNull & (TRUE ^ NULL));
        heads[index] = Tokens.TRUE + isFalse + 2 * isNull;
        int length = "true".length() + isFalse;
        return (word & ((1L << (Byte.SIZE * length)) - 1)) == wanted ? start + length : ~start;
    }

    /** Passes spaces and tabs. */
    static int endOfIndent(byte[] text, int from, int limit) {
        int i = from;
        while (i <= limit - Long.BYTES) {
            int spaces = Long.numberOfTrailingZeros(Bytes.wordAt(text, i) ^ SPACES) >>> 3;
            i += spaces;
            if (spaces < Long.BYTES) {
                break;
            }
        }
        while (i < limit && (text[i] == ' ' || text[i] == '\t')) {
            i++;
        }
        return i;
    }

    /** Whether a number or a word that stands alone certainly ends before this index. */
    static boolean endsValue(byte[] text, int index, int limit) {
        return index == limit || ",]} \t\r\n".indexOf(text[index]) >= 0;
    }
}
