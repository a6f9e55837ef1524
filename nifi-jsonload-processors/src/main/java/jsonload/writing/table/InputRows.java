package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Database;
import jsonload.writing.database.UncheckedSqlException;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.write.BatchMemory;
import jsonload.writing.table.write.PendingRow;
import jsonload.writing.table.write.RowRefusal;
import jsonload.writing.table.write.WaitingRows;
import org.jspecify.annotations.Nullable;

/** The account of one input's rows in one attempt. It hands on all bad rows, the database's among them, in the order of the input. */
final class InputRows {
    /** How many times Max Row Size the rows that wait may take, with the bad rows behind them. */
    private static final int WAITING_ROW_SIZES = 3;

    private record BadRow(Reject reject, RowText text) {}

    final TableInput input;
    final RowAccounting accounting;
    private final Database database;
    private final PendingWrites writes;

    /** An input that shares its transaction is held whole, so that it can fail without the others. */
    private final boolean isAlone;

    private final List<BadRow> bad = new ArrayList<>(0);
    private final Map<TableWriter, WaitingRows> waiting = new LinkedHashMap<>(0);
    private final List<BadRow> behindWaiting = new ArrayList<>(0);
    private final BatchMemory waitingMemory = new BatchMemory();
    private BiConsumer<Reject, RowText> onReject;
    private long unsettled;
    private boolean hasWritten;
    private boolean hasEnded;
    private @Nullable LoadFailure failure;

    InputRows(Database database, PendingWrites writes, TableInput input, boolean isAlone) {
        this.database = database;
        this.writes = writes;
        this.input = input;
        this.isAlone = isAlone;
        this.onReject = input.rejects();
        this.accounting = new RowAccounting(input.rejects().restart(), input.limits(), this::hold);
    }

    RowCounts counts() {
        return accounting.counts();
    }

    /** The good rows of which the database has not yet said whether it takes them. */
    long unsettled() {
        return unsettled;
    }

    /** Whether the transaction may hold anything of this input. */
    boolean hasWritten() {
        return hasWritten;
    }

    @Nullable
    LoadFailure failure() {
        return failure;
    }

    /** Records the input's first failure and ignores later ones. An input that has the transaction to itself throws instead. */
    void fail(LoadFailure cause) {
        if (isAlone) {
            throw cause;
        }
        failure = failure == null ? cause : failure;
    }

    void addRejectListener(BiConsumer<Reject, RowText> listener) {
        onReject = onReject.andThen(listener);
    }

    TableWriter writerFor(TablePlan plan) throws SQLException {
        TableWriter table = writes.writerFor(plan);
        if (plan.letsRowsWait()) {
            waiting.computeIfAbsent(table, unused -> new WaitingRows(plan.writing));
        }
        return table;
    }

    void add(TableWriter table, PendingRow row) {
        writes.add(table, this, row);
        unsettled++;
        writeIfDue();
    }

    private void hold(Reject reject, RowText text) {
        bad.add(new BadRow(reject, text));
        writes.hold(text);
        if (!hasEnded && !writes.isWriting()) {
            writeIfDue();
        }
    }

    private void writeIfDue() {
        try {
            if (writes.isFull()) {
                requireOwnTransaction();
                write();
            } else if (isAlone) {
                writes.sendAhead();
            }
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    void requireOwnTransaction() {
        if (!isAlone) {
            throw new Interruption(Attempt.NeedsFewer.OWN_TRANSACTION);
        }
    }

    private void write() throws SQLException {
        writes.write();
        if (isAlone) {
            for (TableWriter table : waiting.keySet()) {
                if (table.replacement != null) {
                    table.replacement.writeKept();
                }
            }
            handOnBadRows();
            writes.release();
        }
    }

    void written(PendingRow row, boolean isSkipped) {
        unsettled--;
        hasWritten = true;
        if (isSkipped) {
            counts().countSkipped();
        } else {
            counts().countLoaded(row.nulled());
        }
    }

    void countChildren(long stored) {
        if (stored > 0) {
            counts().countChildren(stored);
        }
    }

    void refused(TableWriter table, PendingRow row, @Nullable String place, SQLException error) {
        String message = place == null && error instanceof RowRefusal
                ? database.errors().messageOf(error)
                : "the database refuses " + (place == null ? "the row" : Fault.quote(place)) + ": "
                        + database.errors().messageOf(error);
        WaitingRows own = waiting.get(table);
        if (own != null && maySucceedLater(table, own, row, place, error)) {
            waitingMemory.add(own.add(row, message), table.plan.width);
        } else {
            reject(row, message);
        }
    }

    /** A parent may come later, and in a replace the stored row that is in the way may leave or change. */
    private boolean maySucceedLater(
            TableWriter table, WaitingRows own, PendingRow row, @Nullable String place, SQLException error) {
        return (place == null && own.mayWait(row) && database.errors().isMissingParent(error))
                || (table.replacement != null
                        && table.replacement.keepsOldRows()
                        && database.errors().isClash(error));
    }

    private void reject(PendingRow row, String message) {
        unsettled--;
        try {
            if (failure == null) {
                accounting.reject(row.text(), new Fault(Fault.Kind.DATABASE, message));
            }
        } catch (LoadFailure e) {
            fail(e);
        }
    }

    int countWaiting(TableWriter table) {
        return requireNonNull(waiting.get(table)).size();
    }

    private int countWaiting() {
        return waiting.values().stream().mapToInt(WaitingRows::size).sum();
    }

    /** A row that waits may yet be bad, so the bad rows after it wait too. */
    void handOnBadRows() {
        if (waiting.isEmpty() || countWaiting() == 0) {
            bad.addAll(behindWaiting);
            behindWaiting.clear();
            bad.sort(Comparator.comparingLong(each -> each.reject.row()));
            bad.forEach(each -> onReject.accept(each.reject, each.text));
        } else {
            for (BadRow each : bad) {
                behindWaiting.add(new BadRow(each.reject, each.text.withText(each.text.raw())));
                waitingMemory.add(behindWaiting.getLast().text);
            }
        }
        bad.clear();
        if (waitingMemory.bytes()
                > WAITING_ROW_SIZES * input.content().format().layout().memoryUnit()) {
            throw new LoadFailure(
                    "More rows wait for a parent in their own table, or for a unique value that another row holds, than fit in memory. Put parents before their children, or raise Max Row Size");
        }
    }

    /** Called after the last row, to write all that are pending. Those that wait for a retry go on waiting. */
    void writeLastRows() throws SQLException {
        hasEnded = true;
        write();
    }

    /** Called after the last row. In a shared transaction the rows stay pending, to be written with those of later inputs, unless some may need a retry. */
    void end() throws SQLException {
        if (!isAlone && waiting.isEmpty()) {
            hasEnded = true;
            writes.sendAhead();
            return;
        }
        writeLastRows();
        retryWaitingRows(Integer.MAX_VALUE);
        rejectWaitingRows();
    }

    void rejectWaitingRows() {
        for (WaitingRows rows : waiting.values()) {
            rows.takeParentsFirst().forEach(each -> reject(each.row(), each.message()));
        }
    }

    /** Retries the waiting rows. It stops after a round that stores none of them, since further rounds would not either. */
    void retryWaitingRows(int mostRounds) throws SQLException {
        for (int round = 0, before = Integer.MAX_VALUE;
                round < mostRounds && countWaiting() > 0 && countWaiting() < before;
                round++) {
            before = countWaiting();
            for (Map.Entry<TableWriter, WaitingRows> each : waiting.entrySet()) {
                each.getValue().takeForRetry(round).forEach(row -> writes.add(each.getKey(), this, row));
            }
            waitingMemory.clear();
            write();
        }
    }
}
