package jsonload.reading.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lets a step of a path read inside a string that holds JSON. */
final class JsonInString {
    private JsonInString() {}

    /** Passes the scalar at the parser. Gives a parser on the object or array that it holds, if it is such a string. */
    static @Nullable RowParser open(RowParser parser) {
        String text = parser.token() == TokenType.STRING ? StringUtils.strip(parser.text()) : null;
        if (text == null || !(text.startsWith("{") || text.startsWith("["))) {
            return null;
        }
        byte[] bytes = text.getBytes(UTF_8);
        try {
            RowParser inner = parser.openNested(bytes, 0, bytes.length);
            return inner.end() == bytes.length ? inner : null;
        } catch (MalformedJson e) {
            return null;
        }
    }
}
