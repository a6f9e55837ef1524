package jsonload.writing.table;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;

/**
 * What must change in one table before the rows of an input can be written.
 *
 * @param state the table as the change expects it
 * @param widened the columns that get their wider types
 * @param key the primary key of a table that is made
 * @param bindings for the new columns, and for those that a key has fed for the first time
 * @param ownFrom for each key that gets a column beside another spelling's, the number of the row from which it has that
 */
record TableChange(
        TableState state,
        List<TableColumn> widened,
        List<NewColumn> added,
        List<String> key,
        List<Binding> bindings,
        Map<KeyPath, Long> ownFrom) {
    boolean isEmpty() {
        return bindings.isEmpty() && widened.isEmpty();
    }

    /** The statements that make the table, or add its new columns. */
    List<String> additions(Dialect dialect) {
        return added.isEmpty() ? List.of() : dialect.change(state.table(), added, key);
    }

    /** All that it would run. */
    List<String> statements(Dialect dialect) {
        String widening = widened.isEmpty() ? null : dialect.widen(state.table(), widened);
        return Stream.concat(Stream.ofNullable(widening), additions(dialect).stream())
                .toList();
    }
}
