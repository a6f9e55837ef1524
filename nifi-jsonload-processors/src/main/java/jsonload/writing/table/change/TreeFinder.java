package jsonload.writing.table.change;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.source.DecimalHandling;
import jsonload.reading.extract.Span;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.plan.ChildPlan;
import jsonload.writing.table.plan.ChildTable;
import jsonload.writing.table.plan.DeclaredTypes;
import jsonload.writing.table.plan.Link;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.read.ElementReader;

/** Finds what one table and the tables under it lack for the good rows of an input. */
final class TreeFinder implements AutoCloseable {
    private record Branch(ChildPlan child, TreeFinder finder, ElementReader elements) {}

    final ColumnFinder columns;

    private final TablePlan plan;
    private final Dialect dialect;
    private final List<Branch> branches = new ArrayList<>();
    private boolean anyRow;
    private boolean anyUntypedEvent;

    TreeFinder(TablePlan plan, Dialect dialect, Layout layout) {
        this.plan = plan;
        this.dialect = dialect;
        this.columns = new ColumnFinder(plan, dialect);
        for (ChildPlan child : plan.children) {
            TreeFinder finder = new TreeFinder(child.plan, dialect, layout);
            branches.add(new Branch(
                    child,
                    finder,
                    new ElementReader(child, child.plan.bound.rows, layout, finder.columns::planFor, finder.columns)));
        }
    }

    void add(AcceptedRow row) {
        anyRow = true;
        anyUntypedEvent |= row.source().isUntypedEvent();
        columns.add(row);
        RowText text = branches.isEmpty() || columns.bound().deletes(row) ? null : row.keep();
        for (int i = 0; text != null && i < branches.size(); i++) {
            Branch branch = branches.get(i);
            if (branch.child.table.takesElements() && columns.bound().arrayOf(row, i) instanceof Span array) {
                for (branch.elements.start(array, text); branch.elements.next(); ) {
                    if (branch.elements.fault() == null) {
                        branch.finder.add(branch.elements.row());
                    }
                }
            }
        }
    }

    /** An array that needs a child table. */
    record NewArray(TableName parent, KeyPath array) {}

    /** Those of this table and of the tables under it. */
    Stream<NewArray> newArrays() {
        return Stream.concat(
                columns.newArrays().stream().map(array -> new NewArray(plan.table.name(), array)),
                branches.stream().flatMap(branch -> branch.finder.newArrays()));
    }

    /** The changes for a root and the tables under it, each parent's before its children's. */
    List<TableChange> changes() {
        List<NewColumn> rowId = plan.state.linking().stream()
                .filter(name -> !plan.table.names().contains(name) && !wanted().isEmpty())
                .map(name -> new NewColumn(name, new ColumnType.Uuid(), true))
                .toList();
        TableChange own = columns.change(rowId, columns.declared)
                .with(List.of(), rowId, bindingsFor(rowId, Binding.Holds.ROW_ID))
                .with(List.of(), List.of(), childBindings());
        List<TableChange> changes = new ArrayList<>();
        if (!plan.state.isAbsent() || (anyRow && !own.added().isEmpty())) {
            changes.add(own);
            addChangesOfChildren(own, columns.declared, changes);
        }
        changes.removeIf(TableChange::isEmpty);
        if (anyUntypedEvent
                && plan.projection.mirrors
                && plan.projection.options.decimals() != DecimalHandling.STRING
                && changes.stream().anyMatch(change -> !change.added().isEmpty())) {
            throw new LoadFailure(
                    "No column of " + plan.table.name()
                            + " is made from events without schemas, since a decimal in Base64 cannot be told from text. Set schemas.enable=true on the connector's converter, make the columns yourself, or set Decimal Handling Mode = string if the connector has that mode");
        }
        return changes;
    }

    /** A new array gets its table even if its rows have turned out bad, or else each load would ask for it again. */
    private List<Branch> wanted() {
        return branches.stream()
                .filter(branch -> branch.finder.anyRow || branch.child.table.origin() == ChildTable.Origin.NEW)
                .toList();
    }

    private List<Binding> childBindings() {
        List<Binding> bindings = new ArrayList<>();
        for (Branch branch : wanted()) {
            ChildTable child = branch.child.table;
            if (branch.child.isToBeBound
                    || child.origin() == ChildTable.Origin.NEW
                    || child.state().isAbsent()) {
                bindings.add(Binding.ofChild(
                        child.state().table().name().name(),
                        child.goesByName() ? null : plan.bound.sourceOf(child.array())));
            }
        }
        return bindings;
    }

    private void addChangesOfChildren(TableChange root, DeclaredTypes declared, List<TableChange> changes) {
        for (Branch branch : wanted()) {
            ChildTable child = branch.child.table;
            List<NewColumn> link = child.state().isAbsent() ? linkColumnsOf(child.link(), root) : List.of();
            DeclaredTypes own = declared.ofElements(child.array(), branch.child.valueKey);
            changes.add(branch.finder
                    .columns
                    .change(link, own)
                    .with(link, List.of(), bindingsFor(link, Binding.Holds.LINK))
                    .with(List.of(), List.of(), branch.finder.childBindings())
                    .linked(branch.child.tooNarrow, child.link().columns()));
            branch.finder.addChangesOfChildren(root, own, changes);
        }
    }

    private List<NewColumn> linkColumnsOf(Link link, TableChange root) {
        List<NewColumn> columns = new ArrayList<>();
        link.parts().forEach(part -> columns.add(root.columnLike(part.parentColumn(), part.column())));
        link.positions()
                .keySet()
                .forEach(name -> columns.add(new NewColumn(name, ColumnType.Whole.signed(Integer.SIZE), false)));
        return dialect.asKeyOfChild(columns);
    }

    private static List<Binding> bindingsFor(List<NewColumn> columns, Binding.Holds holds) {
        return columns.stream()
                .map(column -> new Binding(column.name(), null, holds, null))
                .toList();
    }

    @Override
    public void close() {
        branches.forEach(branch -> {
            branch.elements.close();
            branch.finder.close();
        });
    }
}
