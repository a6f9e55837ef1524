package jsonload.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.input.Padded;
import jsonload.input.Utf8;
import tools.jackson.core.io.CharTypes;

/** Checks and decodes the strings of strict JSON in {@link Padded} text. It accepts only what is certainly valid, and has no unpaired surrogate. */
final class Strings {
    private static final int UNICODE_ESCAPE = 6;

    /** By the letter after a backslash, the character that it stands for, or 0. */
    private static final byte[] ESCAPES = new byte[256];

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
        long traits = 0;
        for (int i = Padded.endOfPlainText(text, from); ; i = Padded.endOfPlainText(text, i)) {
            int c = text[i];
            int next = i;
            if (c == '"') {
                return traits << Integer.SIZE | (i + 1);
            } else if (c == '\\') {
                next = i + lengthOfEscape(text, i);
                traits |= Tokens.ESCAPED;
            } else if (c < 0) {
                // A letter with an accent tends to stand alone, and other scripts come in runs.
                int end = text[i + 2] >= 0 ? i + 2 : Padded.endOfUnescaped(text, i);
                if (!Utf8.isValid(text, i, end)) {
                    return ~end;
                }
                next = end;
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
        return CharTypes.charToHex(text[index + 2]) << 12
                | CharTypes.charToHex(text[index + 3]) << 8
                | CharTypes.charToHex(text[index + 4]) << 4
                | CharTypes.charToHex(text[index + 5]);
    }

    /** Decodes a string that {@link #check} has accepted, given with its quotes. */
    static String decodeStrict(byte[] text, int from, int to) {
        // No escape is shorter than its UTF-8.
        byte[] utf8 = new byte[to - from + Long.BYTES];
        int size = 0;
        for (int i = from + 1; ; ) {
            int plain = Padded.copyUnescaped(text, i, utf8, size);
            size += plain;
            i += plain;
            if (i == to - 1) {
                return new String(utf8, 0, size, UTF_8);
            }
            byte simple = ESCAPES[text[i + 1] & 0xFF];
            if (simple != 0) {
                utf8[size++] = simple;
                i += 2;
            } else {
                char unit = (char) unitAt(text, i);
                boolean isPair = Character.isHighSurrogate(unit);
                size = Utf8.put(
                        isPair ? Character.toCodePoint(unit, (char) unitAt(text, i + UNICODE_ESCAPE)) : unit,
                        utf8,
                        size);
                i += isPair ? 2 * UNICODE_ESCAPE : UNICODE_ESCAPE;
            }
        }
    }

    static boolean hasLoneSurrogate(String text) {
        return text.codePoints().anyMatch(point -> point <= Character.MAX_VALUE && Character.isSurrogate((char) point));
    }
}
