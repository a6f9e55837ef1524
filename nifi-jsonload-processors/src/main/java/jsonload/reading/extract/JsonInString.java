package jsonload.reading.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Lets a step of a path, or a decoder, read inside a string that holds JSON. */
public final class JsonInString {
    private JsonInString() {}

    /** Passes the scalar at the parser. Gives a parser on the object or array that it holds, if it is such a string. */
    static @Nullable RowParser open(RowParser parser) {
        String text = parser.token() == TokenType.STRING ? parser.text() : null;
        return text == null ? null : open(text, parser);
    }

    /** Puts the nested parser on a text. Null unless the text is one object or array. */
    public static @Nullable RowParser open(String string, RowParser parser) {
        String text = string.strip();
        return text.startsWith("{") || text.startsWith("[") ? openValue(text, parser) : null;
    }

    /** Puts the nested parser on a text. Null unless the text is one value of JSON, which may be a scalar. */
    public static @Nullable RowParser openValue(String text, RowParser parser) {
        byte[] bytes = text.strip().getBytes(UTF_8);
        try {
            RowParser inner = parser.openNested(bytes, 0, bytes.length);
            return inner.end() == bytes.length ? inner : null;
        } catch (MalformedJson e) {
            return null;
        }
    }
}
