package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.model.source.Change;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Keys of one table, in a temporary table of their own, so that any number of them takes no memory here. */
final class KeySet implements AutoCloseable {
    private static final String ALIAS = OwnTable.PREFIX + "keys";

    private final Database database;
    private final WritePlan source;
    private final WritePlan plan;
    private final RowWriter writer;

    KeySet(Database database, WritePlan source) throws SQLException {
        this.database = database;
        this.source = source;
        List<TableColumn> columns = IntStream.of(source.key)
                .mapToObj(source.table.columns()::get)
                .map(column -> new TableColumn(column.name(), column.stored(), column.sqlType(), true, null, Set.of()))
                .toList();
        TableName name = database.transaction().makeKeyTable(source.table, source.table.namesOf(source.key));
        this.plan = WritePlan.plain(
                new Table(name, columns, List.of(), Constraints.NONE, Set.of(Table.Trait.OWN)), List.of());
        this.writer = new BulkWriter(database, plan, new StatementWriter(database, plan));
    }

    /** A row that has only the key of another, as this takes it. */
    static PendingRow keyOf(@Nullable Object[] slots, int[] key, RowText text) {
        return new PendingRow(IntStream.of(key).mapToObj(i -> slots[i]).toArray(), Change.ROW, text, 0, null, Set.of());
    }

    /** Fails if it has one of them already. */
    void addNew(List<PendingRow> keys) throws SQLException {
        try {
            writer.writeAll(keys);
        } catch (SQLException e) {
            writer.recover(e);
            throw e;
        }
    }

    /** Leaves out those that it has already, and those that the database cannot read, since no stored row has such a key. */
    void addAny(List<PendingRow> keys) throws SQLException {
        BatchWriter.Listener ignoring = new BatchWriter.Listener() {
            @Override
            public void written(List<PendingRow> rows, BitSet skipped, long children) {}

            @Override
            public void refused(PendingRow row, @Nullable String place, SQLException error) {}
        };
        try (BatchWriter each = new BatchWriter(database, plan, null, ignoring)) {
            each.write(keys);
        }
    }

    /** Adds the key of each stored row, unless that has a null in it. */
    void addStored() throws SQLException {
        Dialect dialect = database.dialect();
        List<String> names = plan.table.names();
        database.sql()
                .execute(dialect.insert(plan.table, names) + "SELECT " + dialect.each(names, "%s", ", ") + " FROM "
                        + dialect.quote(source.table.name()) + " WHERE "
                        + dialect.each(names, "%s IS NOT NULL", " AND "));
        database.transaction().keep();
    }

    /** The condition that it has the key of a row of the source. With {@code takesNull}, null equals null. */
    String condition(boolean takesNull) {
        Dialect dialect = database.dialect();
        String equal = plan.table.names().stream()
                .map(name -> (takesNull
                                ? "(%1$s.%3$s = %2$s.%3$s OR (%1$s.%3$s IS NULL AND %2$s.%3$s IS NULL))"
                                : "%1$s.%3$s = %2$s.%3$s")
                        .formatted(dialect.quote(source.table.name()), ALIAS, dialect.quote(name)))
                .collect(Collectors.joining(" AND "));
        return "EXISTS (SELECT 1 FROM " + dialect.quote(plan.table.name()) + " " + ALIAS + " WHERE " + equal + ")";
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }
}
