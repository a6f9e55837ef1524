package jsonload.reading.json;

import org.jspecify.annotations.Nullable;

/** The token that a {@link RowParser} stands on, and its value if it is a scalar. */
public abstract sealed class CurrentToken permits RowParser {
    private static final TokenType[] TYPES = TokenType.values();

    final Syntax syntax;

    byte[] text = Tokens.NO_TEXT;
    int head;
    int from;
    int to;

    CurrentToken(Syntax syntax) {
        this.syntax = syntax;
    }

    /** The kind of the current value. At a closing bracket, that of its container. */
    public TokenType token() {
        return TYPES[head & Tokens.KIND];
    }

    /** These tests cost less than a comparison of {@link #token}. */
    public boolean isNull() {
        return head == Tokens.NULL;
    }

    public boolean isString() {
        return (head & Tokens.KIND) == Tokens.STRING;
    }

    /** Whether it is a string of ASCII without escapes. */
    public boolean isPlainAscii() {
        return head == Tokens.STRING;
    }

    /** Whether it is a number without an exponent and of at most 18 digits, so that {@link JsonNumber#unscaled} holds them. */
    public boolean isShortNumber() {
        return (head & Tokens.SHORT) != 0;
    }

    public boolean isShortInteger() {
        return (head & (Tokens.SHORT | Tokens.KIND)) == (Tokens.SHORT | Tokens.INTEGER);
    }

    boolean opens() {
        return (head & (Tokens.CLOSER | Tokens.KIND)) <= Tokens.ARRAY;
    }

    /** The text of the current scalar: a string without its quotes and escapes, and a number as it was written. */
    public String tokenText() {
        return scalarOrString().text();
    }

    /** The current string, or null when it has an unpaired surrogate escape, which no writer could encode. */
    public @Nullable String text() {
        if (isPlainAscii()) {
            return Strings.ascii(text, from + 1, to - 1);
        }
        String decoded = tokenText();
        return (head & Tokens.UNUSUAL) != 0 && Strings.hasLoneSurrogate(decoded) ? null : decoded;
    }

    /** The current string, not yet decoded. Null when {@link #text} would be. */
    public @Nullable JsonString string() {
        return (head & Tokens.UNUSUAL) != 0 && text() == null ? null : uncheckedString();
    }

    private JsonString uncheckedString() {
        return new JsonString(text, tokenStart(), position(), head, syntax);
    }

    public JsonNumber number() {
        return new JsonNumber(text, from, to, head);
    }

    /** The current scalar. Null for an object or array, and when {@link #string} would be. */
    public @Nullable JsonValue scalar() {
        return isString() ? string() : opens() ? null : scalarOrString();
    }

    JsonValue scalarOrString() {
        int kind = head & Tokens.KIND;
        if (kind == Tokens.STRING) {
            return uncheckedString();
        }
        // Python's words begin with a capital.
        return kind <= Tokens.FRACTION
                ? number()
                : new JsonValue(token(), text, tokenStart(), position(), text[tokenStart()] >= 'a');
    }

    public byte[] bytes() {
        return text;
    }

    /** The index of the current value's first byte. */
    public int tokenStart() {
        return from;
    }

    /** The index after the current scalar or closing bracket. */
    public int position() {
        return to;
    }
}
