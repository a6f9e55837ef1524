package jsonload.writing.table;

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
final class ChildPlan {
    final ChildTable child;
    final TablePlan plan;

    /** The key under which an element that is no object is read. */
    final String valueKey;

    /** The columns for indexes, each with the level of its element. */
    final List<LinkColumn> positions = new ArrayList<>();

    /** The columns of the link that we made, and whose column above has been widened since. */
    final List<TableColumn> tooNarrow = new ArrayList<>();

    /** Null while the table or a column of its link is missing. */
    final @Nullable List<LinkColumn> link;

    /** The list has the tables from the root down to the parent. */
    ChildPlan(ChildTable child, TableProjection parent, List<Table> above, Database database, RefusedWidenings refused)
            throws SQLException {
        ColumnOptions options = parent.options.forElements();
        Table table = child.state().table();
        this.child = child;
        this.plan = new TablePlan(
                above.size() < ChildTables.MAX_LEVELS ? options : TablePlanner.withoutNewTables(options),
                parent.tableOptions.forChild(table.name()),
                child.state(),
                above,
                database,
                refused);
        this.valueKey = valueKeyOf(child.state());

        List<LinkColumn> parts = new ArrayList<>();
        for (Link.Part part :
                child.state().isAbsent() ? List.<Link.Part>of() : child.link().parts()) {
            int own = table.names().indexOf(part.column());
            int source = above.get(part.level()).names().indexOf(part.parentColumn());
            if (source >= 0) {
                TableColumn column = table.columns().get(own);
                ColumnType type = above.get(part.level()).columns().get(source).type();
                parts.add(new LinkColumn(own, part.level(), source, new ValueConverter(type, column)));
                if (isNarrower(column, type, database.dialect()) && !refused.has(database, table, column)) {
                    tooNarrow.add(column);
                }
            }
        }
        this.link = parts.size() == child.link().parts().size() ? parts : null;
        child.link().positions().forEach((name, level) -> {
            int own = table.names().indexOf(name);
            if (own >= 0) {
                positions.add(new LinkColumn(
                        own,
                        level,
                        -1,
                        new ValueConverter(
                                ColumnType.Whole.signed(Integer.SIZE),
                                table.columns().get(own))));
            }
        });
    }

    private boolean isNarrower(TableColumn column, ColumnType above, Dialect dialect) {
        Binding binding = child.state().bindings().byColumn().get(column.name());
        StoredType wider = dialect.widerTypeOf(column);
        return plan.naming != null
                && binding != null
                && binding.holds() == Binding.Holds.LINK
                && wider != null
                && Binding.nameOf(wider.type()).equals(Binding.nameOf(above));
    }

    /** A table that somebody else made need not call its one column for values so. */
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
    boolean needsChange() {
        return link == null || !tooNarrow.isEmpty();
    }
}
