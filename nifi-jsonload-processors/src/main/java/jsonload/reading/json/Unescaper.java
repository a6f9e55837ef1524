package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jsonload.reading.input.Padded;
import jsonload.reading.input.Utf8;
import org.jspecify.annotations.Nullable;

/** Decodes the strings of strict JSON in {@link Padded} text. It finds their ends and checks them on the way, so they need no pass before. */
final class Unescaper {
    /** The JDK decodes bytes that are not UTF-8 as this character. */
    private static final char REPLACEMENT = 0xFFFD;

    private final byte[] buffer;
    private int end;

    /** It takes strings of up to so many bytes. */
    Unescaper(int capacity) {
        buffer = new byte[capacity + Padded.PADDING];
    }

    /** Decodes a string that {@link Strings#check} has accepted, given with its quotes. */
    static String decodeChecked(byte[] text, int from, int to) {
        return requireNonNull(new Unescaper(to - from).decode(text, from + 1, Padded.endOfPlainText(text, from + 1)));
    }

    /**
     * Decodes the string whose text starts at {@code from} and is plain ASCII up to {@code endOfPlain}. Gives null if it is too long or may be invalid. A string that holds U+FFFD may be invalid, because the JDK also puts that character in place of bad bytes.
     */
    @Nullable
    String decodeIfValid(byte[] text, int from, int endOfPlain) {
        String decoded = decode(text, from, endOfPlain);
        return decoded != null && decoded.indexOf(REPLACEMENT) < 0 ? decoded : null;
    }

    /** The index after the closing quote of the string that was decoded last. */
    int end() {
        return end;
    }

    private @Nullable String decode(byte[] text, int from, int endOfPlain) {
        if (text[endOfPlain] < 0) {
            int stop = Padded.endOfUnescaped(text, endOfPlain);
            if (text[stop] == '"' && stop - from <= buffer.length) {
                end = stop + 1;
                return new String(text, from, stop - from, UTF_8);
            }
        }
        // Writers that escape all but ASCII leave Western text within Latin-1, which the JDK need not decode.
        String latin = Escapes.isLatinAt(text, endOfPlain) ? unescape(text, from, true) : null;
        return latin != null ? latin : unescape(text, from, false);
    }

    private @Nullable String unescape(byte[] text, int from, boolean asLatin) {
        byte[] bytes = buffer;
        int size = 0;
        for (int i = from; ; ) {
            int plain = Padded.copyUnescaped(text, i, bytes, size, asLatin);
            if (plain < 0) {
                return null;
            }
            size += plain;
            i += plain;
            if (text[i] == '"') {
                end = i + 1;
                return new String(bytes, 0, size, asLatin ? ISO_8859_1 : UTF_8);
            }
            int character = text[i] == '\\' ? Escapes.shortAt(text, i) : -1;
            if (character >= 0) {
                bytes[size++] = (byte) character;
                i += Escapes.SHORT_LENGTH;
                continue;
            }
            character = Escapes.unicodeAt(text, i);
            if (character < 0 || (asLatin && character > 0xFF)) {
                return null;
            } else if (asLatin || character < 0x80) {
                bytes[size++] = (byte) character;
            } else {
                size = Utf8.put(character, bytes, size);
            }
            i += Escapes.unicodeLength(character);
        }
    }
}
