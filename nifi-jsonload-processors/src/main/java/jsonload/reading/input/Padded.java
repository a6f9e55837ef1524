package jsonload.reading.input;

/**
 * Searches in text that has zero bytes at the end of its array. Each search stops at a zero, so it needs no test for the end of the
 * array although it reads several bytes at a time. It may run past the end of the text, which is for the caller to notice.
 */
public final class Padded {
    public static final int PADDING = 2 * Long.BYTES;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

    /*
     * These constants are not final, so that the JIT compiler does not take them for constants. It would unroll
     * loops that seldom have a second round, and on ARM it would build each long anew in every round. With final,
     * checking rows measured a third slower.
     */
    private static int oneWord = Long.BYTES;
    private static int twoWords = 2 * Long.BYTES;
    private static long ones = ONES;
    private static long aboveSpaces = ONES * (' ' + 1);
    private static long backslashes = ONES * '\\';
    private static long digitOverflows = ONES * (0x80 - 10);

    private Padded() {}

    /** The array itself if it has padding after the index at which its text ends, and else a copy that has. */
    public static byte[] of(byte[] bytes, int end) {
        int start = bytes.length - PADDING;
        return end <= start && (Bytes.wordAt(bytes, start) | Bytes.wordAt(bytes, start + Long.BYTES)) == 0
                ? bytes
                : copyOf(bytes, end);
    }

    public static byte[] copyOf(byte[] bytes, int end) {
        byte[] padded = new byte[end + PADDING];
        System.arraycopy(bytes, 0, padded, 0, end);
        return padded;
    }

    /** The end of the run of ASCII that holds no quote, backslash or control character. */
    public static int endOfPlainText(byte[] text, int from) {
        for (int i = from; ; i += twoWords) {
            long first = unplain(Bytes.wordAt(text, i));
            long second = unplain(Bytes.wordAt(text, i + Long.BYTES));
            if ((first | second) != 0) {
                int bits = Long.numberOfTrailingZeros(first);
                return i + ((bits + (Long.numberOfTrailingZeros(second) & -(bits >>> 6))) >>> 3);
            }
        }
    }

    /** Swapping one bit puts the quote right above the control characters. A borrow flags only bytes after a true hit. */
    private static long unplain(long word) {
        return (((word ^ (ONES * 2)) - aboveSpaces) | ((word ^ backslashes) - ones)) & HIGH_BITS;
    }

    /** The end of the run of bytes that holds no quote, backslash or control character. */
    public static int endOfUnescaped(byte[] text, int from) {
        for (int i = from; ; i += oneWord) {
            long word = Bytes.wordAt(text, i);
            long hits = unplain(word) & ~word;
            if (hits != 0) {
                return i + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
    }

    /**
     * The same if the run is certainly valid UTF-8, and else -1. It is not certain with a character of four bytes, nor with the two first
     * bytes, E0 and ED, after which not every second byte is allowed.
     */
    public static int endOfUsualUtf8(byte[] text, int from) {
        long errors = 0;
        long carried = 0;
        for (int i = from; ; i += oneWord) {
            long word = Bytes.wordAt(text, i);
            // Each of these has the high bit of the bytes that it names. A lead byte starts with 11, and one of three
            // with 111.
            long leads = word & word << 1 & HIGH_BITS;
            long ofThree = leads & word << 2;
            // The unusual lead bytes are F0 and above, E0, ED, and C0 and C1, which are never valid.
            long nibbles = word & ONES * 0x0F;
            long unusual = (ofThree & (word << 3 | (nibbles - ones) | ((nibbles ^ ONES * 0x0D) - ones)))
                    | ((leads ^ ofThree) & ((word & ONES * 0x1E) - ones));
            // The continuation bytes must be exactly those that the lead bytes call for, in this word and the last.
            long wrong = unusual | ((leads << 8 | ofThree << 16 | carried) ^ (word & HIGH_BITS) ^ leads);
            long hits = unplain(word) & ~word;
            if (hits != 0) {
                return (errors | (wrong & (hits ^ (hits - 1)))) == 0
                        ? i + (Long.numberOfTrailingZeros(hits) >>> 3)
                        : -1;
            }
            errors |= wrong;
            carried = leads >>> 56 | ofThree >>> 48;
        }
    }

    /**
     * Copies the run that {@link #endOfUnescaped} finds, or with {@code onlyAscii} that of {@link #endOfPlainText}, and gives its
     * length. The target then has room for a word more. It gives -1 if the target is too short for that.
     */
    public static int copyUnescaped(byte[] text, int from, byte[] target, int start, boolean onlyAscii) {
        long passed = onlyAscii ? 0 : -1;
        for (int i = 0; start + i <= target.length - PADDING; i += oneWord) {
            long word = Bytes.wordAt(text, from + i);
            Bytes.putWord(target, start + i, word);
            long hits = unplain(word) & ~(word & passed);
            if (hits != 0) {
                return i + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        return -1;
    }

    public static int endOfDigits(byte[] text, int from) {
        for (int i = from; ; i += oneWord) {
            long hits = nonDigits(text, i);
            if (hits != 0) {
                return i + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
    }

    /** The high bit of each of eight bytes that is no digit. After a byte that is not ASCII, digits may have it too. */
    public static long nonDigits(byte[] text, int index) {
        long word = Bytes.wordAt(text, index) ^ (ONES * '0');
        return ((word + digitOverflows) | word) & HIGH_BITS;
    }

    /** A hash of a range, whose high bits are the best. */
    public static long hash(long seed, byte[] text, int from, int to) {
        long hash = seed;
        int i = from;
        for (; to - i > Long.BYTES; i += oneWord) {
            hash = Long.rotateLeft((hash + Bytes.wordAt(text, i)) * HASH_FACTOR, Integer.SIZE);
        }
        return (hash + (Bytes.wordAt(text, i) << (Byte.SIZE * (Long.BYTES - (to - i))))) * HASH_FACTOR;
    }

    /** Whether the first bytes of another text, at least one, stand at an index. */
    public static boolean startsWith(byte[] text, int from, byte[] start, int count) {
        int i = 0;
        for (; count - i > Long.BYTES; i += oneWord) {
            if (Bytes.wordAt(text, from + i) != Bytes.wordAt(start, i)) {
                return false;
            }
        }
        return (Bytes.wordAt(text, from + i) ^ Bytes.wordAt(start, i)) << (Byte.SIZE * (Long.BYTES - (count - i))) == 0;
    }
}
