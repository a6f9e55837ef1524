package jsonload.reading.json;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Misfit;

/** Reads a value of no known type. It applies the only rules that such a value can break: Duplicate Keys, and no unpaired surrogate. */
public record JsonValueReader(DuplicateKeys duplicates) {
    /** Reads the value at the parser. Gives a JsonValue or a Misfit. */
    public Object read(RowParser parser) {
        return check(parser.value(), parser);
    }

    /** The same for a value that the parser has passed. */
    public Object check(JsonValue value, RowParser parser) {
        boolean isSuspect = parser.mayHaveLoneSurrogate() || (value instanceof JsonContainer && parser.mayRepeatKeys());
        if (!isSuspect || breaksNoRule(value.open(parser))) {
            return value;
        }
        Object resolved = resolve(value.open(parser));
        return resolved instanceof byte[] text
                ? new JsonContainer(value.type, text, 0, text.length, false, parser)
                : resolved;
    }

    private static boolean breaksNoRule(RowParser parser) {
        TokenType token = parser.token();
        if (!token.isContainer()) {
            return token != TokenType.STRING || parser.string() != null;
        }
        Set<String> keys = new HashSet<>();
        boolean isSound = true;
        while (isSound && parser.next()) {
            if (token == TokenType.OBJECT) {
                parser.spend(1);
                isSound = keys.add(parser.key());
            }
            isSound = isSound && breaksNoRule(parser);
        }
        parser.spend(-keys.size());
        return isSound;
    }

    /** Gives the value's text with each key once, or a Misfit. A bad value may yet be replaced by a later one of its key. */
    private Object resolve(RowParser parser) {
        return switch (parser.token()) {
            case OBJECT -> resolveObject(parser);
            case ARRAY -> resolveArray(parser);
            default ->
                parser.scalar() == null
                        ? Misfit.LONE_SURROGATE
                        : Arrays.copyOfRange(parser.bytes(), parser.tokenStart(), parser.position());
        };
    }

    private Object resolveObject(RowParser parser) {
        Map<String, Object> members = new LinkedHashMap<>();
        while (parser.next()) {
            parser.spend(2);
            duplicates.put(members, parser.key(), resolve(parser));
        }
        JsonOutput json = new JsonOutput().put('{');
        for (Map.Entry<String, Object> member : members.entrySet()) {
            if (member.getValue() instanceof Misfit misfit) {
                return misfit.inField(member.getKey());
            }
            json.key(member.getKey()).raw((byte[]) member.getValue());
        }
        return json.put('}').toBytes();
    }

    private Object resolveArray(RowParser parser) {
        JsonOutput json = new JsonOutput().put('[');
        Misfit first = null;
        for (int index = 0; parser.next(); index++) {
            Object element = resolve(parser);
            if (element instanceof byte[] text) {
                json.separate().raw(text);
            } else if (first == null) {
                first = ((Misfit) element).inElement(index);
            }
        }
        return first != null ? first : json.put(']').toBytes();
    }
}
