package jsonload.writing.table;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.value.RawValues;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowPlan;
import jsonload.writing.table.change.ChangeFinder;
import jsonload.writing.table.plan.ChildPlan;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.read.PendingRows;
import jsonload.writing.table.read.PlannedSink;
import jsonload.writing.table.write.LinkColumn;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** The sink that gives a listener the rows which one table and its children would get. */
final class PreviewSink implements ImmediateSink, PlannedSink {
    private final TablePlan plan;
    private final PendingRows pendingRows;
    private final TablePreview.Listener listener;

    PreviewSink(PendingRows pendingRows, TablePreview.Listener listener) {
        this.plan = pendingRows.plan;
        this.pendingRows = pendingRows;
        this.listener = listener;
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
    public void seeBad(AcceptedRow row) {
        row.forEachKey(listener::onKey);
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        Fault fault = switch (pendingRows.of(row)) {
            case PendingRows.Bad bad -> bad.fault();
            case PendingRows.Ready ready
            when ready.needsChange() && plan.state.isAbsent() -> throw ChangeFinder.withoutColumns(plan.table.name());
            case PendingRows.Ready ready -> {
                Fault refusal = listener.refusalOf(plan.table.name(), ready.row());
                if (refusal == null) {
                    give(plan, List.of(ready.row()));
                }
                yield refusal;
            }
        };
        row.forEachKey(listener::onKey);
        return fault;
    }

    /** The list has the rows from the root down to the one that this table gets. */
    private void give(TablePlan table, List<PendingRow> line) {
        listener.add(table.table.name(), line.getLast());
        for (int i = 0; i < table.children.size(); i++) {
            ChildPlan child = table.children.get(i);
            for (PendingRow element : requireNonNullElse(line.getLast().childrenIn(i), List.<PendingRow>of())) {
                for (LinkColumn link : requireNonNullElse(child.link, List.<LinkColumn>of())) {
                    element.slots()[link.column()] = line.get(link.level()).slots()[link.parentColumn()];
                }
                give(
                        child.plan,
                        Stream.concat(line.stream(), Stream.of(element)).toList());
            }
        }
    }

    @Override
    public Mismatches toReport(Mismatches mismatches) {
        return plan.write == TableOptions.Write.DELETE
                ? Mismatches.NONE
                : mismatches.alsoIgnoring(pendingRows.ignoredKeys());
    }

    @Override
    public void close() {
        pendingRows.close();
    }
}
