package jsonload.writing.table;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.Storage;
import jsonload.model.value.RawValues;
import jsonload.model.value.Slots;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.TableName;
import jsonload.writing.table.write.Children;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** The sink that makes one input's good rows for one table ready to be written, with their children. */
final class TableSink implements PlannedSink {
    final TablePlan plan;
    private final Dialect dialect;
    private final InputRows rows;
    final TableWriter writer;
    private final BindingSchedule bindings;
    private final ChildRows children;

    private boolean anyRow;
    private boolean anyUpsert;

    /** The last schema that the table has been found to have the columns of. */
    private @Nullable SourceTypes knownSchema;

    /** The map has {@link TableChange#ownFrom} for each table. */
    TableSink(Dialect dialect, TablePlan plan, Map<TableName, Map<KeyPath, Long>> ownFrom, InputRows rows)
            throws SQLException {
        this.dialect = dialect;
        this.plan = plan;
        this.rows = rows;
        this.writer = rows.writerFor(plan);
        this.bindings = new BindingSchedule(plan, ownFrom.getOrDefault(plan.table.name(), Map.of()));
        this.children = new ChildRows(plan, rows.input.content().format().layout(), ownFrom);

        if (!plan.children.isEmpty() || plan.projection.options.makesTables()) {
            rows.counts().countChildren(0);
        }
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
    public boolean take(AcceptedRow row, RowAccounting accounting) {
        BoundPlan bound = bindings.current();
        RowText text = row.keep();
        Children own = children.read(row, bound, text);
        if (children.fault() != null) {
            seeBad(row);
            accounting.reject(text, children.fault());
            return false;
        } else if (children.needsChange() || bound.needsChangeFor(row) || lacksDeclaredColumn(row, bound)) {
            throw new Interruption(new Attempt.NeedsChange(plan.table.name()));
        }

        String tooLong = dialect.tooLong(text.bytes(), text.from(), text.to());
        if (tooLong != null) {
            seeBad(row);
            accounting.reject(text, new Fault(Fault.Kind.DATABASE, tooLong));
            return false;
        }
        PendingRow pending = new PendingRow(
                row.slots(),
                bound.changeOf(row),
                text,
                row.nulled() + children.nulled(),
                own,
                plan.mergesRescued() ? replacedKeysOf(row) : Set.of());
        plan.missing.fill(pending.slots(), pending.change());
        if (plan.rowId >= 0 && !pending.deletes()) {
            pending.slots()[plan.rowId] = writer.nextRowId();
        }
        anyUpsert |= !pending.deletes();
        anyRow = true;
        rows.add(writer, pending);
        return true;
    }

    private boolean lacksDeclaredColumn(AcceptedRow row, BoundPlan bound) {
        SourceTypes schema = row.source().schema();
        if (schema == null || schema == knownSchema || bound.deletes(row)) {
            return false;
        }
        knownSchema = schema;
        return bound.lacksColumnOf(schema, dialect);
    }

    @Override
    public void seeBad(AcceptedRow row) {
        anyRow = true;
        if (writer.replacement != null && !plan.key.columns().isEmpty()) {
            @Nullable Object[] slots = row.salvage();
            if (plan.key.columns().stream().allMatch(column -> holds(column, slots[column]))) {
                writer.replacement.spare(slots, row.keep());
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

    /** Deletes need only their key, so nothing is amiss when they lack the other columns. */
    @Override
    public Gaps worthTelling(Gaps gaps) {
        if (gaps.isEmpty() && plan.children.isEmpty()) {
            return gaps;
        }
        return new Gaps(anyUpsert ? gaps.unmatched() : List.of(), gaps.ignoredKeys())
                .alsoIgnoring(children.ignoredKeys());
    }

    @Override
    public void close() {
        children.close();
    }
}
