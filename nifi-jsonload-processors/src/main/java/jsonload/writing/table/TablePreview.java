package jsonload.writing.table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.name.KeyPath;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Mismatches;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.UncheckedSqlException;
import jsonload.writing.table.change.ChangeFinder;
import jsonload.writing.table.plan.ChildPlan;
import jsonload.writing.table.plan.ChildTable;
import jsonload.writing.table.plan.NoSuchTable;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.plan.TablePlans;
import jsonload.writing.table.plan.TableSettings;
import jsonload.writing.table.read.PendingRows;
import jsonload.writing.table.read.RowIds;
import jsonload.writing.table.read.SpellingSplits;
import jsonload.writing.table.read.TablePass;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** What a load would do: the statements that come first, the tables that they leave, and the rows that each would get. It changes nothing. */
public final class TablePreview {
    /** Hears what a sample gives the tables. */
    public interface Listener {
        /** Why a root table would refuse a row after the earlier ones, or null. */
        @Nullable
        Fault refusalOf(TableName table, PendingRow row);

        void add(TableName table, PendingRow row);

        /** It is called for the keys of all rows, including bad ones. */
        void onKey(KeyPath key);
    }

    private final TableSettings settings;
    private final TableName table;
    private final Dialect dialect;

    /** The plan of each root table, as it would be after the changes. */
    private final List<TablePlan> plans = new ArrayList<>();

    private final SpellingSplits splits = new SpellingSplits();
    private final List<PreviewTable> tables = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();

    /** Without a sample, no new column is known. */
    public TablePreview(
            TableSettings settings, TableName table, Database database, @Nullable Content sample, boolean labelled)
            throws IOException, SQLException {
        this.settings = settings;
        this.table = table;
        this.dialect = database.dialect();
        TablePlans stored = new TablePlans(database);
        List<OwnTable> needed = new ArrayList<>();
        if (labelled) {
            dialect.requireFullSupport(Options.LABEL.name());
            needed.addAll(LoadLog.TABLES);
        }
        if (settings.options.versionColumn() != null) {
            needed.add(OwnTable.DELETES);
        }
        ChangeFinder.Found found = sample == null
                        || (settings.options.changes() == Options.TableChanges.NONE && settings.chooser == null)
                ? new ChangeFinder.Found(
                        settings.chooser == null ? List.of(stored.of(settings, table)) : List.of(), List.of())
                : ChangeFinder.find(settings, table, stored, database, sample, () -> RowAccounting.of(Limits.NONE));
        if (!found.changes().isEmpty()) {
            needed.add(OwnTable.COLUMNS);
        }
        for (TablePlan before : found.plans()) {
            for (OwnTable own : plans.isEmpty() ? before.state.missing(needed) : List.<OwnTable>of()) {
                statements.addAll(TableChanger.statementsFor(own, before.table.name(), dialect));
            }
            plans.add(settings.planner.planAfter(before, found.changes(), database));
            addTables(before, plans.getLast(), null, null, List.of());
        }
        for (TableChange change : found.changes()) {
            statements.addAll(change.statements(dialect));
            splits.add(change);
        }
    }

    private void addTables(
            TablePlan before, TablePlan after, @Nullable ChildTable child, @Nullable String array, List<Table> above) {
        tables.add(PreviewTable.of(before, after, child, array, above));
        for (int i = 0; i < after.children.size(); i++) {
            ChildPlan next = after.children.get(i);
            addTables(
                    before.children.get(i).plan,
                    next.plan,
                    next.table,
                    (array == null ? "" : array + ".") + next.table.place() + "[*]",
                    Stream.concat(above.stream(), Stream.of(after.table)).toList());
        }
    }

    /** Each root, and then each of its children before its own children. */
    public List<PreviewTable> tables() {
        return tables;
    }

    /** Reads the sample as a load would. */
    public Mismatches read(Input sample, RowAccounting accounting, Listener listener) {
        sample.retainBytes();
        try (TablePass<PreviewSink> pass = new TablePass<>(
                settings,
                table,
                sample,
                accounting,
                name -> new PreviewSink(
                        new PendingRows(planOf(name), dialect, sample.format().layout(), splits, new RowIds()),
                        listener))) {
            pass.rows.run();
            return pass.mismatches();
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private TablePlan planOf(TableName name) {
        return plans.stream()
                .filter(each ->
                        settings.chooser == null || each.table.name().name().equalsIgnoreCase(name.name()))
                .findFirst()
                .orElseThrow(() -> new NoSuchTable(name, ""));
    }

    /** Fails as a replace would that has so many good rows for a root table. */
    public void requireMinRows(TableName root, long good) {
        if (settings.options.write() == TableOptions.Write.REPLACE) {
            ReplaceFinisher.requireMinRows(root, good, settings.options.minRows());
        }
    }

    public List<String> statements() {
        return statements;
    }

    public List<String> warnings() {
        return plans.stream().flatMap(plan -> plan.warnings.stream()).distinct().toList();
    }
}
