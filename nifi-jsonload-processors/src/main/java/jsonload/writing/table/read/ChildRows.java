package jsonload.writing.table.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Misfit;
import jsonload.model.source.Change;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.SinkRoutes;
import jsonload.reading.extract.Span;
import jsonload.reading.json.Syntax;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowText;
import jsonload.writing.table.plan.BindingSchedule;
import jsonload.writing.table.plan.BoundPlan;
import jsonload.writing.table.plan.ChildPlan;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.write.Children;
import jsonload.writing.table.write.LinkColumn;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** Reads all the children of a row, at every level. One serves a pass. */
public final class ChildRows implements AutoCloseable {
    /** How many times Max Row Size the children of one row may take in memory. */
    private static final int ROW_SIZES = 3;

    /** A child's own objects, and each of its values beside its text. */
    private static final int CHILD_BYTES = 200;

    private static final int VALUE_BYTES = 32;

    private record Branch(ChildPlan child, BindingSchedule bindings, ElementReader elements, List<Branch> branches) {}

    private final List<Branch> all = new ArrayList<>();
    private final List<Branch> top;
    private final TablePlan root;

    private final long maxBytes;

    /** The index of the current element at each level. */
    private final int[] indexes = new int[Syntax.MAX_DEPTH + 1];

    /** These are about the row that was read last. */
    private @Nullable Fault fault;

    private boolean needsChange;
    private boolean replacesAll;
    private long bytes;
    private int nulled;

    public ChildRows(TablePlan root, Layout layout, SpellingSplits splits) {
        this.top = branchesOf(root, layout, splits);
        this.root = root;
        this.maxBytes = ROW_SIZES * layout.memoryUnit();
    }

    private List<Branch> branchesOf(TablePlan parent, Layout layout, SpellingSplits splits) {
        List<Branch> branches = new ArrayList<>();
        for (ChildPlan child : parent.children) {
            BindingSchedule bindings = splits.scheduleFor(child.plan);
            ElementReader elements =
                    new ElementReader(child, bindings.current().rows, layout, bindings::planFor, SinkRoutes.NONE);
            branches.add(new Branch(child, bindings, elements, branchesOf(child.plan, layout, splits)));
        }
        all.addAll(branches);
        return branches;
    }

    /** Reads the children of a row. Returns null for a delete, or a table without children. The caller must check {@link #fault} and {@link #needsChange} before it writes them. */
    public @Nullable Children read(AcceptedRow row, BoundPlan bound, RowText text) {
        fault = null;
        needsChange = false;
        replacesAll = root.replacesStored(bound.changeOf(row));
        bytes = 0;
        nulled = 0;
        List<@Nullable List<PendingRow>> rows =
                top.isEmpty() || bound.deletes(row) ? null : read(top, row, bound, text, 1);
        return rows == null ? null : new Children(rows, bytes);
    }

    private List<@Nullable List<PendingRow>> read(
            List<Branch> branches, AcceptedRow row, BoundPlan bound, RowText text, int level) {
        List<@Nullable List<PendingRow>> rows = new ArrayList<>(branches.size());
        for (int i = 0; i < branches.size() && fault == null; i++) {
            Object array = bound.arrayOf(row, i);
            if (array instanceof Misfit misfit) {
                fault = misfit.inField(branches.get(i).child.table.place()).toFault();
            }
            rows.add(
                    array instanceof Span span && branches.get(i).child.table.takesElements()
                            ? readElements(branches.get(i), span, text, level)
                            : array != null || replacesAll ? List.of() : null);
        }
        return rows;
    }

    private List<PendingRow> readElements(Branch branch, Span array, RowText text, int level) {
        List<PendingRow> rows = new ArrayList<>();
        ElementReader elements = branch.elements;
        for (elements.start(array, text); fault == null && elements.next(); ) {
            indexes[level] = elements.index();
            fault = elements.fault();
            if (fault == null) {
                rows.add(readElement(branch, text, level));
            }
            if (fault != null) {
                fault = fault.within(branch.child.table.place() + "[" + elements.index() + "]");
            }
        }
        return rows;
    }

    private PendingRow readElement(Branch branch, RowText text, int level) {
        AcceptedRow row = branch.elements.row();
        BoundPlan bound = branch.bindings.current();
        @Nullable Object[] slots = row.slots();
        needsChange |= branch.child.needsChange() || bound.needsChangeFor(row);
        nulled += row.nulled();
        Children own =
                branch.branches.isEmpty() ? null : new Children(read(branch.branches, row, bound, text, level + 1), 0);

        branch.child.plan.missing.fill(slots, Change.ROW);
        for (int i = 0; i < branch.child.positions.size(); i++) {
            LinkColumn position = branch.child.positions.get(i);
            slots[position.column()] = position.converter().convert(indexes[position.level()]);
            if (slots[position.column()] instanceof Misfit misfit && fault == null) {
                fault = misfit.toFault();
            }
        }
        PendingRow pending = new PendingRow(slots, Change.ROW, branch.elements.text(), 0, own, Set.of());
        count(pending);
        return pending;
    }

    private void count(PendingRow child) {
        bytes += CHILD_BYTES
                + (long) Integer.BYTES * child.slots().length
                + child.text().length();
        for (Object slot : child.slots()) {
            bytes += slot == null ? 0 : VALUE_BYTES;
        }
        if (bytes > maxBytes) {
            throw new LoadFailure(
                    "A row has more children than fit in memory, which is three times Max Row Size. Raise it, or set JSON Root to the array");
        }
    }

    public @Nullable Fault fault() {
        return fault;
    }

    boolean needsChange() {
        return needsChange;
    }

    int nulled() {
        return nulled;
    }

    /** The keys of elements that no column has taken, each after its array. */
    List<String> ignoredKeys() {
        return all.stream()
                .flatMap(branch -> branch.elements.mismatches().ignoredKeys().stream()
                        .map(key -> branch.child.table.place() + "." + key))
                .toList();
    }

    @Override
    public void close() {
        all.forEach(branch -> branch.elements.close());
    }
}
