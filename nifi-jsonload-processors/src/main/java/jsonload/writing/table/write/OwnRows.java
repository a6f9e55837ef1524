package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import jsonload.model.value.Slots;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Reads and writes many rows of one of the bundle's own tables. Each row is given as its values, and those of the key come first. */
public final class OwnRows {
    private final Database database;
    private final Table table;
    private final int keySize;

    public OwnRows(Database database, TableName name, List<NewColumn> columns, List<String> key) {
        this.database = database;
        this.table = database.dialect().describeOwn(name, columns, key);
        this.keySize = key.size();
    }

    public void insert(List<@Nullable Object[]> rows) throws SQLException {
        WritePlan plan = WritePlan.plain(table, List.of());
        write(new BulkWriter(database, plan, new StatementWriter(database, plan)), pending(rows, false));
    }

    public void upsert(List<@Nullable Object[]> rows) throws SQLException {
        write(keyedWriter(), pending(rows, false));
    }

    public void delete(List<@Nullable Object[]> keys) throws SQLException {
        write(keyedWriter(), pending(keys, true));
    }

    /** See {@link KeyLookup#find}. */
    public List<@Nullable Object @Nullable []> find(List<@Nullable Object[]> keys, List<String> columns, String locking)
            throws SQLException {
        int[] indexes = columns.stream().mapToInt(table.names()::indexOf).toArray();
        try (KeyLookup lookup =
                new KeyLookup(database, table, IntStream.range(0, keySize).toArray(), indexes)) {
            return lookup.find(pending(keys, false), locking);
        }
    }

    private RowWriter keyedWriter() {
        return new StatementWriter(
                database,
                WritePlan.plain(table, IntStream.range(0, keySize).boxed().toList()));
    }

    private static List<PendingRow> pending(List<@Nullable Object[]> rows, boolean deletes) {
        List<PendingRow> pending = new ArrayList<>(rows.size());
        for (@Nullable Object[] values : rows) {
            Object[] slots = new Object[values.length];
            Arrays.setAll(slots, i -> Objects.requireNonNullElse(values[i], Slots.NULL));
            pending.add(PendingRow.own(slots, deletes));
        }
        return pending;
    }

    private static void write(RowWriter writer, List<PendingRow> rows) throws SQLException {
        try (writer) {
            writer.writeAll(rows);
        }
    }
}
