package jsonload.reading.json;

import java.util.Arrays;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one value, as two longs each: one token for every value in it, and one for every closing bracket. A tokenizer fills
 * it and a {@link RowParser} reads it. Of a value with more tokens than it holds, it has one part at a time.
 */
final class Tokens {
    /**
     * A token's first long is its head. The low half is a kind, traits and details. For a member of an object, the high half is the id
     * of its {@link Place}, or else the complement of its key's index in the text. The second long is the token's range in the text.
     */
    static final int STRIDE = 2;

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

    static final int STRING_TRAITS = NOT_ASCII | ESCAPED | SINGLE_QUOTED | UNUSUAL;

    /** Marks a number that has no exponent and at most 18 digits. No string has this bit. */
    static final int SHORT = 1 << 8;

    static final int NEGATIVE = 1 << 9;

    /** The details of a number are its digits before and after the point. Those of an opener are the distance to its closer, or 0. */
    static final int DETAIL_SHIFT = 10;

    static final int FRACTION_SHIFT = 21;

    private static final int LONG_DIGITS = 18;

    /** The further traits of a whole value. This one says that its text may differ from compact, strict JSON. */
    static final int NOT_COMPACT = 1 << 10;

    static final int MAY_BREAK_LINE = 1 << 11;

    /** Without this, the keys of each object are known ones in the order in which they were learnt, so none is there twice. */
    static final int OTHER_KEY_ORDER = 1 << 12;

    static final byte[] NO_TEXT = new byte[Padded.PADDING];
    private static final int FIRST_CAPACITY = 32;

    byte[] text = NO_TEXT;
    int limit;
    long[] longs = new long[STRIDE * FIRST_CAPACITY];

    /** How many longs are filled. */
    int size;

    /** How many longs were filled and dropped before, of this value and earlier ones. It may overflow, since only differences count. */
    int dropped;

    int traits;

    /** The index after the value once it is complete, and else how far the tokenizer has come. */
    int reach;

    /** The keys as Jackson has decoded them, by the number of their token. They count only while {@link #hasNames} is set. */
    private @Nullable String[] names = {};

    private boolean hasNames;

    private final int maxSize;

    Tokens(int capacity) {
        this.maxSize = STRIDE * capacity;
    }

    void start(byte[] bytes, int from, int to) {
        // Most rows are in the same array as the last, whose padding need not be looked at again.
        if (bytes != text || to > bytes.length - Padded.PADDING) {
            text = Padded.of(bytes, to);
        }
        limit = to;
        reach = from;
        traits = 0;
        hasNames = false;
        drop();
    }

    /** Takes the brackets of a container in a range. The size leaves out the closer, so that moving to the first member asks for more tokens. */
    void holdBrackets(int from, int to) {
        int kind = text[from] == '{' ? OBJECT : ARRAY;
        longs[0] = kind | STRIDE << DETAIL_SHIFT;
        longs[1] = pair(from, from + 1);
        longs[STRIDE] = kind | CLOSER;
        longs[STRIDE + 1] = pair(to - 1, to);
        size = STRIDE;
    }

    /** Says whether the tokenizer's own text of each key is exact, and so worth keeping. */
    void startNames(boolean areExact) {
        hasNames = areExact;
    }

    /** Keeps the key of the token that is added next. */
    void name(String key) {
        if (names.length < longs.length / STRIDE) {
            names = Arrays.copyOf(names, longs.length / STRIDE);
        }
        names[size / STRIDE] = key;
    }

    /** The key of the token at an index, if it has been kept. */
    @Nullable
    String nameAt(int index) {
        return hasNames ? names[index / STRIDE] : null;
    }

    void forgetNames() {
        names = new String[0];
    }

    void drop() {
        dropped += size;
        size = 0;
    }

    /** Tells whether it could make room for more tokens. */
    boolean grow() {
        if (longs.length >= maxSize) {
            return false;
        }
        longs = Arrays.copyOf(longs, 2 * longs.length);
        return true;
    }

    /** Tells an opener, which was given its number by {@link #dropped}, the index of its closer. */
    void link(int openerNumber, int closer) {
        int opener = openerNumber - dropped;
        if (opener >= 0) {
            longs[opener] |= (closer - opener) << DETAIL_SHIFT;
        }
    }

    static long pair(int low, int high) {
        return Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
    }

    static int high(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    /** The traits and details of a number. */
    static int numberDetails(boolean isNegative, int wholeDigits, int fractionDigits, boolean hasExponent) {
        boolean isShort = wholeDigits > 0 && wholeDigits + fractionDigits <= LONG_DIGITS && !hasExponent;
        return (isShort ? SHORT : 0)
                | (isNegative ? NEGATIVE : 0)
                | wholeDigits << DETAIL_SHIFT
                | fractionDigits << FRACTION_SHIFT;
    }

    static int wholeDigits(int head) {
        return (head & ((1 << FRACTION_SHIFT) - 1)) >>> DETAIL_SHIFT;
    }

    static int fractionDigits(int head) {
        return head >>> FRACTION_SHIFT;
    }

    /** The index of the token that is the value in a range of the text, or -1. The tokens must be those of a whole value. */
    int find(int from, int to) {
        int low = 0;
        for (int high = size / STRIDE - 1; low < high && (int) longs[STRIDE * low + 1] < from; ) {
            int middle = (low + high + 1) >>> 1;
            if ((int) longs[STRIDE * middle + 1] <= from) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        int index = STRIDE * low;
        return (int) longs[index + 1] == from && (longs[index] & CLOSER) == 0 && endOf(index) <= to ? index : -1;
    }

    /** The index in the text after the value that a token starts. */
    int endOf(int index) {
        int head = (int) longs[index];
        return high(longs[index + 1 + ((head & KIND) <= ARRAY ? head >>> DETAIL_SHIFT : 0)]);
    }
}
