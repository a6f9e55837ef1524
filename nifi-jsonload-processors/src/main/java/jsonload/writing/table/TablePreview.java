package jsonload.writing.table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.Options;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.Layout;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** What a load would do: the statements that come first, and what each table gets as far as it has the columns. */
public final class TablePreview {
    /** The array is null for the root. For a child, it is the place of its elements in the row. */
    public record Target(Table table, @Nullable String array, List<RowPlan.Mapping> mappings) {}

    private final TablePlan plan;
    private final List<String> statements = new ArrayList<>();

    private TablePreview(TablePlan plan) {
        this.plan = plan;
    }

    static TablePreview of(
            TablePlan stored,
            TablePlanner planner,
            Database database,
            @Nullable Content sample,
            Limits limits,
            boolean labelled)
            throws IOException, SQLException {
        Dialect dialect = database.dialect();
        List<OwnTable> needed = new ArrayList<>();
        if (labelled) {
            dialect.requireFullSupport(Options.LABEL.name());
            needed.addAll(LoadLog.TABLES);
        }
        ChangeFinder.Found found =
                sample == null || stored.projection.tableOptions.changes() == Options.TableChanges.NONE
                        ? new ChangeFinder.Found(stored, List.of())
                        : ChangeFinder.find(stored, planner, database, sample, () -> RowAccounting.of(limits));
        if (stored.versions != null) {
            needed.add(OwnTable.DELETES);
        }
        if (!found.changes().isEmpty()) {
            needed.add(OwnTable.COLUMNS);
        }

        TablePreview preview = new TablePreview(found.plan());
        stored.state
                .missing(needed)
                .forEach(own ->
                        preview.statements.addAll(TableChanger.statementsFor(own, stored.table.name(), dialect)));
        for (TableChange change : found.changes()) {
            preview.statements.addAll(change.statements(dialect));
        }
        return preview;
    }

    /** The root, and then each child before its own children. */
    public List<Target> targets() {
        return targetsOf(plan, null).toList();
    }

    private static Stream<Target> targetsOf(TablePlan plan, @Nullable String array) {
        Set<String> arrays =
                plan.state.children().stream().map(ChildTable::source).collect(Collectors.toSet());
        Target own = new Target(
                plan.table,
                array,
                plan.bound.rows.mappings().stream()
                        .filter(mapping -> !arrays.contains(mapping.column()))
                        .toList());
        return Stream.concat(
                Stream.of(own),
                plan.children.stream()
                        .flatMap(child -> targetsOf(
                                child.plan, (array == null ? "" : array + ".") + child.table.place() + "[*]")));
    }

    public RowPlan rows() {
        return plan.bound.rows;
    }

    /** Finds the rows of one pass that are bad because of a child. */
    public Function<AcceptedRow, @Nullable Fault> childCheck(Layout layout) {
        ChildRows children = new ChildRows(plan, layout, Map.of());
        return row -> {
            children.read(row, plan.bound, row.keep());
            return children.fault();
        };
    }

    public List<String> statements() {
        return statements;
    }

    public List<String> warnings() {
        return plan.warnings;
    }
}
