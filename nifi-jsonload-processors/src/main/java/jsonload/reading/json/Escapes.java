package jsonload.reading.json;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;

/** The escapes of strict JSON in {@link Padded} text. A pair of surrogates is one escape, and an unpaired one is none. */
final class Escapes {
    static final int SHORT_LENGTH = 2;
    private static final int UNICODE_LENGTH = 6;

    /** The first four bytes of the Unicode escape of a character in Latin-1. */
    private static final int LATIN_START = '\\' | 'u' << 8 | '0' << 16 | '0' << 24;

    /** By the letter after a backslash, the character that it stands for, or -1. */
    private static final byte[] BY_LETTER = new byte[256];

    /** The value of each hex digit, and -1 for any other byte. */
    private static final int[] HEX = IntStream.range(0, 256)
            .map(c -> HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1)
            .toArray();

    static {
        Arrays.fill(BY_LETTER, (byte) -1);
        for (int i = 0; i < "\"\\/bfnrt".length(); i++) {
            BY_LETTER["\"\\/bfnrt".charAt(i)] = (byte) "\"\\/\b\f\n\r\t".charAt(i);
        }
    }

    private Escapes() {}

    /** The character of an escape of two bytes, whose backslash is at an index. It is negative for any other escape. */
    static int shortAt(byte[] text, int index) {
        return BY_LETTER[text[index + 1] & 0xFF];
    }

    /** The length of the Unicode escape of a code point. It is 0 for a negative one. */
    static int unicodeLength(int codePoint) {
        return codePoint < 0 ? 0 : Character.charCount(codePoint) * UNICODE_LENGTH;
    }

    /** Whether the text at an index starts like the Unicode escape of a character in Latin-1. */
    static boolean isLatinAt(byte[] text, int index) {
        return (int) Bytes.wordAt(text, index) == LATIN_START;
    }

    /** The code point of the Unicode escape at an index. It is negative for any other text. */
    static int unicodeAt(byte[] text, int index) {
        int unit = unitAt(text, index);
        if (unit < 0 || !Character.isSurrogate((char) unit)) {
            return unit;
        }
        int low = unitAt(text, index + UNICODE_LENGTH);
        return low >= 0 && Character.isSurrogatePair((char) unit, (char) low)
                ? Character.toCodePoint((char) unit, (char) low)
                : -1;
    }

    /** The UTF-16 unit that a backslash, a u and four hex digits stand for. It is negative for any other text. */
    private static int unitAt(byte[] text, int index) {
        if (text[index] != '\\' || text[index + 1] != 'u') {
            return -1;
        }
        return HEX[text[index + 2] & 0xFF] << 12
                | HEX[text[index + 3] & 0xFF] << 8
                | HEX[text[index + 4] & 0xFF] << 4
                | HEX[text[index + 5] & 0xFF];
    }
}
