package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.stream.IntStream;
import jsonload.reading.input.Padded;
import jsonload.reading.input.Utf8;

/** Checks and decodes the strings of strict JSON in {@link Padded} text. It accepts only what is certainly valid, and has no unpaired surrogate. */
final class Strings {
    private static final int UNICODE_ESCAPE = 6;

    /** By the letter after a backslash, the character that it stands for, or 0. */
    private static final byte[] ESCAPES = new byte[256];

    /** The value of each hex digit, and -1 for any other byte. */
    private static final int[] HEX = IntStream.range(0, 256)
            .map(c -> HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1)
            .toArray();

    static {
        for (int i = 0; i < "\"\\/bfnrt".length(); i++) {
            ESCAPES["\"\\/bfnrt".charAt(i)] = (byte) "\"\\/\b\f\n\r\t".charAt(i);
        }
    }

    private Strings() {}

    /**
     * Checks a string from an index inside its quotes. The result has the string's traits in its high half. Its low half is the index
     * after the closing quote, or else the complement of the index at which the check gave up.
     */
    static long check(byte[] text, int from) {
        int traits = 0;
        for (int i = Padded.endOfPlainText(text, from); ; i = Padded.endOfPlainText(text, i)) {
            int c = text[i];
            int next = i;
            if (c == '"') {
                return Tokens.pair(i + 1, traits);
            } else if (c == '\\') {
                next = i + lengthOfEscape(text, i);
                traits |= Tokens.ESCAPED;
            } else if (c < 0) {
                next = Padded.endOfUsualUtf8(text, i);
                if (next < 0) {
                    next = Padded.endOfUnescaped(text, i);
                    if (!Utf8.isValid(text, i, next)) {
                        return ~next;
                    }
                }
                traits |= Tokens.NOT_ASCII;
            }
            if (next == i) {
                return ~i;
            }
            i = next;
        }
    }

    /** It is 0 for an escape that is not accepted. A pair of surrogates is one escape. */
    private static int lengthOfEscape(byte[] text, int index) {
        if (ESCAPES[text[index + 1] & 0xFF] != 0) {
            return 2;
        }
        int unit = unitAt(text, index);
        if (unit < 0 || !Character.isSurrogate((char) unit)) {
            return unit < 0 ? 0 : UNICODE_ESCAPE;
        }
        int low = unitAt(text, index + UNICODE_ESCAPE);
        return low >= 0 && Character.isSurrogatePair((char) unit, (char) low) ? 2 * UNICODE_ESCAPE : 0;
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

    /** Decodes a string that {@link #check} has accepted, given with its quotes. */
    static String decodeStrict(byte[] text, int from, int to) {
        return decode(text, from, to, false);
    }

    /** With {@code triesLatin}, which needs text that is all ASCII, the string is built as Latin-1 unless an escape lies beyond that. */
    static String decode(byte[] text, int from, int to, boolean triesLatin) {
        // No escape is shorter than its UTF-8.
        byte[] bytes = new byte[to - from + Long.BYTES];
        int size = 0;
        for (int i = from + 1; ; ) {
            int plain = Padded.copyUnescaped(text, i, bytes, size);
            size += plain;
            i += plain;
            if (i == to - 1) {
                return new String(bytes, 0, size, triesLatin ? ISO_8859_1 : UTF_8);
            }
            byte simple = ESCAPES[text[i + 1] & 0xFF];
            int unit = simple != 0 ? simple : unitAt(text, i);
            i += simple != 0 ? 2 : UNICODE_ESCAPE;
            if (unit < (triesLatin ? 0x100 : 0x80)) {
                bytes[size++] = (byte) unit;
            } else if (triesLatin) {
                return decode(text, from, to, false);
            } else if (Character.isHighSurrogate((char) unit)) {
                size = Utf8.put(Character.toCodePoint((char) unit, (char) unitAt(text, i)), bytes, size);
                i += UNICODE_ESCAPE;
            } else {
                size = Utf8.put(unit, bytes, size);
            }
        }
    }

    static boolean hasLoneSurrogate(String text) {
        return text.codePoints().anyMatch(point -> point <= Character.MAX_VALUE && Character.isSurrogate((char) point));
    }
}
