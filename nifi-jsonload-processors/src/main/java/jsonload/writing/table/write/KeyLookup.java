package jsonload.writing.table.write;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.ExprType;
import jsonload.writing.database.Database;
import jsonload.writing.database.Statements;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Reads some columns of the stored rows that have the keys of many others. The database compares the keys. */
final class KeyLookup implements AutoCloseable {
    /** A power of two, so that few statements are prepared. */
    private static final int KEYS_PER_UNION = 64;

    /** For fewer keys, planning a query for their arrays costs more than it saves. */
    private static final int MIN_FOR_ARRAYS = 16;

    private final Database database;
    private final Table table;
    private final int[] key;
    private final int[] columns;
    private final RowSql text;
    private final Statements statements;
    private final @Nullable String byArrays;

    KeyLookup(Database database, Table table, int[] key, int... columns) {
        this.database = database;
        this.table = table;
        this.key = key;
        this.columns = columns;
        this.text = new RowSql(database, table);
        this.statements = new Statements(database.sql());
        this.byArrays = IntStream.of(key).anyMatch(i -> table.columns().get(i).type() instanceof ColumnType.ArrayOf)
                ? null
                : database.dialect().lookUpByArrays(table, key, table.namesOf(columns));
    }

    /**
     * For each row, the values of the stored one, or null where there is none. A value is a Number, else its text, or null.
     * The clause is {@link Dialect#readingLatest} or empty.
     */
    List<@Nullable Object @Nullable []> find(List<PendingRow> rows, String locking) throws SQLException {
        List<@Nullable Object @Nullable []> found = new ArrayList<>(Collections.nCopies(rows.size(), null));
        if (byArrays != null && rows.size() >= MIN_FOR_ARRAYS && rows.stream().allMatch(row -> row.hasAll(key))) {
            findByArrays(byArrays, rows, found);
            return found;
        }
        for (int from = 0, count; from < rows.size(); from += count) {
            count = Integer.highestOneBit(Math.min(rows.size() - from, KEYS_PER_UNION));
            findByUnion(rows.subList(from, from + count), locking, found.subList(from, from + count));
        }
        return found;
    }

    private void findByArrays(String query, List<PendingRow> rows, List<@Nullable Object @Nullable []> found)
            throws SQLException {
        PreparedStatement statement = statements.get(query);
        // A plan that was made while the table was small would read all of it for every batch.
        database.binder().planAnew(statement);
        for (int i = 0; i < key.length; i++) {
            int column = key[i];
            database.binder()
                    .bind(
                            statement,
                            i + 1,
                            rows.stream().map(row -> row.slots()[column]).toArray());
        }
        read(statement, found);
    }

    private void findByUnion(List<PendingRow> rows, String locking, List<@Nullable Object @Nullable []> found)
            throws SQLException {
        String source = (columns.length == 0 ? "" : ", ") + database.dialect().readable(table, columns) + " FROM "
                + database.dialect().quote(table.name());
        String plain = null;
        List<String> queries = new ArrayList<>();
        for (PendingRow row : rows) {
            String where = plain != null && row.hasAll(key) ? plain : text.where(row, key);
            plain = row.hasAll(key) ? where : plain;
            queries.add("SELECT " + queries.size() + source + where + locking);
        }
        PreparedStatement statement = statements.get(database.dialect().union(queries));
        int parameter = 1;
        for (PendingRow row : rows) {
            parameter = text.bindWhere(statement, parameter, row, key);
        }
        read(statement, found);
    }

    private void read(PreparedStatement query, List<@Nullable Object @Nullable []> found) throws SQLException {
        try (ResultSet row = database.sql().run(query::cancel, query::executeQuery)) {
            while (row.next()) {
                @Nullable Object[] values = new Object[columns.length];
                for (int i = 0; i < values.length; i++) {
                    // The text of a number may have fewer digits than the number.
                    boolean isNumber =
                            ExprType.of(table.columns().get(columns[i]).type()) == ExprType.NUMBER;
                    values[i] =
                            isNumber && row.getObject(i + 2) instanceof Number number ? number : row.getString(i + 2);
                }
                found.set(row.getInt(1), values);
            }
        } catch (SQLException e) {
            // After an error, drivers differ in what state they leave a statement in.
            statements.close();
            throw e;
        }
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
