package jsonload.reading.input;

/**
 * Checks UTF-8 without decoding it. The check is a state machine without branches, since text that mixes scripts defeats
 * branch prediction. A state is a shift count, and a byte's row holds the next state for each.
 */
public final class Utf8 {
    private static final int STATE_BITS = 6;
    private static final int START = STATE_BITS;
    private static final long[] ROWS = new long[256];

    static {
        // State 0 is the error, which every row leads back to. These are the ranges of table 3-7 in the Unicode
        // Standard.
        int[][] transitions = {
            {1, 0x00, 0x7F, 1},
            {1, 0xC2, 0xDF, 2},
            {1, 0xE0, 0xE0, 5},
            {1, 0xE1, 0xEC, 3},
            {1, 0xED, 0xED, 6},
            {1, 0xEE, 0xEF, 3},
            {1, 0xF0, 0xF0, 7},
            {1, 0xF1, 0xF3, 4},
            {1, 0xF4, 0xF4, 8},
            {2, 0x80, 0xBF, 1},
            {3, 0x80, 0xBF, 2},
            {4, 0x80, 0xBF, 3},
            {5, 0xA0, 0xBF, 2},
            {6, 0x80, 0x9F, 2},
            {7, 0x90, 0xBF, 3},
            {8, 0x80, 0x8F, 3}
        };
        for (int[] transition : transitions) {
            for (int b = transition[1]; b <= transition[2]; b++) {
                ROWS[b] |= (long) transition[3] * STATE_BITS << (transition[0] * STATE_BITS);
            }
        }
    }

    private Utf8() {}

    public static boolean isValid(byte[] bytes, int from, int to) {
        long state = START;
        for (int i = from; i < to; i++) {
            state = ROWS[bytes[i] & 0xFF] >>> state;
        }
        return (state & (Long.SIZE - 1)) == START;
    }

    /** Writes a code point that is not ASCII at an index, and returns the index after it. */
    public static int put(int codePoint, byte[] bytes, int index) {
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        bytes[index] = (byte) (0xFF80 >> following | codePoint >> (6 * following));
        for (int i = 1; i <= following; i++) {
            bytes[index + i] = (byte) (0x80 | (codePoint >> (6 * (following - i)) & 0x3F));
        }
        return index + 1 + following;
    }
}
