package jsonload.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes a value as compact JSON, with its numbers as they were written. */
public final class JsonText {
    private JsonText() {}

    /** Reads the current value. Null when one of its strings has an unpaired surrogate. */
    public static @Nullable String of(RowParser parser) {
        int from = parser.tokenStart();
        int to = parser.skipValue();
        if (parser.isVerbatim() && !parser.mayHaveEscapes()) {
            return new String(parser.bytes(), from, to - from, UTF_8);
        }
        StringBuilder text = new StringBuilder(to - from);
        return append(parser.reread(from, to), text) ? text.toString() : null;
    }

    /** A value as JSON, so a string in its quotes. */
    public static String of(JsonValue value) {
        return value instanceof JsonContainer || (value.type != TokenType.STRING && value.isVerbatim())
                ? value.text()
                : new JsonOutput().string(value.text()).toString();
    }

    /** Whether {@link #of} would give null for the current value. The parser is left anywhere in it. */
    public static boolean hasLoneSurrogate(RowParser parser) {
        return parser.mayHaveLoneSurrogate() && of(parser) == null;
    }

    public static void appendQuoted(String string, StringBuilder text) {
        JsonStringEncoder.getInstance().quoteAsString(string, text.append('"'));
        text.append('"');
    }

    private static boolean append(RowParser parser, StringBuilder text) {
        TokenType token = parser.token();
        if (token == TokenType.STRING) {
            String string = parser.text();
            if (string == null) {
                return false;
            }
            appendQuoted(string, text);
            return true;
        }
        if (!token.isContainer()) {
            text.append(parser.tokenText());
            return true;
        }
        text.append(token == TokenType.OBJECT ? '{' : '[');
        for (String separator = ""; parser.next(); separator = ",") {
            text.append(separator);
            if (token == TokenType.OBJECT) {
                appendQuoted(parser.key(), text);
                text.append(':');
            }
            if (!append(parser, text)) {
                return false;
            }
        }
        text.append(token == TokenType.OBJECT ? '}' : ']');
        return true;
    }
}
