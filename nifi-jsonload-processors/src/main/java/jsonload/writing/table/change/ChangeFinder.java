package jsonload.writing.table.change;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.value.RawValues;
import jsonload.planning.load.Content;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.Route;
import jsonload.reading.rows.Layout;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.TableName;
import jsonload.writing.table.plan.ChildTables;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.plan.TablePlans;
import jsonload.writing.table.plan.TableSettings;
import jsonload.writing.table.plan.TableState;
import jsonload.writing.table.read.ChildRows;
import jsonload.writing.table.read.PlannedSink;
import jsonload.writing.table.read.SpellingSplits;
import jsonload.writing.table.read.TablePass;
import org.jspecify.annotations.Nullable;

/** The sink that finds what a table and its children lack for an input. It sees no row that has a bad child. */
public final class ChangeFinder implements ImmediateSink, PlannedSink {
    /** Arrays that need a table mostly show in the first rows, and a pass that finds one must start again. */
    private static final int ROWS_BEFORE_LOOK = 200;

    private final TablePlan plan;
    private final TreeFinder tables;
    private final @Nullable ChildRows children;

    private ChangeFinder(TablePlan plan, Dialect dialect, Layout layout) {
        this.plan = plan;
        this.tables = new TreeFinder(plan, dialect, layout);
        // A table that has yet to be made takes its types from its rows, so reading them twice would seldom find a
        // fault.
        this.children = plan.state.withDescendants().skip(1).allMatch(TableState::isAbsent)
                ? null
                : new ChildRows(plan, layout, new SpellingSplits());
    }

    /** The changes, and the plan of each root table with the child tables that they would make. */
    public record Found(List<TablePlan> plans, List<TableChange> changes) {}

    /** The failure of rows that need a table, and give it no column. */
    public static LoadFailure withoutColumns(TableName table) {
        return new LoadFailure("The rows have only nulls, so there is no column to make the table " + table + " of");
    }

    /** Reads an input once more for each level of new child tables. This changes nothing. */
    public static Found find(
            TableSettings settings,
            TableName table,
            TablePlans stored,
            Database database,
            Content content,
            Supplier<RowAccounting> accounting)
            throws IOException, SQLException {
        Map<TableName, Set<KeyPath>> arrays = new HashMap<>();
        TablePass.Opener<ChangeFinder> opener = name -> {
            TablePlan plan = stored.of(settings, name);
            return new ChangeFinder(
                    arrays.containsKey(plan.table.name()) ? settings.planner.plan(plan.state, database, arrays) : plan,
                    database.dialect(),
                    content.format().layout());
        };
        while (true) {
            try (InputStream stream = content.streams().get();
                    Input text = content.inputOf(stream);
                    TablePass<ChangeFinder> pass = new TablePass<>(settings, table, text, accounting.get(), opener)) {
                if (!readForArrays(pass, arrays)) {
                    return new Found(
                            pass.sinks().stream().map(finder -> finder.plan).toList(),
                            pass.sinks().stream()
                                    .flatMap(finder -> finder.tables.changes().stream())
                                    .toList());
                }
            }
        }
    }

    /** Reads the input, adds the arrays that need a child table to the map, and tells whether it has added any. It stops early only for arrays at the top of a row, since a nested object may still turn out to be a map whose keys are data. */
    private static boolean readForArrays(TablePass<ChangeFinder> pass, Map<TableName, Set<KeyPath>> arrays) {
        for (int rows = 1; pass.rows.next(); rows++) {
            if (rows == ROWS_BEFORE_LOOK && addArrays(pass.sinks(), array -> array.parent() == null, arrays)) {
                return true;
            }
        }
        pass.rows.finish();
        return addArrays(pass.sinks(), array -> true, arrays);
    }

    /** A root with new arrays at any level gets an entry in the map. */
    private static boolean addArrays(
            List<ChangeFinder> finders, Predicate<KeyPath> test, Map<TableName, Set<KeyPath>> arrays) {
        boolean any = false;
        for (ChangeFinder finder : finders) {
            // Past the limit, only a second spelling of a key that has a table is found, and it needs one too.
            long room = Math.max(
                    ChildTables.MAX_TABLES
                            - finder.plan.state.withDescendants().skip(1).count(),
                    1);
            for (TreeFinder.NewArray each : finder.tables
                    .newArrays()
                    .filter(each -> test.test(each.array()))
                    .limit(room)
                    .toList()) {
                arrays.putIfAbsent(finder.plan.table.name(), new LinkedHashSet<>());
                any |= arrays.computeIfAbsent(each.parent(), unused -> new LinkedHashSet<>())
                        .add(each.array());
            }
        }
        return any;
    }

    @Override
    public RowPlan firstPlan() {
        return plan.bound.rows;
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
