package jsonload.writing.table.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Field;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.plan.RowJudge;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The JSON columns of one table that take keys without a column. Threads share it. */
public final class Overflow {
    private final Map<KeyPath, Integer> rest;
    private final int rescued;
    private final Predicate<UnknownMember> needsNoColumn;

    /** Stands in the slot of the rescued column while its row is read. */
    private record Gathered(List<Leaf> leaves) {}

    private record Leaf(List<String> keys, String json) {}

    /**
     * @param rest for each object whose keys are data, the column for those of them that have none
     * @param rescued the column for what the table has no room for, once it is full, and else -1
     * @param needsNoColumn finds the members that a full table can still store in another way
     */
    public Overflow(Map<KeyPath, Integer> rest, int rescued, Predicate<UnknownMember> needsNoColumn) {
        this.rest = rest;
        this.rescued = rescued;
        this.needsNoColumn = needsNoColumn;
    }

    public boolean isEmpty() {
        return rest.isEmpty() && rescued < 0;
    }

    public int rescuedColumn() {
        return rescued;
    }

    /** Null when there is no such column. */
    public RowJudge.@Nullable KeyTaker takerFor(List<Field> fields) {
        return isEmpty()
                ? null
                : (members, parser, slots, context) -> {
                    Map<Integer, List<UnknownMember>> byColumn =
                            members.stream().collect(Collectors.groupingBy(this::columnFor));
                    byColumn.forEach((column, own) -> {
                        if (column >= 0 && column == rescued) {
                            own.forEach(member -> rescue(
                                    member.key(), JsonText.of(member.value().open(parser)), slots));
                        } else if (column >= 0) {
                            slots[column] = read(
                                    UnknownMember.toJson(own, KeyPath::key, parser),
                                    fields.get(column),
                                    parser,
                                    context);
                        }
                    });
                    return byColumn.getOrDefault(-1, List.of());
                };
    }

    /** It is -1 for a member that is left to others. */
    private int columnFor(UnknownMember member) {
        Integer own =
                member.key().parent() == null ? null : rest.get(member.key().parent());
        return own != null ? own : rescued < 0 || needsNoColumn.test(member) ? -1 : rescued;
    }

    /** The column's decoder applies Duplicate Keys. */
    private static Object read(Object json, Field field, RowParser parser, DecodeContext context) {
        if (json instanceof Misfit) {
            return json;
        }
        byte[] bytes = json.toString().getBytes(UTF_8);
        return field.decoder().read(parser.openNested(bytes, 0, bytes.length), context);
    }

    /** Adds a value to those of a row that a full table has no room for. Its JSON is null if it has an unpaired surrogate. */
    void rescue(KeyPath key, @Nullable String json, @Nullable Object[] slots) {
        if (json == null) {
            slots[rescued] = Misfit.LONE_SURROGATE;
        } else if (!(slots[rescued] instanceof Misfit)) {
            Gathered gathered = slots[rescued] instanceof Gathered earlier ? earlier : new Gathered(new ArrayList<>());
            gathered.leaves.add(new Leaf(key.keys(), json));
            slots[rescued] = gathered;
        }
    }

    /** Makes one object of a row's rescued values, in which each stands under the keys that it has in the row. */
    public void finish(List<Field> fields, Evaluation row) {
        if (rescued >= 0 && row.slots()[rescued] instanceof Gathered gathered) {
            JsonOutput json = new JsonOutput();
            writeObject(gathered.leaves, 0, json);
            row.slots()[rescued] = read(json, fields.get(rescued), row.parser(), row.context());
        }
    }

    private static void writeObject(List<Leaf> leaves, int depth, JsonOutput json) {
        Map<String, List<Leaf>> objects = new LinkedHashMap<>();
        json.put('{');
        for (Leaf leaf : leaves) {
            if (leaf.keys.size() == depth + 1) {
                json.key(leaf.keys.get(depth)).raw(leaf.json);
            } else {
                objects.computeIfAbsent(leaf.keys.get(depth), unused -> new ArrayList<>())
                        .add(leaf);
            }
        }
        objects.forEach((key, inner) -> writeObject(inner, depth + 1, json.key(key)));
        json.put('}');
    }
}
