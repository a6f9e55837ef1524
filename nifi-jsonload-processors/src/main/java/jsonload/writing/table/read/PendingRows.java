package jsonload.writing.table.read;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import jsonload.planning.plan.AcceptedRow;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Dialect;
import jsonload.writing.table.plan.BindingSchedule;
import jsonload.writing.table.plan.BoundPlan;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.write.Children;
import jsonload.writing.table.write.PendingRow;

/** Makes each good row of one input, with its children, into what a table is to get. A load and a preview share it. */
public final class PendingRows implements AutoCloseable {
    public sealed interface Result {}

    /** With {@code needsChange}, the row must not be written before its table or a child table has been changed. */
    public record Ready(PendingRow row, boolean needsChange) implements Result {}

    public record Bad(Fault fault) implements Result {}

    public final TablePlan plan;
    public final BindingSchedule bindings;
    private final Dialect dialect;
    private final ChildRows children;
    private final RowIds ids;

    public PendingRows(TablePlan plan, Dialect dialect, Layout layout, SpellingSplits splits, RowIds ids) {
        this.plan = plan;
        this.bindings = splits.scheduleFor(plan);
        this.dialect = dialect;
        this.children = new ChildRows(plan, layout, splits);
        this.ids = ids;
    }

    public Result of(AcceptedRow row) {
        BoundPlan bound = bindings.current();
        RowText text = row.keep();
        Children own = children.read(row, bound, text);
        if (children.fault() != null) {
            return new Bad(children.fault());
        }
        String tooLong = dialect.tooLong(text.bytes(), text.from(), text.to());
        if (tooLong != null) {
            return new Bad(new Fault(Fault.Kind.DATABASE, tooLong));
        }
        boolean needsChange = children.needsChange() || bound.needsChangeFor(row);
        PendingRow pending = new PendingRow(
                row.slots(),
                bound.changeOf(row),
                text,
                row.nulled() + children.nulled(),
                own,
                plan.mergesRescued() ? replacedKeysOf(row) : Set.of());
        plan.missing.fill(pending.slots(), pending.change());
        if (plan.rowId >= 0 && !pending.deletes()) {
            UUID id = ids.next();
            pending.slots()[plan.rowId] =
                    plan.table.columns().get(plan.rowId).type() instanceof ColumnType.Uuid ? id : id.toString();
        }
        return new Ready(pending, needsChange);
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

    /** The keys of elements that no column of a child has taken. */
    public List<String> ignoredKeys() {
        return children.ignoredKeys();
    }

    @Override
    public void close() {
        children.close();
    }
}
