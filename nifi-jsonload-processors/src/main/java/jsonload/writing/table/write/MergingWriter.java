package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            if (!row.deletes() && plan.hasPlainKey(row)) {
                @Nullable String[] stored = statements.readStored(row, new int[] {plan.merged});
                if (stored != null && stored[0] != null) {
                    row.slots()[plan.merged] = merge(
                            stored[0], row.replacedKeys(), row.slots()[plan.merged] instanceof String own ? own : "{}");
                }
            }
        }
        return rows.write(part);
    }

    private static Object merge(String stored, Set<String> replaced, String later) {
        try (RowParser parser = Syntax.STRICT.newParser()) {
            Map<String, JsonValue> members = membersOf(stored, parser);
            members.keySet().removeAll(replaced);
            members.putAll(membersOf(later, parser));
            JsonOutput json = new JsonOutput().put('{');
            members.forEach((key, value) -> value.writeTo(json.key(key)));
            return members.isEmpty() ? Slots.NULL : json.put('}').toString();
        }
    }

    /** What somebody has stored there that is no object has no members. */
    private static Map<String, JsonValue> membersOf(String text, RowParser parser) {
        RowParser value = JsonInString.open(text, parser);
        return value != null && value.value() instanceof JsonContainer object && object.isObject()
                ? object.members()
                : new LinkedHashMap<>();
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
