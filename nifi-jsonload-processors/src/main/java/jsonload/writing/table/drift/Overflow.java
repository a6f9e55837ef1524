package jsonload.writing.table.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Field;
import jsonload.planning.plan.RowJudge;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The JSON columns of one table that take keys without a column. Threads share it. */
public final class Overflow {
    private final Map<Object, Integer> restBySpelling = new HashMap<>();
    private final int rescued;
    private final Predicate<UnknownMember> needsNoColumn;

    /**
     * @param rest for each object whose keys are data, the column for those of them that have none
     * @param rescued the column for what the table has no room for, once it is full, and else -1
     * @param needsNoColumn finds the values that a full table can still store in another way
     */
    public Overflow(Map<KeyPath, Integer> rest, int rescued, Predicate<UnknownMember> needsNoColumn) {
        rest.forEach((object, column) -> restBySpelling.put(SqlNames.spellingOf(object), column));
        this.rescued = rescued;
        this.needsNoColumn = needsNoColumn;
    }

    public boolean isEmpty() {
        return restBySpelling.isEmpty() && rescued < 0;
    }

    public int rescuedColumn() {
        return rescued;
    }

    /** Null when there is no such column. */
    public RowJudge.@Nullable KeyTaker takerFor(List<Field> fields) {
        if (isEmpty()) {
            return null;
        }
        return (members, parser, slots, context) -> {
            Map<Integer, List<UnknownMember>> byColumn = byColumn(members);
            byColumn.forEach((column, own) -> {
                if (column >= 0) {
                    slots[column] = read(
                            UnknownMember.toJson(own, column == rescued ? distinctNames() : KeyPath::key, parser),
                            fields.get(column),
                            parser,
                            context);
                }
            });
            return byColumn.getOrDefault(-1, List.of());
        };
    }

    private Map<Integer, List<UnknownMember>> byColumn(List<UnknownMember> members) {
        Map<Integer, List<UnknownMember>> byColumn = new HashMap<>();
        Map<KeyPath, Integer> byObject = new HashMap<>();
        for (UnknownMember member : members) {
            KeyPath object = member.key().parent();
            int rest = object == null
                    ? -1
                    : byObject.computeIfAbsent(
                            object, key -> restBySpelling.getOrDefault(SqlNames.spellingOf(key), -1));
            int column = rest >= 0 || rescued < 0 || needsNoColumn.test(member) ? rest : rescued;
            byColumn.computeIfAbsent(column, unused -> new ArrayList<>()).add(member);
        }
        return byColumn;
    }

    /** The leaf a.b and the key a_b must not take each other's place. */
    private static Function<KeyPath, String> distinctNames() {
        Map<String, KeyPath> owners = new HashMap<>();
        return key -> owners.computeIfAbsent(key.name(), name -> key).equals(key) ? key.name() : key.suffixedName();
    }

    /** The column's decoder applies Duplicate Keys. */
    private static Object read(Object json, Field field, RowParser parser, DecodeContext context) {
        if (json instanceof Misfit) {
            return json;
        }
        byte[] bytes = json.toString().getBytes(UTF_8);
        return field.decoder().read(parser.openNested(bytes, 0, bytes.length), context);
    }

    /** Adds a value to those that the table has no room for. Tells whether it is full, and so does. */
    boolean rescue(String name, String json, @Nullable Object[] slots) {
        if (rescued >= 0 && !(slots[rescued] instanceof Misfit)) {
            String before =
                    slots[rescued] instanceof String object ? object.substring(0, object.length() - 1) + "," : "{";
            slots[rescued] = before + new JsonOutput().string(name) + ":" + json + "}";
        }
        return rescued >= 0;
    }
}
