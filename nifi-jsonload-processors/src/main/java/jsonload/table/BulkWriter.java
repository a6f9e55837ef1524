package jsonload.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jsonload.database.BulkInsert;
import jsonload.database.Database;
import org.jspecify.annotations.Nullable;

/** Feeds rows to a bulk insert for as long as they can share one. It has no word for a default, so all take one or none does. */
final class BulkWriter {
    /** Fewer rows go faster by statements, which take fewer round trips. */
    private static final int MIN_INSERTS = 4;

    private static final int MIN_UPSERTS = 100;

    private final Database database;
    private final TablePlan plan;
    private final boolean upserts;

    /** The indexes of the columns that have a default. */
    private final int[] defaulted;

    private final Set<Object> keys = new HashSet<>();
    private @Nullable BulkInsert insert;
    private boolean lookedFor;
    private @Nullable PendingRow first;
    private int count;
    private @Nullable SQLException error;

    BulkWriter(Database database, TablePlan plan) {
        this.database = database;
        this.plan = plan;
        this.upserts = plan.write != TableOptions.Write.INSERT;
        this.defaulted = IntStream.range(0, plan.table.columns().size())
                .filter(i -> plan.table.columns().get(i).hasDefault())
                .toArray();
    }

    /** How many rows have been sent since the last {@link #finish}. */
    int count() {
        return count;
    }

    /** Whether enough of the first of these rows could start a bulk insert. */
    boolean couldStart(List<PendingRow> rows) throws SQLException {
        int least = upserts ? MIN_UPSERTS : MIN_INSERTS;
        if (rows.size() < least || !plan.suitsInsert(rows.getFirst()) || columnsOf(rows.getFirst()).length == 0) {
            return false;
        } else if (!lookedFor) {
            insert = database.transaction().bulkInsert(plan.table, upserts);
            lookedFor = true;
        }
        Set<Object> seen = new HashSet<>();
        // Where the rows keep changing their columns, statements are faster than many short inserts.
        return insert != null && rows.stream().limit(MIN_UPSERTS).allMatch(row -> fits(row, rows.getFirst(), seen));
    }

    private boolean fits(PendingRow row, PendingRow model, Set<Object> seen) {
        for (int i : defaulted) {
            if ((row.slots()[i] == null) != (model.slots()[i] == null)) {
                return false;
            }
        }
        return !upserts || (plan.areAlike(model, row) && seen.add(plan.keyOf(row)));
    }

    private int[] columnsOf(PendingRow row) {
        return IntStream.range(0, plan.table.columns().size())
                .filter(i ->
                        row.slots()[i] != null || !plan.table.columns().get(i).hasDefault())
                .toArray();
    }

    /** Sends rows up to the first that does not fit. An error is kept for {@link #finish}, which is where the database reports most. */
    void send(List<PendingRow> rows) {
        try {
            for (int i = 0; i < rows.size() && error == null; i++) {
                PendingRow row = rows.get(i);
                PendingRow model = first == null ? row : first;
                if (!fits(row, model, keys)) {
                    return;
                } else if (count++ == 0) {
                    first = row;
                    requireNonNull(insert).start(columnsOf(row), plan.onConflict(row, database));
                }
                requireNonNull(insert).add(row.slots());
            }
        } catch (SQLException e) {
            error = e;
        }
    }

    void finish() throws SQLException {
        SQLException early = error;
        error = null;
        first = null;
        count = 0;
        keys.clear();
        if (early != null) {
            throw early;
        }
        requireNonNull(insert).finish();
    }

    int refusedRow(SQLException refusal) {
        return insert == null ? -1 : insert.refusedRow(refusal);
    }

    void cancel() throws SQLException {
        if (insert != null) {
            insert.cancel();
        }
    }
}
