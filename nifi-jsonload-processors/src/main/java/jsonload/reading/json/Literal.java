package jsonload.reading.json;

import java.util.Arrays;
import jsonload.reading.input.Bytes;
import org.jspecify.annotations.Nullable;

/** Fixed text that is compared eight bytes at a time. It may end in the first byte of a token, which stands for its kind. */
class Literal {
    private static final int HEAD_WORDS = 2;
    private static final int ANY_DIGIT = 0xF0;
    private static final int TRUE_OR_FALSE = ~('t' ^ 'f') & 0xFF;

    private final long first;
    private final long firstMask;
    private final long second;
    private final long secondMask;
    private final @Nullable Word rest;

    /** One more word of a longer text. */
    private record Word(long expected, long mask, @Nullable Word next) {}

    /** A literal that is never compared. */
    Literal() {
        first = 0;
        firstMask = 0;
        second = 0;
        secondMask = 0;
        rest = null;
    }

    /** The text from one index up to and with another. As its last byte, any digit matches a digit, and true matches false. */
    Literal(byte[] text, int from, int last) {
        int offset = last - from;
        int words = Math.max(offset / Long.BYTES + 1, HEAD_WORDS);
        byte[] literal = Arrays.copyOfRange(text, from, from + words * Long.BYTES);
        byte[] mask = new byte[literal.length];
        Arrays.fill(mask, 0, offset, (byte) -1);
        int c = literal[offset];
        mask[offset] = (byte) (c >= '0' && c <= '9' ? ANY_DIGIT : c == 't' || c == 'f' ? TRUE_OR_FALSE : -1);

        first = Bytes.wordAt(literal, 0);
        firstMask = Bytes.wordAt(mask, 0);
        second = Bytes.wordAt(literal, Long.BYTES);
        secondMask = Bytes.wordAt(mask, Long.BYTES);
        Word word = null;
        for (int i = literal.length - Long.BYTES; i >= HEAD_WORDS * Long.BYTES; i -= Long.BYTES) {
            word = new Word(Bytes.wordAt(literal, i), Bytes.wordAt(mask, i), word);
        }
        rest = word;
    }

    /** Whether padded text has this literal at an index, where it starts with these two words. */
    final boolean isAt(byte[] text, int index, long firstWord, long secondWord) {
        return ((firstWord ^ first) & firstMask | (secondWord ^ second) & secondMask) == 0
                && (rest == null || isRestAt(text, index + HEAD_WORDS * Long.BYTES));
    }

    private boolean isRestAt(byte[] text, int index) {
        Word word = rest;
        for (int i = index;
                word != null && ((Bytes.wordAt(text, i) ^ word.expected) & word.mask) == 0;
                i += Long.BYTES) {
            word = word.next;
        }
        return word == null;
    }
}
