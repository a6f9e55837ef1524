package jsonload.writing.table;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.name.KeyPath;
import jsonload.model.value.RawValues;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.TableName;
import jsonload.writing.table.write.Children;
import jsonload.writing.table.write.LinkColumn;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** The sink that gives a listener the rows which one table and its children would get. */
final class PreviewSink implements ImmediateSink, PlannedSink {
    private final TablePlan plan;
    private final BindingSchedule bindings;
    private final ChildRows children;
    private final BiConsumer<TableName, PendingRow> rows;
    private final Consumer<KeyPath> keys;
    private final RowIds ids = new RowIds();

    /** The map has {@link TableChange#ownFrom} for each table. {@code keys} is given the keys of all rows, including bad ones. */
    PreviewSink(
            TablePlan plan,
            Layout layout,
            Map<TableName, Map<KeyPath, Long>> ownFrom,
            BiConsumer<TableName, PendingRow> rows,
            Consumer<KeyPath> keys) {
        this.plan = plan;
        this.bindings = new BindingSchedule(plan, ownFrom.getOrDefault(plan.table.name(), Map.of()));
        this.children = new ChildRows(plan, layout, ownFrom);
        this.rows = rows;
        this.keys = keys;
    }

    @Override
    public RowPlan firstPlan() {
        return bindings.current().rows;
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
    public void seeBad(AcceptedRow row) {
        row.forEachKey(keys);
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        BoundPlan bound = bindings.current();
        RowText text = row.keep();
        Children own = children.read(row, bound, text);
        if (children.fault() == null) {
            PendingRow pending = new PendingRow(row.slots(), bound.changeOf(row), text, 0, own, Set.of());
            plan.missing.fill(pending.slots(), pending.change());
            if (plan.rowId >= 0 && !pending.deletes()) {
                pending.slots()[plan.rowId] = ids.next();
            }
            give(plan, List.of(pending));
        }
        row.forEachKey(keys);
        return children.fault();
    }

    /** The list has the rows from the root down to the one that this table gets. */
    private void give(TablePlan table, List<PendingRow> line) {
        rows.accept(table.table.name(), line.getLast());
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
    public Gaps worthTelling(Gaps gaps) {
        return plan.write == TableOptions.Write.DELETE ? Gaps.NONE : gaps.alsoIgnoring(children.ignoredKeys());
    }

    @Override
    public void close() {
        children.close();
    }
}
