package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.planning.plan.Projections;
import jsonload.writing.database.Database;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;

/**
 * The columns by which children can find their root row.
 *
 * @param key those that a new child table refers to
 * @param rowId the name that the root's own id has, or would get
 * @param candidates all those that a child table which exists may refer to by name
 */
record RootKey(TableName table, List<String> key, String rowId, List<List<String>> candidates) {
    /** The plan is that of the root without its children. */
    static RootKey of(TablePlan root, Database database) throws SQLException {
        Table table = root.table;
        List<Binding> own = root.state.bindings().holding(Binding.Holds.ROW_ID);
        String rowId = !own.isEmpty()
                ? own.getFirst().column()
                : table.names().contains(Link.ROW_ID) && root.state.bindings().of(Link.ROW_ID) == null
                        ? Link.ROW_ID
                        : ColumnNames.of(database, table, Set.of())
                                .assign(List.of(KeyPath.of(Link.ROW_ID)), Projections.namesOf(root.columns))
                                .getFirst();

        List<List<String>> candidates = new ArrayList<>();
        candidates.add(table.constraints().primaryKey());
        candidates.add(table.names().contains(rowId) ? List.of(rowId) : List.of());
        candidates.add(root.keyNames());
        candidates.add(root.mayChange() ? List.of(rowId) : List.of());
        table.constraints()
                .uniqueKeys()
                .forEach(key -> candidates.add(
                        table.names().stream().filter(key.columns()::contains).toList()));
        candidates.removeIf(List::isEmpty);
        return new RootKey(table.name(), candidates.isEmpty() ? List.of() : candidates.getFirst(), rowId, candidates);
    }
}
