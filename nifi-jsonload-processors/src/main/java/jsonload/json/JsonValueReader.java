package jsonload.json;

import java.util.LinkedHashMap;
import java.util.Map;
import jsonload.fault.Misfit;

/** Reads a value of no known type. It applies the only rules that such a value can break: Duplicate Keys, and no unpaired surrogate. */
public record JsonValueReader(DuplicateKeys duplicates) {
    /** Reads the value at the parser. Gives a JsonValue or a Misfit. */
    public Object read(RowParser parser) {
        JsonValue scalar = parser.scalar();
        if (scalar != null || !parser.token().isContainer()) {
            return scalar != null ? scalar : Misfit.LONE_SURROGATE;
        }
        TokenType type = parser.token();
        int from = parser.tokenStart();
        parser.spend(type == TokenType.OBJECT ? 10 : 0);
        Map<String, Object> members = new LinkedHashMap<>();
        while (parser.next()) {
            parser.spend(1);
            duplicates.put(members, type == TokenType.OBJECT ? parser.key() : "" + members.size(), read(parser));
        }
        JsonValue first = null;
        JsonValue last = null;
        for (Map.Entry<String, Object> entry : members.entrySet()) {
            if (!(entry.getValue() instanceof JsonValue member)) {
                Misfit misfit = (Misfit) entry.getValue();
                return type == TokenType.OBJECT
                        ? misfit.inField(entry.getKey())
                        : misfit.inElement(Integer.parseInt(entry.getKey()));
            }
            member.key = type == TokenType.OBJECT ? entry.getKey() : "";
            if (last == null) {
                first = member;
            } else {
                last.next = member;
            }
            last = member;
        }
        return new JsonContainer(type, parser.bytes(), from, parser.position(), first, false);
    }
}
