package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.source.Change;
import jsonload.model.type.Column;
import jsonload.model.type.Storage;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.writing.database.ConstantDefaults;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.drift.DriftRules;
import jsonload.writing.table.drift.Overflow;
import jsonload.writing.table.write.BatchMemory;
import jsonload.writing.table.write.VersionColumn;
import jsonload.writing.table.write.WritePlan;
import org.jspecify.annotations.Nullable;

/** What a load does with one state of a table, whatever its rows are. Threads share it. */
public final class TablePlan {
    public final TableState state;
    public final Table table;
    public final TableProjection projection;
    public final TableKey key;
    public final WritePlan writing;
    public final List<ChildPlan> children = new ArrayList<>();
    public final DriftRules drift;
    public final Overflow overflow;
    public final List<String> warnings;
    public final TableDependencies dependencies;
    public final @Nullable VersionColumn versions;
    public final BatchMemory.Width width;

    /** Whether a trigger of the table or of a child may drop a row. The database then tells how many, but not which. */
    public final boolean mayDropRows;

    /** Null when no column may be made. */
    public final @Nullable ColumnNames naming;

    /** The table's columns and then the candidates, as rows are judged for them. */
    public final List<Column> columns = new ArrayList<>();

    /** For the bindings as they are stored. */
    public final BoundPlan bound;

    /** The index of the column that gets a new id for each row, or -1. */
    public final int rowId;

    /** What becomes of each row. It is INSERT for a table without a key, and never REPLACE. */
    public final TableOptions.Write write;

    public final MissingValues missing;

    /** The list has the tables from the root down to this one's parent. */
    TablePlan(
            ColumnOptions options,
            TableOptions tableOptions,
            TableState state,
            List<Table> above,
            Database database,
            RefusedWidenings refused)
            throws SQLException {
        this.state = state;
        this.table = state.table();
        check(tableOptions, table, database.dialect());
        this.naming = tableOptions.mayChange(table) ? ColumnNames.of(database, table, state.linking()) : null;
        this.projection = new TableProjection(options, tableOptions, state, naming, !above.isEmpty());
        this.key = TableKey.of(tableOptions, projection);
        this.write = key.columns().isEmpty()
                ? TableOptions.Write.INSERT
                : replacesTable() ? TableOptions.Write.OVERWRITE : tableOptions.write();
        this.drift = DriftPlan.rulesOf(projection, key, database, refused);
        this.overflow = DriftPlan.overflowOf(
                projection, database.dialect(), member -> projection.mayBeChild(member.key(), member.value()));
        this.rowId = above.isEmpty() ? rowIdOf(state) : -1;
        for (ChildTable child : state.children()) {
            children.add(new ChildPlan(
                    child,
                    projection,
                    Stream.concat(above.stream(), Stream.of(table)).toList(),
                    database,
                    refused));
        }
        this.writing = writePlan(above.size());
        this.dependencies = TableDependencies.of(state, !write.onlyInserts(), database.dialect());
        this.width = new BatchMemory.Width(table);
        this.mayDropRows = state.withDescendants().anyMatch(each -> each.table().has(Table.Trait.DROPS_ROWS));
        table.columns().forEach(column -> columns.add(columnFor(column, columns.size())));
        for (PlannedColumns.Candidate candidate : projection.columns.candidates()) {
            Column column = candidate.column();
            columns.add(new Column(
                    column.name(),
                    column.type(),
                    column.nullable() && !key.columns().contains(columns.size())));
        }
        Column version = key.version() < 0 ? null : columns.get(key.version());
        this.versions = version == null
                ? null
                : new VersionColumn(key.version(), version.name(), version.type(), options.times());
        this.missing =
                new MissingValues(projection, state, key, write, mergesRescued() ? overflow.rescuedColumn() : -1);
        this.bound = new BoundPlan(this, state.bindings());
        this.warnings = Stream.concat(
                        key.warnings().stream(),
                        (options.names().isEmpty() ? misplacedPaths() : List.<String>of()).stream())
                .toList();
    }

    private static int rowIdOf(TableState root) {
        Set<String> names = new HashSet<>(root.linking());
        root.bindings().holding(Binding.Holds.ROW_ID).forEach(binding -> names.add(binding.column()));
        return IntStream.of(root.table().indexesOf(column -> names.contains(column.name()) && !column.hasDefault()))
                .findFirst()
                .orElse(-1);
    }

    private WritePlan writePlan(int level) {
        boolean byKey = !write.onlyInserts() && hasKeyColumns();
        List<WritePlan.Child> linked = new ArrayList<>();
        for (int i = 0; i < children.size(); i++) {
            ChildPlan child = children.get(i);
            if (child.link != null) {
                linked.add(new WritePlan.Child(
                        i,
                        child.table.place(),
                        child.plan.writing,
                        child.link,
                        child.table.link().hasForeignKey()));
            }
        }
        return new WritePlan(
                table,
                byKey ? key.columns() : List.of(),
                mergesRescued() ? overflow.rescuedColumn() : -1,
                rowId,
                level,
                linked);
    }

    /** Whether the table has all the columns by which its rows are found. No row is written before it has. */
    public boolean hasKeyColumns() {
        return !state.isAbsent()
                && key.needed().stream().allMatch(i -> i < table.columns().size());
    }

    public boolean mayChange() {
        return naming != null;
    }

    public boolean lacksVersionColumn() {
        return key.version() >= table.columns().size();
    }

    /** Whether each row's rescued values are merged with the stored ones. */
    public boolean mergesRescued() {
        return write == TableOptions.Write.UPSERT && overflow.rescuedColumn() >= 0;
    }

    public List<String> keyNames() {
        return key.columns().stream().map(index -> columns.get(index).name()).toList();
    }

    /** Whether a row takes the place of the whole stored one, and so of all its children. */
    public boolean replacesStored(Change change) {
        return write.replacesStored(change);
    }

    public boolean replacesTable() {
        return projection.tableOptions.write() == TableOptions.Write.REPLACE;
    }

    /** Whether a row that is refused may be tried again at the end of its input. */
    public boolean letsRowsWait() {
        return replacesTable()
                || (write.onlyInserts() && !table.constraints().selfReferences().isEmpty());
    }

    /** A path that feeds the column which was made for it is in its place, whatever that column is called. */
    private List<String> misplacedPaths() {
        return bound.rows.misplacedPaths(
                column -> table.names().contains(column) && state.bindings().of(column) == null);
    }

    private static void check(TableOptions options, Table table, Dialect dialect) {
        if (options.write() != TableOptions.Write.INSERT
                && (options.write() != TableOptions.Write.OVERWRITE
                        || options.deleteWhen() != null
                        || options.versionColumn() != null)) {
            dialect.requireFullSupport("An Operation other than insert");
        }
        if (options.changes() != Options.TableChanges.NONE) {
            dialect.requireFullSupport(Options.TABLE_CHANGES.name());
        }
        if (table.isAbsent() && !options.mayChange(table)) {
            throw new NoSuchTable(
                    table.name(),
                    options.write() == TableOptions.Write.DELETE
                            ? ""
                            : ". Create it, or set Table Changes to create or extend");
        }
        if (table.has(Table.Trait.NO_ROLLBACK)) {
            throw new LoadFailure(
                    "The table " + table.name()
                            + " cannot roll back, so a failed load would leave rows in it. Load a table of an engine such as InnoDB");
        }
    }

    private Column columnFor(TableColumn column, int index) {
        boolean inKey = key.columns().contains(index);
        // A version takes no default, so that a row without one is seen to have none.
        boolean keepsStored = !inKey
                && (write == TableOptions.Write.UPSERT || write == TableOptions.Write.DELETE || index == key.version());
        boolean mayBeMissing = column.hasDefault()
                || state.linking().contains(column.name())
                || keepsStored
                || (!inKey && !column.nullable() && table.has(Table.Trait.TRIGGERS));
        return new Column(
                column.name(),
                column.type(),
                column.nullable() && (!inKey || key.takesNull()),
                Set.of(),
                keepsStored || state.linking().contains(column.name()) ? null : ConstantDefaults.jsonOf(column),
                new Storage(
                        column.sqlType(),
                        mayBeMissing,
                        column.stored().check(),
                        column.stored().extras()));
    }
}
