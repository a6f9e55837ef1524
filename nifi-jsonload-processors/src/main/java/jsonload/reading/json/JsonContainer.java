package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * An object or an array, as a range of the input. It is valid until the next row is read. One that {@link JsonValueReader} has given has
 * no key twice and no unpaired surrogate.
 */
public final class JsonContainer extends JsonValue {
    private final RowParser reader;

    JsonContainer(TokenType type, byte[] bytes, int from, int to, boolean verbatim, RowParser reader) {
        super(type, bytes, from, to, verbatim);
        this.reader = reader;
    }

    /** A parser on its first token. It is valid until the next call on a value of the same parser. */
    public RowParser open() {
        return reader.rereadContainer(bytes, from, to);
    }

    public boolean isObject() {
        return type == TokenType.OBJECT;
    }

    /** The index of its opening bracket. */
    public int start() {
        return from;
    }

    /** The index after its closing bracket. */
    public int end() {
        return to;
    }

    /** Writes a part of its text as it stands. */
    public void copyTo(JsonOutput json, int partFrom, int partTo) {
        json.raw(bytes, partFrom, partTo);
    }

    /** The members of an object. */
    public SequencedMap<String, JsonValue> members() {
        SequencedMap<String, JsonValue> members = new LinkedHashMap<>();
        for (RowParser parser = open(); parser.next(); parser.spend(2)) {
            members.put(parser.key(), parser.value());
        }
        return members;
    }

    /** The elements of an array. */
    public List<JsonValue> elements() {
        List<JsonValue> elements = new ArrayList<>();
        for (RowParser parser = open(); parser.next(); parser.spend(1)) {
            elements.add(parser.value());
        }
        return elements;
    }

    /** Escapes that are not needed are resolved. */
    @Override
    public String text() {
        return requireNonNull(JsonText.of(open(), JsonText.Form.RESOLVED));
    }

    @Override
    void rewriteTo(JsonOutput json) {
        JsonText.write(open(), JsonText.Form.AS_WRITTEN, json);
    }

    /** A value that is no object has no members. */
    public static Map<String, JsonValue> membersOf(@Nullable JsonValue value) {
        return value instanceof JsonContainer object && object.isObject() ? object.members() : Map.of();
    }
}
