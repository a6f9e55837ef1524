package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import jsonload.model.type.ColumnType;
import jsonload.planning.option.ColumnOptions;
import jsonload.reading.layout.ConvertingScanner;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.write.LinkColumn;
import jsonload.writing.table.write.ValueConverter;
import org.jspecify.annotations.Nullable;

/** What a load does with the elements of one array. Threads share it. */
public final class ChildPlan {
    private static final StoredType INDEX = new StoredType(ColumnType.Whole.signed(Integer.SIZE), "integer");

    public final ChildTable table;
    public final TablePlan plan;

    /** The key under which an element that is no object is read. */
    public final String valueKey;

    /** The columns for indexes, each with the level of its element. */
    public final List<LinkColumn> positions = new ArrayList<>();

    /** The columns of the link that we made, and whose column above has been widened since. */
    public final List<TableColumn> tooNarrow = new ArrayList<>();

    /** Whether it is a table of the user's, which is to be bound once it has had an element. */
    public final boolean isToBeBound;

    /** Null while the table or a column of its link is missing. */
    public final @Nullable List<LinkColumn> link;

    /** The list has the tables from the root down to the parent. */
    ChildPlan(ChildTable child, TableProjection parent, List<Table> above, Database database, RefusedWidenings refused)
            throws SQLException {
        ColumnOptions options = parent.options.forElements();
        Table own = child.state().table();
        this.table = child;
        this.plan = new TablePlan(
                above.size() < ChildTables.MAX_LEVELS ? options : TablePlanner.withoutNewTables(options),
                parent.tableOptions.forChild(),
                child.state(),
                above,
                database,
                refused);
        this.isToBeBound = child.origin() == ChildTable.Origin.FOUND && parent.columns.mayChange();
        this.valueKey = valueKeyOf(child.state());

        List<LinkColumn> parts = new ArrayList<>();
        for (Link.Part part :
                child.state().isAbsent() ? List.<Link.Part>of() : child.link().parts()) {
            int index = own.names().indexOf(part.column());
            int source = above.get(part.level()).names().indexOf(part.parentColumn());
            if (source >= 0) {
                TableColumn column = own.columns().get(index);
                StoredType type = above.get(part.level()).columns().get(source).stored();
                parts.add(new LinkColumn(index, part.level(), source, new ValueConverter(type, column)));
                if (isNarrower(column, type.type(), database.dialect()) && !refused.has(database, own, column)) {
                    tooNarrow.add(column);
                }
            }
        }
        this.link = parts.size() == child.link().parts().size() ? parts : null;
        child.link().positions().forEach((name, level) -> {
            int index = own.names().indexOf(name);
            if (index >= 0) {
                positions.add(new LinkColumn(
                        index,
                        level,
                        -1,
                        new ValueConverter(INDEX, own.columns().get(index))));
            }
        });
    }

    private boolean isNarrower(TableColumn column, ColumnType above, Dialect dialect) {
        Binding binding = table.state().bindings().byColumn().get(column.name());
        StoredType wider = dialect.widerTypeOf(column);
        return plan.mayChange()
                && binding != null
                && binding.holds() == Binding.Holds.LINK
                && wider != null
                && Binding.nameOf(wider.type()).equals(Binding.nameOf(above));
    }

    /** The key under which an element that is not an object is read. It is "value", unless the user made the table and it has just one column besides the link, which then takes the element whatever its name. */
    private static String valueKeyOf(TableState state) {
        boolean isOurs = !state.bindings().holding(Binding.Holds.LINK).isEmpty();
        List<String> left = state.table().columns().stream()
                .filter(column -> !state.isReserved(column.name()) && !column.has(TableColumn.Trait.GENERATED))
                .map(TableColumn::name)
                .toList();
        if (isOurs || left.size() != 1) {
            return ConvertingScanner.VALUE;
        }
        Binding binding = state.bindings().of(left.getFirst());
        return binding != null && binding.key() != null && binding.key().parent() == null
                ? binding.key().key()
                : left.getFirst();
    }

    /** Whether the tables must change before it can take any element. */
    public boolean needsChange() {
        return link == null || isToBeBound || !tooNarrow.isEmpty();
    }
}
