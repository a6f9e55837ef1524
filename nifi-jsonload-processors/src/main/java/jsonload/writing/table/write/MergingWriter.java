package jsonload.writing.table.write;

import static jsonload.reading.json.JsonContainer.membersOf;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.model.source.Change;
import jsonload.model.value.Slots;
import jsonload.reading.extract.JsonInString;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import org.jspecify.annotations.Nullable;

/**
 * Merges the object in one JSON column of each upsert with the stored one, key by key. That is done here because the databases' own
 * functions differ: they merge deeper, drop nulls or round numbers.
 */
final class MergingWriter implements RowWriter {
    private final WritePlan plan;
    private final RowWriter rows;
    private final StatementWriter statements;

    MergingWriter(WritePlan plan, RowWriter rows, StatementWriter statements) {
        this.plan = plan;
        this.rows = rows;
        this.statements = statements;
    }

    /** A row must see what the one before it has stored for its key. */
    @Override
    public int startPart(List<PendingRow> part) throws SQLException {
        return rows.startPart(part.subList(0, plan.countDistinctKeys(part)));
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        for (PendingRow row : part) {
            if (!row.deletes() && row.change() != Change.WHOLE_ROW && plan.hasPlainKey(row)) {
                @Nullable String[] stored = statements.readStored(row, new int[] {plan.merged});
                if (stored != null && stored[0] != null) {
                    row.slots()[plan.merged] = merge(
                            stored[0], row.replacedKeys(), row.slots()[plan.merged] instanceof String own ? own : "{}");
                }
            }
        }
        return rows.write(part);
    }

    private static Object merge(String stored, Set<KeyPath> replaced, String later) {
        try (RowParser parser = Syntax.STRICT.newParser()) {
            String json = merge(null, membersOf(valueOf(stored, parser)), replaced, membersOf(valueOf(later, parser)));
            return json == null ? Slots.NULL : json;
        }
    }

    /** Goes into an object only where a key inside it is replaced alone. Gives null when no member is left. */
    private static @Nullable String merge(
            @Nullable KeyPath object,
            Map<String, JsonValue> stored,
            Set<KeyPath> replaced,
            Map<String, JsonValue> later) {
        Map<String, String> members = new LinkedHashMap<>();
        stored.forEach((name, value) -> {
            KeyPath key = new KeyPath(object, name);
            if (replaced.contains(key)) {
                return;
            }
            String json = isObject(value)
                            && replaced.stream().anyMatch(inner -> inner.isUnder(key))
                            && (!later.containsKey(name) || isObject(later.get(name)))
                    ? merge(key, membersOf(value), replaced, membersOf(later.get(name)))
                    : textOf(later.getOrDefault(name, value));
            if (json != null) {
                members.put(name, json);
            }
        });
        later.forEach((name, value) -> members.computeIfAbsent(name, unused -> textOf(value)));
        JsonOutput json = new JsonOutput().put('{');
        members.forEach((name, value) -> json.key(name).raw(value));
        return members.isEmpty() ? null : json.put('}').toString();
    }

    private static String textOf(JsonValue value) {
        JsonOutput json = new JsonOutput();
        value.writeTo(json);
        return json.toString();
    }

    private static boolean isObject(@Nullable JsonValue value) {
        return value instanceof JsonContainer container && container.isObject();
    }

    private static @Nullable JsonValue valueOf(String text, RowParser parser) {
        RowParser value = JsonInString.open(text, parser);
        return value == null ? null : value.value();
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        return rows.recover(error);
    }

    @Override
    public void close() throws SQLException {
        rows.close();
    }
}
