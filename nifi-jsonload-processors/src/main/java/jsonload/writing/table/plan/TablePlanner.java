package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.TableName;

/** Compiles the plans for a table with its child tables, under one component's settings. Threads share it. */
public final class TablePlanner implements TableCache.Compiler<TablePlanner.Compiled> {
    /** {@code possibleChildren} lists the tables whose names start like a child's. It is compared later to notice a child table that the user has made since. */
    record Compiled(TablePlan plan, List<TableName> possibleChildren) {}

    public final RefusedWidenings refused = new RefusedWidenings();

    private final ColumnOptions columns;
    private final TableOptions options;

    TablePlanner(ColumnOptions columns, TableOptions options) {
        this.columns = columns;
        this.options = options;
    }

    @Override
    public Compiled compile(TableState state, Database database) throws SQLException {
        List<TableName> possibleChildren = possibleChildrenOf(state.table().name(), database);
        return new Compiled(plan(state, database, Map.of()), possibleChildren);
    }

    /** The map has the arrays that are to get a table, by their parent. */
    public TablePlan plan(TableState root, Database database, Map<TableName, Set<KeyPath>> newArrays)
            throws SQLException {
        if (columns.makesTables()) {
            database.dialect().requireFullSupport("Nested Values = tables");
        }
        TableOptions own = options.forRoot(root.table());
        TablePlan alone =
                new TablePlan(columns, own, root.withLinks(Set.of(), List.of()), List.of(), database, refused);
        TableState all = new ChildTables(database, alone, newArrays).read();
        boolean takesMore = all.withDescendants().count() <= ChildTables.MAX_TABLES;
        return all.children().isEmpty()
                ? alone
                : new TablePlan(
                        takesMore ? columns : withoutNewTables(columns), own, all, List.of(), database, refused);
    }

    /** The plan that a root would have after some changes to it and its children. The database is not changed. */
    public TablePlan planAfter(TablePlan root, List<TableChange> changes, Database database) throws SQLException {
        TableState after = stateAfter(root.state, changes, database.dialect());
        return new TablePlan(
                root.projection.options, options.forRoot(after.table()), after, List.of(), database, refused);
    }

    private static TableState stateAfter(TableState state, List<TableChange> changes, Dialect dialect) {
        List<ChildTable> children = new ArrayList<>();
        for (ChildTable child : state.children()) {
            children.add(new ChildTable(
                    child.array(),
                    child.origin(),
                    stateAfter(child.state(), changes, dialect),
                    child.link(),
                    child.version()));
        }
        return changes.stream()
                .filter(change ->
                        change.state().table().name().equals(state.table().name()))
                .findFirst()
                .map(change -> change.result(dialect))
                .orElse(state)
                .withLinks(state.linking(), children);
    }

    static ColumnOptions withoutNewTables(ColumnOptions options) {
        return options.makesTables() ? options.withNested(Options.NestedValues.FLATTEN) : options;
    }

    private List<TableName> possibleChildrenOf(TableName root, Database database) throws SQLException {
        return columns.makesTables() && options.changes() != Options.TableChanges.EXTEND
                ? database.catalog().tablesStartingWith(root, root.name() + "__")
                : List.of();
    }

    @Override
    public boolean isCurrent(Compiled compiled, Database database) throws SQLException {
        return areCurrent(compiled.plan.state.children(), database)
                && compiled.possibleChildren.equals(possibleChildrenOf(compiled.plan.table.name(), database));
    }

    private static boolean areCurrent(List<ChildTable> children, Database database) throws SQLException {
        for (ChildTable child : children) {
            if (!child.version()
                            .equals(TableCache.versionOf(
                                    database, child.state().table().name()))
                    || !areCurrent(child.state().children(), database)) {
                return false;
            }
        }
        return true;
    }
}
