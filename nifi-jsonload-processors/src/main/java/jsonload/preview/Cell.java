package jsonload.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.Outline;
import org.jspecify.annotations.Nullable;

/** One value of a row, as it is shown. */
public record Cell(Kind kind, String text) {
    static final Cell NULL = new Cell(Kind.ABSENT, "null");
    static final Cell DEFAULT = new Cell(Kind.ABSENT, "default");
    static final Cell MISSING = new Cell(Kind.ABSENT, "missing");
    static final Cell BLANK = new Cell(Kind.ABSENT, "");

    public enum Kind {
        TEXT,
        NUMBER,
        JSON,
        /** The text is no value, but says what stands in its place. */
        ABSENT
    }

    static Cell of(JsonValue value) {
        return value.type() == TokenType.NULL
                ? NULL
                : new Cell(
                        value.type().isNumber() ? Kind.NUMBER : value.type().isContainer() ? Kind.JSON : Kind.TEXT,
                        value.text());
    }

    /** The shape of an object or array. Null for any other value. */
    @Nullable
    Outline outline() {
        if (kind != Kind.JSON) {
            return null;
        }
        byte[] bytes = text.getBytes(UTF_8);
        try (RowParser parser = Syntax.STRICT.newParser()) {
            return Outline.read(parser, bytes, 0, bytes.length, Syntax.MAX_DEPTH);
        }
    }
}
