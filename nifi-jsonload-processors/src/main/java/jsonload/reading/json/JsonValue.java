package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** A value as it was written: a range of the input, checked but not converted. It is valid as long as those bytes are. */
public sealed class JsonValue permits JsonString, JsonNumber, JsonContainer {
    final TokenType type;
    final byte[] bytes;
    final int from;
    final int to;
    private final boolean verbatim;

    JsonValue(TokenType type, byte[] bytes, int from, int to, boolean verbatim) {
        this.verbatim = verbatim;
        this.type = type;
        this.bytes = bytes;
        this.from = from;
        this.to = to;
    }

    /** The type of its first token. */
    public final TokenType type() {
        return type;
    }

    /** A second parser on the value's text. */
    public final RowParser open(RowParser parser) {
        return type.isContainer() ? parser.reread(bytes, from, to) : parser.reread(this, head());
    }

    /** The head of a scalar's token. */
    int head() {
        return type.ordinal();
    }

    /** A string's characters, and any other value as compact JSON. */
    public String text() {
        return type.isNumber() ? new String(bytes, from, to - from, ISO_8859_1) : type.describe();
    }

    /** Whether its own text is compact, strict JSON. */
    public final boolean isVerbatim() {
        return verbatim;
    }

    /** Writes it as compact, strict JSON, with its numbers and escapes as they were written. */
    public final void writeTo(JsonOutput json) {
        if (isVerbatim()) {
            json.raw(bytes, from, to);
        } else {
            rewriteTo(json);
        }
    }

    void rewriteTo(JsonOutput json) {
        if (type == TokenType.STRING || type.isNumber()) {
            json.string(text());
        } else {
            json.raw(text());
        }
    }
}
