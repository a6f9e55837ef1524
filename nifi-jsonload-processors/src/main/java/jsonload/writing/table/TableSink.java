package jsonload.writing.table;

import java.io.Serial;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import jsonload.model.value.RawValues;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.load.RowSink;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Database;
import jsonload.writing.database.TableName;
import jsonload.writing.database.UncheckedSqlException;
import jsonload.writing.table.write.BatchMemory;
import jsonload.writing.table.write.BatchWriter;
import jsonload.writing.table.write.Children;
import jsonload.writing.table.write.PendingRow;
import jsonload.writing.table.write.WaitingRows;
import org.jspecify.annotations.Nullable;

/** The sink that writes rows to a table in batches. It hands on all bad rows, the database's among them, in the order of the input. */
final class TableSink implements RowSink, BatchWriter.Listener, AutoCloseable {
    private static final int BATCH_ROWS = 65_536;
    private static final int BATCH_BYTES = 16 << 20;
    private static final int SEND_AHEAD_ROWS = 128;

    /** How many times Max Row Size the rows that wait for a parent may take, with the bad rows behind them. */
    private static final int WAITING_ROW_SIZES = 3;

    /** Stops a pass at the first row for which the table or its bindings must change. */
    static final class ChangeNeeded extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        ChangeNeeded() {
            super(null, null, false, false);
        }
    }

    private record BadRow(Reject reject, RowText text) {}

    private final Database database;
    private final TablePlan plan;
    private final RowAccounting accounting;
    private final BatchWriter writer;
    private final BiConsumer<Reject, RowText> onReject;
    private final List<PendingRow> rows = new ArrayList<>();
    private final List<BadRow> bad = new ArrayList<>();
    private final BatchMemory memory;
    private final WaitingRows waiting;
    private final List<BadRow> behindWaiting = new ArrayList<>();
    private final BatchMemory waitingMemory;
    private final long maxWaitingBytes;
    private final BindingSchedule bindings;
    private final ChildRows children;
    private final @Nullable RowIds rowIds;
    private boolean isWriting;
    private boolean anyUpsert;

    TableSink(
            Database database,
            TablePlan plan,
            Map<TableName, Map<KeyPath, Long>> ownFrom,
            TableInput input,
            RowCounts counts,
            BiConsumer<Reject, RowText> onReject) {
        this.database = database;
        this.plan = plan;
        this.bindings = new BindingSchedule(plan, ownFrom.getOrDefault(plan.table.name(), Map.of()));
        this.children = new ChildRows(plan, input.content().format().layout(), ownFrom);
        this.rowIds = plan.rowId < 0 ? null : new RowIds();
        if (!plan.children.isEmpty() || plan.projection.options.makesTables()) {
            counts.countChildren(0);
        }
        this.accounting = new RowAccounting(counts, input.limits(), this::hold);
        this.writer = new BatchWriter(database, plan.writing, this);
        this.onReject = onReject;
        this.memory = new BatchMemory(plan.table);
        this.waiting = new WaitingRows(plan.writing);
        this.waitingMemory = new BatchMemory(plan.table);
        this.maxWaitingBytes =
                WAITING_ROW_SIZES * input.content().format().layout().memoryUnit();
    }

    /** The plan for the first row. */
    RowPlan firstPlan() {
        return bindings.current().rows;
    }

    RowAccounting accounting() {
        return accounting;
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    @Override
    public @Nullable RowPlan planFor(AcceptedRow row) {
        return bindings.planFor(row);
    }

    @Override
    public boolean take(AcceptedRow row, RowAccounting accounting) {
        BoundPlan bound = bindings.current();
        RowText text = row.keep();
        Children own = children.read(row, bound, text);
        if (children.fault() != null) {
            accounting.reject(text, children.fault());
            return false;
        } else if (children.needsChange() || bound.needsChangeFor(row)) {
            throw new ChangeNeeded();
        }
        String tooLong = database.dialect().tooLong(text.bytes(), text.from(), text.to());
        if (tooLong != null) {
            accounting.reject(text, new Fault(Fault.Kind.DATABASE, tooLong));
            return false;
        }
        PendingRow pending = new PendingRow(
                row.slots(),
                bound.deletes(row),
                text,
                row.nulled() + children.nulled(),
                own,
                plan.mergesRescued() ? replacedKeysOf(row) : Set.of());
        plan.settleSlots(pending.slots());
        if (rowIds != null && !pending.deletes()) {
            UUID id = rowIds.next();
            pending.slots()[plan.rowId] =
                    plan.table.columns().get(plan.rowId).type() instanceof ColumnType.Uuid ? id : id.toString();
        }
        anyUpsert |= !pending.deletes();
        rows.add(pending);
        memory.add(pending);
        writeIfDue(rows.size() % SEND_AHEAD_ROWS == 0);
        return true;
    }

    /** A key replaces all that was under it. Where properties name the fields, the row's other keys are not loaded and replace nothing. */
    private Set<KeyPath> replacedKeysOf(AcceptedRow row) {
        Stream<KeyPath> set = plan.drift.keysSetBy(row.slots());
        if (plan.projection.options.namesSources()) {
            return set.collect(Collectors.toSet());
        }
        Set<KeyPath> keys =
                set.map(key -> KeyPath.of(key.keys().getFirst())).collect(Collectors.toCollection(HashSet::new));
        row.forEachKey(key -> {
            if (key.parent() == null) {
                keys.add(key);
            }
        });
        return keys;
    }

    private void hold(Reject reject, RowText text) {
        bad.add(new BadRow(reject, text));
        memory.add(text);
        if (!isWriting) {
            writeIfDue(false);
        }
    }

    private void writeIfDue(boolean sendsAhead) {
        try {
            if (rows.size() + bad.size() >= BATCH_ROWS || memory.bytes() >= BATCH_BYTES) {
                write(rows);
            } else if (sendsAhead) {
                writer.sendAhead(rows);
            }
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private void write(List<PendingRow> batch) throws SQLException {
        isWriting = true;
        writer.write(batch);
        isWriting = false;
        rows.clear();
        handOnBadRows();
        memory.clear();
    }

    @Override
    public void written(List<PendingRow> part, int dropped, long childRows) {
        if (childRows > 0) {
            accounting.counts().countChildren(childRows);
        }
        for (int i = 0; i < part.size(); i++) {
            if (i < dropped) {
                accounting.counts().countSkipped();
            } else {
                accounting.counts().countLoaded(part.get(i).nulled());
            }
        }
    }

    @Override
    public void refused(PendingRow row, @Nullable String place, SQLException error) {
        String message = "the database refuses " + (place == null ? "the row" : Fault.quote(place)) + ": "
                + database.errors().messageOf(error);
        if (place == null && waiting.mayWait(row) && database.errors().isMissingParent(error)) {
            waitingMemory.add(waiting.add(row, message));
        } else {
            reject(row, message);
        }
    }

    private void reject(PendingRow row, String message) {
        accounting.reject(row.text(), new Fault(Fault.Kind.DATABASE, message));
    }

    /** A row that waits may yet be bad, so the bad rows after it wait too. */
    private void handOnBadRows() {
        if (waiting.size() == 0) {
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
        if (waitingMemory.bytes() > maxWaitingBytes) {
            throw new LoadFailure(
                    "More rows wait for a parent in their own table than fit in memory. Put parents before their children, or raise Max Row Size");
        }
    }

    void finish() {
        try {
            write(rows);
            while (waiting.size() > 0) {
                retryWaitingRows();
            }
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    /** When a try lets none of them in, their parents will never come. */
    private void retryWaitingRows() throws SQLException {
        List<PendingRow> again = waiting.takeParentsFirst().stream()
                .map(WaitingRows.Waiting::row)
                .toList();
        waitingMemory.clear();
        write(again);
        if (waiting.size() == again.size()) {
            isWriting = true;
            waiting.takeParentsFirst().forEach(each -> reject(each.row(), each.message()));
            isWriting = false;
            handOnBadRows();
        }
    }

    /** Deletes need only their key, so nothing is amiss when they lack the other columns. */
    Gaps worthTelling(Gaps gaps) {
        return new Gaps(
                anyUpsert ? gaps.unmatched() : List.of(),
                Stream.concat(gaps.ignoredKeys().stream(), children.ignoredKeys().stream())
                        .limit(Gaps.MAX_IGNORED_KEYS)
                        .toList());
    }

    @Override
    public void close() throws SQLException {
        try (children) {
            writer.close();
        }
    }
}
