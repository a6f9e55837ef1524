package jsonload.reading.json;

import jsonload.reading.input.Padded;
import jsonload.reading.input.Utf8;

/** Checks the strings of strict JSON in {@link Padded} text. It accepts only what is certainly valid, and has no unpaired surrogate. */
final class Strings {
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
                next += Escapes.shortAt(text, i) >= 0
                        ? Escapes.SHORT_LENGTH
                        : Escapes.unicodeLength(Escapes.unicodeAt(text, i));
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

    /** The text of a range that is all ASCII. */
    @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and small enough to be inlined.
    static String ascii(byte[] text, int from, int to) {
        return new String(text, 0, from, to - from);
    }

    static boolean hasLoneSurrogate(String text) {
        return text.codePoints().anyMatch(point -> point <= Character.MAX_VALUE && Character.isSurrogate((char) point));
    }
}
