package jsonload.writing.table;

import java.sql.SQLException;
import java.util.List;
import jsonload.model.fault.Misfit;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.Storage;
import jsonload.model.value.RawValues;
import jsonload.model.value.Slots;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowPlan;
import jsonload.writing.database.Dialect;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.read.PendingRows;
import jsonload.writing.table.read.PlannedSink;
import jsonload.writing.table.read.SpellingSplits;
import org.jspecify.annotations.Nullable;

/** The sink that makes one input's good rows for one table ready to be written, with their children. */
final class TableSink implements PlannedSink {
    final TablePlan plan;
    private final Dialect dialect;
    private final InputRows rows;
    final TableWriter writer;
    private final PendingRows pendingRows;

    private boolean anyRow;
    private boolean anyUpsert;

    /** The last schema that the table has been found to have the columns of. */
    private @Nullable SourceTypes knownSchema;

    TableSink(Dialect dialect, TablePlan plan, SpellingSplits splits, InputRows rows) throws SQLException {
        this.dialect = dialect;
        this.plan = plan;
        this.rows = rows;
        this.writer = rows.writerFor(plan);
        this.pendingRows =
                new PendingRows(plan, dialect, rows.input.content().format().layout(), splits, writer.rowIds);

        if (!plan.children.isEmpty() || plan.projection.options.makesTables()) {
            rows.counts().countChildren(0);
        }
    }

    @Override
    public RowPlan firstPlan() {
        return pendingRows.bindings.current().rows;
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    @Override
    public @Nullable RowPlan planFor(AcceptedRow row) {
        return pendingRows.bindings.planFor(row);
    }

    @Override
    public boolean take(AcceptedRow row, RowAccounting accounting) {
        switch (pendingRows.of(row)) {
            case PendingRows.Bad bad -> {
                seeBad(row);
                accounting.reject(row.keep(), bad.fault());
                return false;
            }
            case PendingRows.Ready ready -> {
                if (ready.needsChange() || (!ready.row().deletes() && lacksDeclaredColumn(row))) {
                    throw new Interruption(new Attempt.NeedsChange(plan.table.name()));
                }
                anyUpsert |= !ready.row().deletes();
                anyRow = true;
                rows.add(writer, ready.row());
                return true;
            }
        }
    }

    private boolean lacksDeclaredColumn(AcceptedRow row) {
        SourceTypes schema = row.source().schema();
        if (schema == null || schema == knownSchema) {
            return false;
        }
        knownSchema = schema;
        return pendingRows.bindings.current().lacksColumnOf(schema, dialect);
    }

    @Override
    public void seeBad(AcceptedRow row) {
        anyRow = true;
        if (writer.replacement != null && !plan.key.columns().isEmpty()) {
            @Nullable Object[] slots = row.salvage();
            if (plan.key.columns().stream().allMatch(column -> holds(column, slots[column]))) {
                writer.replacement.keepStored(slots, row.keep());
            }
        }
    }

    /** Whether the column could have what is in a slot. */
    private boolean holds(int column, @Nullable Object slot) {
        Storage.Check check = plan.table.columns().get(column).stored().check();
        return slot == Slots.NULL
                ? plan.key.takesNull()
                : slot != null
                        && !(slot instanceof Misfit)
                        && plan.drift.isOfType(column, slot)
                        && (check == null || check.misfitOf(slot) == null);
    }

    /** Whether it has seen a row that Where does not drop. */
    boolean hasRows() {
        return anyRow;
    }

    /** Deletes need only their key, so nothing is amiss when they lack the other columns. */
    @Override
    public Mismatches toReport(Mismatches mismatches) {
        if (mismatches.isEmpty() && plan.children.isEmpty()) {
            return mismatches;
        }
        return new Mismatches(anyUpsert ? mismatches.unmatched() : List.of(), mismatches.ignoredKeys())
                .alsoIgnoring(pendingRows.ignoredKeys());
    }

    @Override
    public void close() {
        pendingRows.close();
    }
}
