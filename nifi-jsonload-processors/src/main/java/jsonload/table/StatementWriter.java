package jsonload.table;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.database.Database;
import jsonload.database.TableColumn;

/** Inserts, upserts and deletes rows by SQL statements, in their order. Any error leaves the caller to undo them all. */
final class StatementWriter implements AutoCloseable {
    /** Below every database's limit on the parameters of a statement. */
    private static final int MAX_PARAMETERS = 30_000;

    /** Of the rows' text in one statement, well below MySQL's smallest usual packet. */
    private static final int MAX_BYTES = 256 * 1024;

    private final Database database;
    private final TablePlan plan;
    private final List<TableColumn> columns;
    private final int[] key;
    private final Statements statements;

    StatementWriter(Database database, TablePlan plan) {
        this.database = database;
        this.plan = plan;
        this.columns = plan.table.columns();
        this.key = plan.key.stream().mapToInt(Integer::intValue).toArray();
        this.statements = new Statements(database.sql().connection());
    }

    void write(List<PendingRow> rows) throws SQLException {
        try {
            for (int from = 0, to; from < rows.size(); from = to) {
                to = from + 1;
                while (to < rows.size() && plan.areAlike(rows.get(from), rows.get(to))) {
                    to++;
                }
                writeAlike(rows.subList(from, to), rows.size() == 1);
            }
        } catch (SQLException e) {
            statements.discardLast();
            throw e;
        }
    }

    private void writeAlike(List<PendingRow> rows, boolean alone) throws SQLException {
        if (rows.getFirst().deletes()) {
            PreparedStatement delete =
                    statements.get("DELETE FROM " + database.dialect().quote(plan.table.name()) + whereKey());
            for (PendingRow row : rows) {
                bind(delete, 1, key, row).addBatch();
            }
            delete.executeBatch();
            return;
        }
        int[] present = presentIn(rows, columns.size());
        String onConflict = plan.onConflict(rows.getFirst(), database);
        // A CHECK can refuse the row that a partial upsert would insert, so the last word on such a row is an UPDATE's.
        boolean partial = plan.write == TableOptions.Write.UPSERT && present.length < columns.size();
        if (plan.suitsInsert(rows.getFirst()) && !(partial && alone)) {
            insert(rows, present, onConflict);
            return;
        }
        int[] updated = plan.updatedBy(rows.getFirst());
        for (PendingRow row : rows) {
            if (!update(row, updated)) {
                insert(List.of(row), present, onConflict);
            }
        }
    }

    /** The columns for which any row has a value, null included. At least one, since a statement needs that. */
    private static int[] presentIn(List<PendingRow> rows, int columnCount) {
        int[] present =
                IntStream.range(0, columnCount).filter(i -> anyHas(rows, i)).toArray();
        return present.length > 0 ? present : new int[] {0};
    }

    private static boolean anyHas(List<PendingRow> rows, int column) {
        for (PendingRow row : rows) {
            if (row.slots()[column] != null) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether the table has a row with the key. */
    private boolean update(PendingRow row, int[] updated) throws SQLException {
        if (IntStream.of(key).anyMatch(i -> row.slots()[i] == null)) {
            return false;
        } else if (updated.length > 0) {
            StringJoiner sql = new StringJoiner(", ", database.dialect().update(plan.table), whereKey());
            for (int i : updated) {
                sql.add(database.dialect().quote(columns.get(i).name()) + " = " + placeholder(row, i));
            }
            int[] bound =
                    IntStream.concat(IntStream.of(updated), IntStream.of(key)).toArray();
            if (bind(statements.get(sql.toString()), 1, bound, row).executeUpdate() > 0) {
                return true;
            }
        }
        // A MySQL connection may be set to count only the rows that an UPDATE changes.
        try (ResultSet found = bind(
                        statements.get("SELECT 1 FROM " + database.dialect().quote(plan.table.name()) + whereKey()),
                        1,
                        key,
                        row)
                .executeQuery()) {
            return found.next();
        }
    }

    private void insert(List<PendingRow> rows, int[] present, String onConflict) throws SQLException {
        String head = database.dialect().insert(plan.table, plan.names(present)) + "VALUES ";
        String plain = "(" + "?, ".repeat(present.length - 1) + "?)";
        int most = Math.clamp(
                MAX_PARAMETERS / present.length, 1, database.dialect().rowsPerStatement(!onConflict.isEmpty()));
        Map<Integer, String> byCount = new HashMap<>();
        PreparedStatement batched = null;
        for (int from = 0, count; from < rows.size(); from += count) {
            count = countFor(rows.subList(from, Math.min(from + most, rows.size())), !onConflict.isEmpty());
            List<PendingRow> part = rows.subList(from, from + count);
            String sql = takeDefaults(part, present)
                    ? part.stream()
                            .map(row -> valuesOf(row, present))
                            .collect(Collectors.joining(", ", head, onConflict))
                    : byCount.computeIfAbsent(
                            count, size -> head + String.join(", ", Collections.nCopies(size, plain)) + onConflict);
            PreparedStatement statement = statements.get(sql);
            if (batched != null && batched != statement) {
                batched.executeBatch();
                batched = null;
            }
            int parameter = 1;
            for (PendingRow row : part) {
                parameter = bindCounting(statement, parameter, present, row);
            }
            if (most == 1 && rows.size() > 1) {
                statement.addBatch();
                batched = statement;
            } else {
                statement.executeUpdate();
            }
        }
        if (batched != null) {
            batched.executeBatch();
        }
    }

    /** How many of these rows go in one statement: a power of two, so that few statements are prepared. */
    private int countFor(List<PendingRow> rows, boolean upserts) {

        Set<Object> keys = new HashSet<>();
        int count = 0;
        for (long bytes = 0; count < rows.size(); count++) {
            bytes += rows.get(count).text().length();
            if ((upserts && !keys.add(plan.keyOf(rows.get(count)))) || (bytes > MAX_BYTES && count > 0)) {
                break;
            }
        }
        return Integer.highestOneBit(count);
    }

    private boolean takeDefaults(List<PendingRow> rows, int[] present) {
        for (int i : present) {
            for (int row = 0; columns.get(i).hasDefault() && row < rows.size(); row++) {
                if (rows.get(row).slots()[i] == null) {
                    return true;
                }
            }
        }
        return false;
    }

    private String valuesOf(PendingRow row, int[] present) {
        return IntStream.of(present).mapToObj(i -> placeholder(row, i)).collect(Collectors.joining(", ", "(", ")"));
    }

    private String placeholder(PendingRow row, int column) {
        return takesDefault(row, column) ? database.dialect().defaultOf(columns.get(column)) : "?";
    }

    private boolean takesDefault(PendingRow row, int column) {
        return row.slots()[column] == null && columns.get(column).hasDefault();
    }

    private PreparedStatement bind(PreparedStatement statement, int first, int[] indexes, PendingRow row)
            throws SQLException {
        bindCounting(statement, first, indexes, row);
        return statement;
    }

    /** Returns the index of the next parameter. */
    private int bindCounting(PreparedStatement statement, int first, int[] indexes, PendingRow row)
            throws SQLException {
        int parameter = first;
        for (int i : indexes) {
            if (!takesDefault(row, i)) {
                database.binder().bind(statement, parameter++, row.slots()[i]);
            }
        }
        return parameter;
    }

    private String whereKey() throws SQLException {
        return " WHERE " + database.dialect().each(plan.names(key), "%s = ?", " AND ");
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
