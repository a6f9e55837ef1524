package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A string token, not yet decoded. */
public final class JsonString extends JsonValue {
    /** The head of its token. */
    private final int head;

    private final Syntax syntax;

    JsonString(byte[] bytes, int from, int to, int head, Syntax syntax) {
        super(
                TokenType.STRING,
                bytes,
                from,
                to,
                syntax == Syntax.STRICT || (head & (Tokens.ESCAPED | Tokens.UNUSUAL | Tokens.SINGLE_QUOTED)) == 0);
        this.head = head;
        this.syntax = syntax;
    }

    /** Whether the bytes from {@link #start} on are the string's UTF-8, without escapes. */
    public boolean isPlain() {
        return (head & (Tokens.ESCAPED | Tokens.UNUSUAL)) == 0;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return from + 1;
    }

    /** The number of bytes between the quotes. */
    public int length() {
        return to - from - 2;
    }

    @Override
    public String text() {
        if ((head & (Tokens.NOT_ASCII | Tokens.ESCAPED | Tokens.UNUSUAL)) == 0) {
            return Strings.ascii(bytes, from + 1, to - 1);
        }
        if (isPlain()) {
            return new String(bytes, from + 1, length(), UTF_8);
        }
        return (head & Tokens.UNUSUAL) == 0 ? Unescaper.decodeChecked(bytes, from, to) : syntax.decode(bytes, from, to);
    }

    @Override
    public String toString() {
        return text();
    }

    @Override
    int head() {
        return head;
    }
}
