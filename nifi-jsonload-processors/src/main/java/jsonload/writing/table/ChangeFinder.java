package jsonload.writing.table;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import jsonload.model.fault.Fault;
import jsonload.model.name.KeyPath;
import jsonload.model.value.RawValues;
import jsonload.planning.load.Content;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Input;
import jsonload.planning.load.Load;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.Route;
import jsonload.reading.rows.Layout;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** The sink that finds what a table and its children lack for an input. It sees no row that has a bad child. */
final class ChangeFinder implements ImmediateSink, AutoCloseable {
    /** Arrays that need a table mostly show in the first rows, and a pass that finds one must start again. */
    private static final int ROWS_BEFORE_LOOK = 200;

    private final TreeFinder tables;
    private final @Nullable ChildRows children;

    private ChangeFinder(TablePlan plan, Dialect dialect, Layout layout) {
        this.tables = new TreeFinder(plan, dialect, layout);
        // A table that has yet to be made takes its types from its rows, so reading them twice would seldom find a
        // fault.
        this.children = plan.state.withDescendants().skip(1).allMatch(TableState::isAbsent)
                ? null
                : new ChildRows(plan, layout, Map.of());
    }

    /** The changes, and the plan with the child tables that they would make. */
    record Found(TablePlan plan, List<TableChange> changes) {}

    /** Reads an input once more for each level of new child tables. This changes nothing. */
    static Found find(
            TablePlan stored,
            TablePlanner planner,
            Database database,
            Content content,
            Supplier<RowAccounting> accounting)
            throws IOException, SQLException {
        Map<TableName, Set<KeyPath>> arrays = new HashMap<>();
        for (TablePlan plan = stored; ; plan = planner.plan(stored.state, database, arrays)) {
            try (InputStream stream = content.streams().get();
                    Input text = content.inputOf(stream);
                    ChangeFinder finder = new ChangeFinder(
                            plan, database.dialect(), content.format().layout())) {
                List<TreeFinder.NewArray> found =
                        finder.readFor(new Load(plan.bound.rows, text, accounting.get(), finder));
                // Past the limit, only a second spelling of a key that has a table is found, and it needs one too.
                long room = Math.max(
                        ChildTables.MAX_TABLES
                                - plan.state.withDescendants().skip(1).count(),
                        1);
                boolean any = false;
                for (TreeFinder.NewArray each : found.subList(0, (int) Math.min(found.size(), room))) {
                    any |= arrays.computeIfAbsent(each.parent(), unused -> new LinkedHashSet<>())
                            .add(each.array());
                }
                if (!any) {
                    return new Found(plan, finder.tables.changes());
                }
            }
        }
    }

    /** Stops early only for arrays that lie in no object, since the keys of an object may yet turn out to be data. */
    private List<TreeFinder.NewArray> readFor(Load pass) {
        for (int rows = 1; pass.next(); rows++) {
            List<TreeFinder.NewArray> early = rows == ROWS_BEFORE_LOOK
                    ? tables.newArrays()
                            .filter(each -> each.array().parent() == null)
                            .toList()
                    : List.of();
            if (!early.isEmpty()) {
                return early;
            }
        }
        return tables.newArrays().toList();
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    @Override
    public @Nullable RowPlan planFor(AcceptedRow row) {
        return tables.columns.planFor(row);
    }

    @Override
    public @Nullable Route routeOfUnknown(KeyPath key) {
        return tables.columns.routeOfUnknown(key);
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        if (children != null) {
            children.read(row, tables.columns.bound(), row.keep());
            if (children.fault() != null) {
                return children.fault();
            }
        }
        tables.add(row);
        return null;
    }

    @Override
    public void close() {
        tables.close();
        if (children != null) {
            children.close();
        }
    }
}
