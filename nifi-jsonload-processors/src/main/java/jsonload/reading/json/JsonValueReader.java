package jsonload.reading.json;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Misfit;
import jsonload.reading.input.Padded;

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
        long spent = parser.spent();
        Object resolved = resolve(value.open(parser));
        // Only the new text outlasts this call.
        parser.spend((int) (spent - parser.spent()));
        if (resolved instanceof Misfit) {
            return resolved;
        }
        JsonOutput json = new JsonOutput(value.to - value.from + 4 * Padded.PADDING);
        write(resolved, value.bytes, json);
        return new JsonContainer(value.type, Padded.of(json.room(0), json.size()), 0, json.size(), false, parser);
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

    /** A part of the text that stays as it is. */
    private record Range(int from, int to) {}

    /**
     * Gives a Misfit, a Range, or else the members that count: a Map for an object and a List for an array. A bad value may yet be replaced
     * by a later one of its key.
     */
    private Object resolve(RowParser parser) {
        TokenType token = parser.token();
        int from = parser.tokenStart();
        if (!token.isContainer()) {
            return parser.scalar() == null ? Misfit.LONE_SURROGATE : new Range(from, parser.position());
        }
        Map<String, Object> members = new LinkedHashMap<>();
        List<Object> elements = new ArrayList<>();
        boolean isUnchanged = true;
        int count = 0;
        for (; parser.next(); count++) {
            parser.spend(1);
            String key = token == TokenType.OBJECT ? parser.key() : null;
            Object member = resolve(parser);
            isUnchanged &= member instanceof Range && (key == null || !members.containsKey(key));
            if (key == null) {
                elements.add(member);
            } else {
                duplicates.put(members, key, member);
            }
        }
        if (isUnchanged) {
            parser.spend(-count);
            return new Range(from, parser.position());
        }
        return token == TokenType.OBJECT ? firstMisfitOr(members) : firstMisfitOr(elements);
    }

    private static Object firstMisfitOr(Map<String, Object> members) {
        for (Map.Entry<String, Object> member : members.entrySet()) {
            if (member.getValue() instanceof Misfit misfit) {
                return misfit.inField(member.getKey());
            }
        }
        return members;
    }

    private static Object firstMisfitOr(List<Object> elements) {
        for (int i = 0; i < elements.size(); i++) {
            if (elements.get(i) instanceof Misfit misfit) {
                return misfit.inElement(i);
            }
        }
        return elements;
    }

    private static void write(Object resolved, byte[] text, JsonOutput json) {
        if (resolved instanceof Range(int from, int to)) {
            json.raw(text, from, to);
        } else if (resolved instanceof Map<?, ?> members) {
            json.put('{');
            members.forEach((key, member) -> write(member, text, json.key(key.toString())));
            json.put('}');
        } else {
            json.put('[');
            ((List<?>) resolved).forEach(element -> write(element, text, json.separate()));
            json.put(']');
        }
    }
}
