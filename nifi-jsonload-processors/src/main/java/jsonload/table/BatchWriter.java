package jsonload.table;

import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import jsonload.database.Database;
import jsonload.database.DatabaseFailure;
import jsonload.database.SqlErrors;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches so that a row which the database refuses costs only itself. After an error it goes back to its mark and
 * writes the rows in smaller parts, whose size follows the distance between errors, so that time stays linear.
 */
final class BatchWriter implements AutoCloseable {
    /** Statements take at most this many rows under one mark, before a bulk insert is tried again. */
    private static final int STATEMENT_ROWS = 1024;

    private static final int UNLIMITED = Integer.MAX_VALUE / 2;

    private final Database database;
    private final StatementWriter statements;
    private final BulkWriter bulk;
    private final BiConsumer<PendingRow, String> onRefused;
    private boolean markIsCurrent;
    private int partSize = UNLIMITED;
    private long refusals;

    BatchWriter(Database database, TablePlan plan, BiConsumer<PendingRow, String> onRefused) {
        this.database = database;
        this.statements = new StatementWriter(database, plan);
        this.bulk = new BulkWriter(database, plan);
        this.onRefused = onRefused;
    }

    /** Lets the database start on a batch that is still growing. Nothing else may use the connection until it is written. */
    void sendAhead(List<PendingRow> batch) throws SQLException {
        List<PendingRow> unsent = batch.subList(bulk.count(), Math.min(batch.size(), partSize));
        if (bulk.count() > 0 || bulk.couldStart(unsent)) {
            mark();
            bulk.send(unsent);
        }
    }

    void write(List<PendingRow> batch) throws SQLException {
        writeParts(batch);
        // Other statements may follow, which an undo must not take back.
        markIsCurrent = false;
    }

    /** Writes the only row of an input, which needs no mark. Tells whether the transaction is still sound. */
    boolean writeOnly(PendingRow row) throws SQLException {
        try {
            statements.write(List.of(row));
            return true;
        } catch (SQLException e) {
            requireRowFault(e);
            onRefused.accept(row, database.errors().messageOf(e));
            return false;
        }
    }

    private void writeParts(List<PendingRow> rows) throws SQLException {
        for (int from = 0; from < rows.size(); ) {
            List<PendingRow> part = rows.subList(from, Math.min(rows.size(), from + partSize));
            sendAhead(part);
            part = part.subList(0, bulk.count() > 0 ? bulk.count() : Math.min(part.size(), STATEMENT_ROWS));
            SQLException error = attempt(part);
            if (error != null) {
                from += recover(part, error);
                continue;
            }
            from += part.size();
            partSize = Math.clamp(2L * part.size(), partSize, UNLIMITED);
        }
    }

    /** Null when the database took all the rows. After an error of a row, it has none of them. */
    private @Nullable SQLException attempt(List<PendingRow> rows) throws SQLException {
        mark();
        try {
            if (bulk.count() > 0) {
                bulk.finish();
            } else {
                statements.write(rows);
            }
            markIsCurrent = false;
            return null;
        } catch (SQLException e) {
            requireRowFault(e);
            bulk.cancel();
            if (!database.transaction().undo()) {
                throw new DatabaseFailure(
                        "This database has no savepoints, so a row that it refuses fails the load. It says: "
                                + database.errors().messageOf(e),
                        false);
            }
            return e;
        }
    }

    private void requireRowFault(SQLException error) throws SQLException {
        if (database.errors().causeOf(error) != SqlErrors.Cause.ROW) {
            throw error;
        }
    }

    /** Deals with rows that failed together. Returns how many of them are settled. */
    private int recover(List<PendingRow> rows, SQLException error) throws SQLException {
        int named = rows.size() == 1 ? 0 : bulk.refusedRow(error);
        if (named < 0 || named >= rows.size()) {
            partSize = rows.size() / 2;
            return 0;
        }
        long before = refusals;
        int size = rows.size() == 1 ? 1 : Math.max(Math.min(partSize, 8 * named) / 2 + named, 1);
        writeParts(rows.subList(0, named));
        partSize = size;
        if (refusals > before) {
            // The row may have clashed with an earlier one that has now been refused itself.
            return named;
        }
        refusals++;
        onRefused.accept(rows.get(named), database.errors().messageOf(error));
        return named + 1;
    }

    private void mark() throws SQLException {
        if (!markIsCurrent) {
            database.transaction().mark();
            markIsCurrent = true;
        }
    }

    @Override
    public void close() throws SQLException {
        try (statements) {
            bulk.cancel();
        }
    }
}
