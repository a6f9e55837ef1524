package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.Bindings;

/**
 * What must change in one table before the rows of an input can be written.
 *
 * @param state the table as the change expects it
 * @param widened the columns that get their wider types
 * @param key the primary key of a table that is made
 * @param bindings for the new columns, and for those that a key has fed for the first time
 * @param ownFrom for each key that gets a column beside another spelling's, the number of the row from which it has that
 */
public record TableChange(
        TableState state,
        List<TableColumn> widened,
        List<NewColumn> added,
        List<String> key,
        List<Binding> bindings,
        Map<KeyPath, Long> ownFrom) {
    public boolean isEmpty() {
        return bindings.isEmpty() && widened.isEmpty();
    }

    /** The statements that make the table, or add its new columns. */
    public List<String> additions(Dialect dialect) {
        return added.isEmpty() ? List.of() : dialect.change(state.table(), added, key);
    }

    /** All that it would run. A widening that needs no statement is told in a comment. */
    public List<String> statements(Dialect dialect) {
        String widening = widened.isEmpty() ? null : dialect.widen(state.table(), widened);
        Stream<String> first = widening != null
                ? Stream.of(widening)
                : widened.stream()
                        .map(column -> "-- %s of %s takes wider values from now on"
                                .formatted(column.name(), state.table().name()));
        return Stream.concat(first, additions(dialect).stream()).toList();
    }

    /** The table as it would be afterwards, with its children as they are. */
    TableState result(Dialect dialect) {
        Table before = state.table();
        Map<String, Binding> bound = new HashMap<>(state.bindings().byColumn());
        bindings.forEach(binding -> bound.put(binding.column(), binding));
        List<TableColumn> columns = new ArrayList<>(before.columns());
        for (TableColumn column : widened) {
            TableColumn wider = dialect.describeWidened(before, column);
            columns.set(before.names().indexOf(column.name()), wider);
            bound.computeIfPresent(column.name(), (name, binding) -> binding.withType(wider.type()));
        }
        added.forEach(column -> columns.add(dialect.describeNew(before, column, key)));
        Table after = state.isAbsent()
                ? new Table(before.name(), columns, List.of(), Constraints.ofKey(key), Set.of())
                : new Table(before.name(), columns, before.computed(), before.constraints(), before.traits());
        return new TableState(
                after, Bindings.of(List.copyOf(bound.values())), state.ownTables(), state.linking(), state.children());
    }

    /** The same with more columns before and after its own, and more bindings. */
    public TableChange with(List<NewColumn> before, List<NewColumn> after, List<Binding> more) {
        return new TableChange(
                state,
                widened,
                Stream.of(before, added, after).flatMap(List::stream).toList(),
                key,
                Stream.concat(bindings.stream(), more.stream()).toList(),
                ownFrom);
    }

    /** The same for a child table, whose link is its key and may have to be widened. */
    public TableChange linked(List<TableColumn> tooNarrow, List<String> link) {
        return new TableChange(
                state, Stream.concat(widened.stream(), tooNarrow.stream()).toList(), added, link, bindings, ownFrom);
    }

    /** A column for another table, of the type that one of this table's has or is about to get. */
    public NewColumn columnLike(String own, String name) {
        for (NewColumn column : added) {
            if (column.name().equals(own)) {
                return new NewColumn(name, column.type(), false, column.inferred(), column.fitsDouble());
            }
        }
        ColumnType type =
                state.table().columns().get(state.table().names().indexOf(own)).type();
        return NewColumn.like(name, type);
    }
}
