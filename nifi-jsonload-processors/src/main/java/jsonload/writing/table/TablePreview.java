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
import jsonload.model.value.RawValues;
import jsonload.planning.load.Content;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.Options;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.Layout;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.UncheckedSqlException;
import org.jspecify.annotations.Nullable;

/** What a load would do: the statements that come first, and what each table gets as far as it has the columns. */
public final class TablePreview {
    /** The array is null for the root. For a child, it is the place of its elements in the row. */
    public record Target(Table table, @Nullable String array, List<RowPlan.Mapping> mappings) {}

    /** A sink for the rows of a sample that have this plan. The function finds those that are bad because of a child. */
    public interface Sinks {
        ImmediateSink open(RowPlan rows, Function<AcceptedRow, @Nullable Fault> childCheck);
    }

    private record SampleSink(RowPlan firstPlan, ImmediateSink sink) implements ImmediateSink, PlannedSink {
        @Override
        public @Nullable Fault write(AcceptedRow row) {
            return sink.write(row);
        }

        @Override
        public RawValues rawValues() {
            return sink.rawValues();
        }
    }

    private final TableSettings settings;
    private final TableName table;
    private final List<TablePlan> plans;
    private final List<String> statements = new ArrayList<>();

    private TablePreview(TableSettings settings, TableName table, List<TablePlan> plans) {
        this.settings = settings;
        this.table = table;
        this.plans = plans;
    }

    static TablePreview of(
            TableSettings settings,
            TableName table,
            Database database,
            @Nullable Content sample,
            Limits limits,
            boolean labelled)
            throws IOException, SQLException {
        Dialect dialect = database.dialect();
        TablePlans stored = new TablePlans(database);
        List<OwnTable> needed = new ArrayList<>();
        if (labelled) {
            dialect.requireFullSupport(Options.LABEL.name());
            needed.addAll(LoadLog.TABLES);
        }
        if (settings.options.versionColumn() != null) {
            needed.add(OwnTable.DELETES);
        }
        boolean changes = settings.options.changes() != Options.TableChanges.NONE;
        ChangeFinder.Found found = sample == null || (!changes && settings.chooser == null)
                ? new ChangeFinder.Found(
                        settings.chooser == null ? List.of(stored.of(settings, table)) : List.of(), List.of())
                : ChangeFinder.find(
                        settings,
                        table,
                        stored,
                        database,
                        sample,
                        () -> RowAccounting.of(changes ? limits : Limits.NONE));
        if (!found.changes().isEmpty()) {
            needed.add(OwnTable.COLUMNS);
        }
        TablePreview preview = new TablePreview(settings, table, found.plans());
        for (TablePlan first : found.plans().subList(0, Math.min(found.plans().size(), 1))) {
            first.state
                    .missing(needed)
                    .forEach(own ->
                            preview.statements.addAll(TableChanger.statementsFor(own, first.table.name(), dialect)));
        }
        for (TableChange change : found.changes()) {
            preview.statements.addAll(change.statements(dialect));
        }
        return preview;
    }

    /** Each root, and then each of its children before its own children. */
    public List<Target> targets() {
        return plans.stream().flatMap(plan -> targetsOf(plan, null)).toList();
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

    /** Reads the sample as a load would, as far as the tables have its columns. */
    public Gaps read(Input sample, RowAccounting accounting, Sinks sinks) {
        try (TablePass<SampleSink> pass = new TablePass<>(
                settings,
                table,
                sample,
                accounting,
                name -> sinkFor(name, sample.format().layout(), sinks))) {
            pass.rows.run();
            return pass.gaps();
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private SampleSink sinkFor(TableName name, Layout layout, Sinks sinks) {
        TablePlan plan = plans.stream()
                .filter(each -> each.table.name().name().equalsIgnoreCase(name.name()))
                .findFirst()
                .orElseThrow(() -> new NoSuchTable(name, ""));
        ChildRows children = new ChildRows(plan, layout, Map.of());
        return new SampleSink(plan.bound.rows, sinks.open(plan.bound.rows, row -> {
            children.read(row, plan.bound, row.keep());
            return children.fault();
        }));
    }

    public List<String> statements() {
        return statements;
    }

    public List<String> warnings() {
        return plans.stream().flatMap(plan -> plan.warnings.stream()).distinct().toList();
    }
}
