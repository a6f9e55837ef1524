package jsonload.table;

import java.io.Serial;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import jsonload.database.Database;
import jsonload.fault.Fault;
import jsonload.load.Limits;
import jsonload.load.Reject;
import jsonload.load.RowAccounting;
import jsonload.load.RowCounts;
import jsonload.load.RowSink;
import jsonload.plan.AcceptedRow;
import jsonload.plan.Gaps;
import jsonload.rows.RowText;
import jsonload.value.RawValues;
import org.jspecify.annotations.Nullable;

/** The sink that writes rows to a table in batches. It hands on all bad rows, the database's among them, in the order of the input. */
final class TableSink implements RowSink, AutoCloseable {
    private static final int BATCH_ROWS = 65_536;

    /** Counts the rows' text and slots, and the text between them, since a row holds on to the array that it lies in. */
    private static final int BATCH_BYTES = 8 << 20;

    private static final int SEND_AHEAD_ROWS = 128;

    /** Stops a pass at the first value for which the table has no column yet. */
    static final class ColumnNeeded extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        ColumnNeeded() {
            super(null, null, false, false);
        }
    }

    private record BadRow(Reject reject, RowText text) {}

    private final Database database;
    private final TablePlan plan;
    private final RowAccounting accounting;
    private final BatchWriter writer;
    private final BiConsumer<Reject, RowText> onReject;
    private final List<BadRow> bad = new ArrayList<>();
    private final List<PendingRow> rows = new ArrayList<>();
    private long bytes;
    private long endOfLastRow = -1;
    private boolean writing;
    private boolean onlyDeletes = true;
    private boolean anyBatchWritten;

    TableSink(
            Database database, TablePlan plan, RowCounts counts, Limits limits, BiConsumer<Reject, RowText> onReject) {
        this.database = database;
        this.plan = plan;
        this.accounting = new RowAccounting(counts, limits, this::hold);
        this.writer = new BatchWriter(database, plan, this::refuse);
        this.onReject = onReject;
    }

    RowAccounting accounting() {
        return accounting;
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        if (plan.needsColumnFor(row)) {
            throw new ColumnNeeded();
        }
        RowText text = row.keep();
        String tooLong = database.dialect().tooLong(text.bytes(), text.from(), text.to());
        if (tooLong != null) {
            return new Fault(Fault.Kind.DATABASE, tooLong);
        }
        makeRoom(text);
        onlyDeletes &= plan.deletes(row);
        rows.add(new PendingRow(row.slots(), text, plan.deletes(row), row.nulled()));
        return null;
    }

    private void hold(Reject reject, RowText text) {
        if (!writing) {
            makeRoom(text);
        }
        bad.add(new BadRow(reject, text));
    }

    private void refuse(PendingRow row, String message) {
        accounting.counts().uncountLoaded(row.nulled());
        accounting.reject(row.text(), new Fault(Fault.Kind.DATABASE, "the database refuses the row: " + message));
    }

    private void makeRoom(RowText next) {
        try {
            if (rows.size() + bad.size() >= BATCH_ROWS || bytes >= BATCH_BYTES) {
                writeBatch();
            } else if (rows.size() % SEND_AHEAD_ROWS == SEND_AHEAD_ROWS - 1) {
                writer.sendAhead(rows);
            }
        } catch (SQLException e) {
            throw database.failure(e);
        }
        long gap = endOfLastRow < 0 ? 0 : Math.clamp(next.offset() - endOfLastRow, 0, next.bytes().length);
        bytes += gap + next.length() + plan.rows.columns().size();
        endOfLastRow = next.offset() + next.length();
    }

    private void writeBatch() throws SQLException {
        writing = true;
        writer.write(rows);
        writing = false;
        anyBatchWritten = true;
        bad.sort(Comparator.comparingLong(each -> each.reject.row()));
        bad.forEach(each -> onReject.accept(each.reject, each.text));
        bad.clear();
        rows.clear();
        bytes = 0;
    }

    /**
     * Writes what is left, and holds the final counts against the limits. Tells whether the transaction has anything to keep,
     * which it is taken to have when it held something {@code before} the rows.
     */
    boolean finish(boolean before) throws SQLException {
        boolean sound = true;
        if (!before && !anyBatchWritten && rows.size() == 1 && bad.isEmpty()) {
            writing = true;
            sound = writer.writeOnly(rows.removeFirst());
        }
        writeBatch();
        accounting.limits().checkAtEnd(accounting.counts());
        return sound;
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }

    /** Deletes need only their key, so nothing is amiss when they lack the other columns. */
    Gaps worthTelling(Gaps gaps) {
        return onlyDeletes && !plan.key.isEmpty() ? new Gaps(List.of(), gaps.ignoredKeys()) : gaps;
    }
}
