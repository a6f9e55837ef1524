package jsonload.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import jsonload.input.Bytes;
import org.jspecify.annotations.Nullable;

/** An object, in which no key occurs twice, or an array. */
public final class JsonContainer extends JsonValue {
    private final @Nullable JsonValue first;

    JsonContainer(TokenType type, byte[] bytes, int from, int to, @Nullable JsonValue first, boolean verbatim) {
        super(type, bytes, from, to, verbatim);
        this.first = first;
    }

    /** The first member, from which {@link JsonValue#next} leads to the others. */
    public @Nullable JsonValue first() {
        return first;
    }

    public boolean isObject() {
        return type == TokenType.OBJECT;
    }

    public int size() {
        int size = 0;
        for (JsonValue member = first; member != null; member = member.next) {
            size++;
        }
        return size;
    }

    public List<JsonValue> members() {
        List<JsonValue> members = new ArrayList<>();
        for (JsonValue member = first; member != null; member = member.next) {
            members.add(member);
        }
        return members;
    }

    /** Escapes that are not needed are resolved, as in {@link JsonText}. */
    @Override
    public String text() {
        if (isVerbatim() && Bytes.indexOf(bytes, from, to, (byte) '\\') == to) {
            return new String(bytes, from, to - from, UTF_8);
        }
        JsonOutput json = new JsonOutput();
        writeResolved(this, json);
        return json.toString();
    }

    private static void writeResolved(JsonValue value, JsonOutput json) {
        if (value instanceof JsonContainer container) {
            container.writeMembers(json, JsonContainer::writeResolved);
        } else if (value instanceof JsonString string && !string.isPlain()) {
            string.rewriteTo(json);
        } else {
            value.writeTo(json);
        }
    }

    @Override
    void rewriteTo(JsonOutput json) {
        writeMembers(json, JsonValue::writeTo);
    }

    /** Writes the brackets, commas and keys, and leaves each value to the writer. */
    public void writeMembers(JsonOutput json, BiConsumer<JsonValue, JsonOutput> writer) {
        json.put(isObject() ? '{' : '[');
        for (JsonValue member = first; member != null; member = member.next) {
            writer.accept(member, isObject() ? json.key(member.key) : json.separate());
        }
        json.put(isObject() ? '}' : ']');
    }
}
