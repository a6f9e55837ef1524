package jsonload.table;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.database.Database;
import jsonload.database.Table;
import jsonload.database.TableColumn;
import jsonload.decode.Decoders;
import jsonload.expression.Expr;
import jsonload.fault.BadSetting;
import jsonload.fault.Fault;
import jsonload.fault.LoadFailure;
import jsonload.fault.Spelling;
import jsonload.json.JsonString;
import jsonload.name.KeyPath;
import jsonload.name.NameMatcher;
import jsonload.name.SqlNames;
import jsonload.option.ColumnOptions;
import jsonload.option.Options;
import jsonload.path.PathNames;
import jsonload.plan.AcceptedRow;
import jsonload.plan.DeclaredColumns;
import jsonload.plan.Projections;
import jsonload.plan.RowPlan;
import jsonload.plan.WholeRowJudge;
import jsonload.type.Column;
import jsonload.type.Storage;
import jsonload.value.Slots;
import org.jspecify.annotations.Nullable;

/** The row plan for one state of a table. Its columns are the table's, and then the candidates. Threads share it. */
final class TablePlan {
    final Table table;
    final CandidateColumns candidates;
    final RowPlan rows;

    /** The indexes of the key's columns. Empty when rows are only inserted into a table that exists. */
    final List<Integer> key;

    final TableOptions.Write write;
    final boolean mayChange;

    TablePlan(ColumnOptions options, TableOptions tableOptions, Table table, Database database) throws SQLException {
        check(tableOptions, table, database);
        this.table = table;
        this.mayChange = tableOptions.mayChange(table);
        List<String> sources = new ArrayList<>(namedSources(options, table, mayChange));
        this.candidates = new CandidateColumns(
                options, tableOptions, table, sources, database.dialect().reservedNames());
        List<String> names = Stream.concat(
                        table.names().stream(), candidates.columns().stream().map(Column::name))
                .toList();
        requireRescued(options, names, table);
        this.key = keyOf(tableOptions, table, names);
        this.write = tableOptions.write() == TableOptions.Write.REPLACE && key.isEmpty()
                ? TableOptions.Write.INSERT
                : tableOptions.write();
        List<Column> columns = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            columns.add(columnFor(column, key.contains(columns.size())));
        }
        for (Column column : candidates.columns()) {
            columns.add(new Column(column.name(), column.type(), column.nullable() && !key.contains(columns.size())));
        }
        if (!options.namesSources()) {
            sources.addAll(Projections.withoutRescued(options, names));
            addTemporaries(options, tableOptions, sources);
        }
        boolean exact = tableOptions.changes() != Options.TableChanges.NONE;
        Expr deleteWhen = tableOptions.deleteWhen();
        this.rows = RowPlan.of(
                options,
                TableProjection.of(
                        options,
                        columns,
                        sources,
                        exact,
                        mayChange && !options.namesSources(),
                        deleteWhen == null
                                ? WholeRowJudge::new
                                : compiler -> new ChangeJudge(compiler, deleteWhen, key)));
    }

    private static void check(TableOptions options, Table table, Database database) throws SQLException {
        if (options.write() != TableOptions.Write.INSERT
                && (options.write() != TableOptions.Write.REPLACE || options.deleteWhen() != null)) {
            database.dialect().requireFullSupport("An Operation other than insert");
        }
        if (options.changes() != Options.TableChanges.NONE) {
            database.dialect().requireFullSupport(Options.TABLE_CHANGES.name());
        }
        if (table.has(Table.Trait.ABSENT) && !options.mayChange(table)) {
            throw options.noSuchTable(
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

    /** The plain names in Columns or, for paths, the table's columns and then names for the paths beyond them. */
    static List<String> namedSources(ColumnOptions options, Table table, boolean mayChange) {
        if (!options.names().isEmpty() || options.paths().isEmpty()) {
            return options.names();
        }
        List<String> names = new ArrayList<>(Projections.withoutRescued(options, table.names()));
        if (mayChange) {
            PathNames.of(options.paths()).stream()
                    .skip(names.size())
                    .map(name -> names.contains(name) ? SqlNames.hashed(KeyPath.of(name)) : name)
                    .toList()
                    .forEach(names::add);
        }
        return names;
    }

    static void requireRescued(ColumnOptions options, List<String> columns, Table table) {
        if (options.rescues() && !columns.contains(ColumnOptions.RESCUED)) {
            throw new BadSetting(
                    Options.UNKNOWN_FIELDS.name(),
                    "rescue needs a text or JSON column " + ColumnOptions.RESCUED + " in the table " + table.name());
        }
    }

    /** Delete When may read a key that is not stored. So may any expression while the key has no column yet. */
    private static void addTemporaries(ColumnOptions options, TableOptions tableOptions, List<String> sources) {
        List<Expr.Name> names = new ArrayList<>(
                tableOptions.deleteWhen() == null
                        ? List.of()
                        : tableOptions.deleteWhen().names().toList());
        if (tableOptions.changes() != Options.TableChanges.NONE) {
            DeclaredColumns.operands(options).forEach(operand -> names.add(operand.name()));
        }
        for (Expr.Name name : names) {
            if (new NameMatcher(sources, NameMatcher.Mode.TABLE).find(name.name()) == null
                    && options.derived().stream().noneMatch(item -> item.name().equals(name.name()))) {
                sources.add(name.name());
            }
        }
    }

    private static List<Integer> keyOf(TableOptions options, Table table, List<String> names) {
        boolean absent = table.has(Table.Trait.ABSENT);
        if (options.write() == TableOptions.Write.INSERT && !absent) {
            return List.of();
        }
        NameMatcher matcher = new NameMatcher(names, NameMatcher.Mode.TABLE);
        List<Integer> key = new ArrayList<>();
        for (String name : options.keyColumns().isEmpty() ? table.primaryKey() : options.keyColumns()) {
            if (matcher.indexOf(name) < 0) {
                throw new BadSetting(
                        Options.KEY_COLUMNS.name(),
                        "there is no column " + Fault.quote(name) + Spelling.suggest(name, names));
            }
            key.add(matcher.indexOf(name));
        }
        if (key.isEmpty() && (options.write() == TableOptions.Write.UPSERT || options.deleteWhen() != null)) {
            throw new LoadFailure("The table " + table.name()
                    + " has no primary key to upsert or delete by. Name a unique key in Key Columns");
        }
        if (!key.isEmpty()
                && !absent
                && !table.uniqueKeys().contains(key.stream().map(names::get).collect(Collectors.toSet()))) {
            throw new BadSetting(
                    Options.KEY_COLUMNS.name(),
                    "the table " + table.name() + " has no unique index on exactly "
                            + Fault.list(options.keyColumns()));
        }
        return key;
    }

    private Column columnFor(TableColumn column, boolean inKey) {
        boolean keepsStored = write == TableOptions.Write.UPSERT || write == TableOptions.Write.DELETE;
        boolean mayBeMissing = column.hasDefault()
                || (!inKey && (keepsStored || (!column.nullable() && table.has(Table.Trait.TRIGGERS))));
        return new Column(
                column.name(),
                column.type(),
                column.nullable() && !inKey,
                Set.of(),
                keepsStored && !inKey ? null : constantOf(column),
                new Storage(column.sqlType(), mayBeMissing, column.stored().check()));
    }

    /** A default that the engine can apply itself, which lets rows with and without the value go in one COPY. */
    static @Nullable String constantOf(TableColumn column) {
        String json = column.constantJson();
        return json != null && Decoders.takesUnchanged(column.type(), json) ? json : null;
    }

    /** Whether two rows can share a statement. An upsert sets the columns that its row has, so those must be the same. */
    boolean areAlike(PendingRow one, PendingRow other) {
        boolean alike = one.deletes() == other.deletes();
        for (int i = 0;
                alike
                        && write != TableOptions.Write.INSERT
                        && !one.deletes()
                        && i < table.columns().size();
                i++) {
            alike = (one.slots()[i] == null) == (other.slots()[i] == null) || resets(i);
        }
        return alike;
    }

    /** Whether a missing value puts the column of a stored row back to its default. */
    private boolean resets(int column) {
        return write == TableOptions.Write.REPLACE
                && !table.columns().get(column).isGenerated();
    }

    /** The columns that a row sets when the table has its key. */
    int[] updatedBy(PendingRow row) {
        return IntStream.range(0, table.columns().size())
                .filter(i -> !key.contains(i) && (row.slots()[i] != null || resets(i)))
                .toArray();
    }

    /** The clause that makes an INSERT of this row an upsert. Empty where there is none, or none is needed. */
    String onConflict(PendingRow row, Database database) throws SQLException {
        return write == TableOptions.Write.INSERT || table.has(Table.Trait.NO_UPSERT)
                ? ""
                : database.dialect()
                        .onConflict(names(key.stream().mapToInt(i -> i).toArray()), names(updatedBy(row)));
    }

    /** Whether an INSERT can apply a row. The database checks the row that it would insert, even when it goes on to update. */
    boolean suitsInsert(PendingRow row) {
        return write == TableOptions.Write.INSERT
                || (!row.deletes()
                        && !table.has(Table.Trait.NO_UPSERT)
                        && IntStream.range(0, table.columns().size())
                                .noneMatch(i -> row.slots()[i] == null
                                        && !table.columns().get(i).nullable()
                                        && !table.columns().get(i).hasDefault()));
    }

    /** Equal for rows that plainly have the same key. PostgreSQL refuses a statement that would change one row twice. */
    Object keyOf(PendingRow row) {
        List<Object> values = new ArrayList<>(key.size());
        for (int i : key) {
            Object slot = row.slots()[i];
            values.add(slot == null ? new Object() : slot instanceof JsonString string ? string.text() : slot);
        }
        return values;
    }

    List<String> names(int[] columns) {
        return IntStream.of(columns)
                .mapToObj(i -> table.columns().get(i).name())
                .toList();
    }

    /** Whether the input must be read for its columns before any row is written. */
    boolean needsColumnsFirst() {
        return table.has(Table.Trait.ABSENT) || candidates.columns().stream().anyMatch(candidates::isMadeAnyway);
    }

    /** Whether a row has a value for which the table has no column yet. */
    boolean needsColumnFor(AcceptedRow row) {
        if (!mayChange || (deletes(row) && !table.has(Table.Trait.ABSENT))) {
            return false;
        }
        for (int i = table.columns().size(); i < rows.columns().size(); i++) {
            if (Slots.unwrap(row.slots()[i]) != null) {
                return true;
            }
        }
        return !row.newKeys().isEmpty() || table.has(Table.Trait.ABSENT);
    }

    boolean deletes(AcceptedRow row) {
        return rows.judge() instanceof ChangeJudge judge && judge.deletes(row.slots());
    }
}
