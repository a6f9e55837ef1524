package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.reading.input.Bytes;
import org.jspecify.annotations.Nullable;

/** Writes a value as compact JSON, with its numbers as they were written. */
public final class JsonText {
    enum Form {
        /** Escapes stay as they are. NaN and Infinity become strings. */
        AS_WRITTEN,
        /** The same, but only the escapes that JSON needs are left. */
        RESOLVED,
        /** The same again, but NaN and Infinity stay as they are. */
        TEXT
    }

    private JsonText() {}

    /** Reads the current value. Null when one of its strings has an unpaired surrogate. */
    public static @Nullable String of(RowParser parser) {
        return of(parser, Form.TEXT);
    }

    static @Nullable String of(RowParser parser, Form form) {
        if (parser.isVerbatim()) {
            int from = parser.tokenStart();
            int to = parser.skipValue();
            if (!parser.mayHaveEscapes() || Bytes.indexOf(parser.bytes(), from, to, (byte) '\\') == to) {
                return new String(parser.bytes(), from, to - from, UTF_8);
            }
            return rewrite(parser.reread(from, to), form);
        }
        return rewrite(parser, form);
    }

    private static @Nullable String rewrite(RowParser parser, Form form) {
        JsonOutput json = new JsonOutput();
        return write(parser, form, json) ? json.toString() : null;
    }

    /** A value as JSON, so a string in its quotes. */
    public static String of(JsonValue value) {
        return value.type == TokenType.STRING || (value instanceof JsonNumber number && !number.isFinite())
                ? new JsonOutput().string(value.text()).toString()
                : value.text();
    }

    /** Reads the current value, and tells whether none of its strings has an unpaired surrogate. */
    static boolean write(RowParser parser, Form form, JsonOutput json) {
        TokenType token = parser.token();
        if (!token.isContainer()) {
            return writeScalar(parser.scalar(), form, json);
        }
        boolean isObject = token == TokenType.OBJECT;
        boolean isSound = true;
        json.put(isObject ? '{' : '[');
        while (parser.next()) {
            json.separate();
            if (isObject) {
                parser.writeKey(json);
            }
            isSound &= write(parser, form, json);
        }
        json.put(isObject ? '}' : ']');
        return isSound;
    }

    private static boolean writeScalar(@Nullable JsonValue value, Form form, JsonOutput json) {
        if (value instanceof JsonString string && form != Form.AS_WRITTEN && !string.isPlain()) {
            json.string(string.text());
        } else if (value instanceof JsonNumber && form == Form.TEXT) {
            json.raw(value.bytes, value.from, value.to);
        } else if (value != null) {
            value.writeTo(json);
        }
        return value != null;
    }

    /** Whether {@link #of} would give null for the current value. The parser is left anywhere in it. */
    public static boolean hasLoneSurrogate(RowParser parser) {
        return parser.mayHaveLoneSurrogate() && of(parser) == null;
    }
}
