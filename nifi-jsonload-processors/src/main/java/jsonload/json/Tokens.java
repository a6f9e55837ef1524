package jsonload.json;

import java.util.Arrays;

/**
 * The tokens of one value, as four ints each: one token for every value in it, and one for every closing bracket. A tokenizer fills
 * it and a {@link RowParser} reads it. Of a value with more tokens than it holds, it has one part at a time.
 */
final class Tokens {
    static final int STRIDE = 4;

    /** The first int of a token is its head, which is a kind, traits and details. These are the places of the others. */
    static final int FROM = 1;

    static final int TO = 2;

    /** For a member of an object, this is the id of its {@link Place}, or else the complement of its key's index in the text. */
    static final int KEY = 3;

    /** The kinds are the ordinals of {@link TokenType}. */
    static final int KIND = 7;

    static final int OBJECT = 0;
    static final int ARRAY = 1;
    static final int STRING = 2;
    static final int INTEGER = 3;
    static final int FRACTION = 4;
    static final int TRUE = 5;
    static final int FALSE = 6;
    static final int NULL = 7;

    /** Marks the closing bracket of an object or array. */
    static final int CLOSER = 1 << 3;

    /** The traits of a string. A value has those of all its strings. */
    static final int NOT_ASCII = 1 << 4;

    static final int ESCAPED = 1 << 5;
    static final int SINGLE_QUOTED = 1 << 6;

    /** Only Jackson can decode the string, which may have an unpaired surrogate. */
    static final int UNUSUAL = 1 << 7;

    /** The details of a number are its digits before and after the point. Those of an opener are the distance to its closer, or 0. */
    static final int DETAIL_SHIFT = 8;

    static final int FRACTION_SHIFT = 20;

    /** The further traits of a whole value. This one says that its text may differ from compact, strict JSON. */
    static final int NOT_COMPACT = 1 << 8;

    static final int MAY_BREAK_LINE = 1 << 9;
    static final int MAY_REPEAT_KEYS = 1 << 10;

    static final byte[] NO_TEXT = {};
    private static final int FIRST_CAPACITY = 32;

    byte[] text = NO_TEXT;
    int limit;
    int[] ints = new int[STRIDE * FIRST_CAPACITY];

    /** How many ints are filled. */
    int size;

    /** How many ints were filled and dropped before, of this value and earlier ones. It may overflow, since only differences count. */
    int dropped;

    int traits;

    /** The index after the value once it is complete, and else how far the tokenizer has come. */
    int reach;

    private final int maxSize;

    Tokens(int capacity) {
        this.maxSize = STRIDE * capacity;
    }

    void start(byte[] bytes, int from, int to) {
        // Storing a reference costs the garbage collector far more than this test.
        if (text != bytes) {
            text = bytes;
        }
        limit = to;
        reach = from;
        traits = 0;
        drop();
    }

    void drop() {
        dropped += size;
        size = 0;
    }

    /** Tells whether it could make room for more tokens. */
    boolean grow() {
        if (ints.length >= maxSize) {
            return false;
        }
        ints = Arrays.copyOf(ints, 2 * ints.length);
        return true;
    }

    /** Puts a closing bracket at an index of the ints, and tells its opener, which was given its number by {@link #dropped}. */
    void close(int index, int kind, int position, int openerNumber) {
        int[] own = ints;
        own[index] = CLOSER | kind;
        own[index + FROM] = position;
        own[index + TO] = position + 1;
        int opener = openerNumber - dropped;
        if (opener >= 0) {
            own[opener] = kind | (index - opener) << DETAIL_SHIFT;
            own[opener + TO] = position + 1;
        }
    }

    static int numberHead(int kind, int wholeDigits, int fractionDigits) {
        return kind | wholeDigits << DETAIL_SHIFT | fractionDigits << FRACTION_SHIFT;
    }

    /** The index of the token that is the value in a range of the text, or -1. The tokens must be those of a whole value. */
    int find(int from, int to) {
        int low = 0;
        for (int high = size / STRIDE - 1; low < high && ints[STRIDE * low + FROM] < from; ) {
            int middle = (low + high + 1) >>> 1;
            if (ints[STRIDE * middle + FROM] <= from) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        int index = STRIDE * low;
        return ints[index + FROM] == from && ints[index + TO] <= to && (ints[index] & CLOSER) == 0 ? index : -1;
    }
}
