package jsonload.writing.table.binding;

import java.nio.charset.CharsetEncoder;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Statements;
import jsonload.writing.database.TableName;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** The table jsonload_columns, with a row for each bound column. Users keep it, so its columns change only with a migration. */
public final class BindingTable {
    public static final List<String> KEY = List.of("table_name", "column_name");

    public static final List<NewColumn> COLUMNS = List.of(
            new NewColumn("table_name", new ColumnType.Text(255), false),
            new NewColumn("column_name", new ColumnType.Text(255), false),
            new NewColumn("source", ColumnType.TEXT, true),
            new NewColumn("holds", ColumnType.TEXT, true),
            new NewColumn("inferred_type", ColumnType.TEXT, true),
            new NewColumn("bound_at", ColumnType.TIMESTAMP, true));

    private static final String OWNER_MARK = " of ";

    private final Database database;
    private final TableName table;
    private final String name;

    /** For the bindings of one table. */
    public BindingTable(Database database, TableName table) {
        this.database = database;
        this.table = table;
        this.name = database.dialect().quote(OwnTable.COLUMNS.beside(table));
    }

    /** A text that changes when the bindings do. */
    public String version() throws SQLException {
        return database.sql()
                .query(
                        "SELECT count(*), max(bound_at) FROM " + name + " WHERE table_name = ?",
                        row -> row.getString(1) + row.getString(2),
                        table.name())
                .getFirst();
    }

    /**
     * A binding whose column is not among these is void. MariaDB and MySQL describe a table as it is now, but read rows from a snapshot. So a
     * column that seems to have no binding may be one that another task has just made, and the bindings are read again.
     */
    public Bindings read(Collection<String> columns) throws SQLException {
        Bindings bindings = read(columns, "");
        Set<String> unbound = unboundAmong(columns, bindings);
        if (unbound.isEmpty() || database.dialect().readingLatest().isEmpty()) {
            return bindings;
        }
        UnboundColumns known = new UnboundColumns(database, table);
        if (known.includes(unbound)) {
            return bindings;
        }
        Bindings latest = read(columns, database.transaction().readLatest());
        known.remember(unboundAmong(columns, latest));
        return latest;
    }

    private static Set<String> unboundAmong(Collection<String> columns, Bindings bindings) {
        return columns.stream()
                .filter(column -> !bindings.byColumn().containsKey(column))
                .collect(Collectors.toSet());
    }

    private Bindings read(Collection<String> columns, String clause) throws SQLException {
        List<Binding> all = database.sql()
                .query(
                        "SELECT column_name, source, holds, inferred_type FROM " + name + " WHERE table_name = ?"
                                + clause,
                        row -> bindingOf(
                                row.getString(1),
                                parse(row.getString(2)),
                                Objects.toString(row.getString(3), ""),
                                row.getString(4)),
                        table.name());
        Set<String> existing = Set.copyOf(columns);
        return Bindings.of(all.stream()
                .filter(binding -> existing.contains(binding.column()) || binding.holds() == Binding.Holds.ELEMENTS)
                .toList());
    }

    /** {@code holds} is the text of the column of that name, such as "values" or "text of price". */
    private static Binding bindingOf(String column, @Nullable JsonPath source, String holds, @Nullable String type) {
        String[] parts = holds.split(OWNER_MARK, 2);
        return new Binding(
                column,
                source,
                EnumUtils.getEnumIgnoreCase(Binding.Holds.class, parts[0], Binding.Holds.VALUES),
                type,
                parts.length > 1 ? parts[1] : null);
    }

    private @Nullable JsonPath parse(@Nullable String source) {
        try {
            JsonPath path = source == null ? null : JsonPath.parse(source);
            return path == null ? null : JsonPath.of(path.fromDocument(), path.steps());
        } catch (IllegalArgumentException e) {
            throw new LoadFailure("A source of the table " + table + " in " + OwnTable.COLUMNS.tableName()
                    + " is no path: " + e.getMessage());
        }
    }

    /** The child tables that are bound to each table of the schema. */
    public Map<String, List<String>> childTables() throws SQLException {
        Map<String, List<String>> tables = database.sql()
                .groups(
                        "SELECT table_name, column_name FROM " + name + " WHERE holds = ?",
                        Spelling.fold(Binding.Holds.ELEMENTS.name()));
        tables.values().forEach(names -> names.replaceAll(Binding::childTableOf));
        return tables;
    }

    /** Removes the bindings of all but these columns, so that none comes back with a later column of its name. */
    public void keepOnly(Collection<String> columns) throws SQLException {
        Set<String> others = new HashSet<>(
                database.sql().texts("SELECT column_name FROM " + name + " WHERE table_name = ?", table.name()));
        columns.forEach(others::remove);
        for (String column : others) {
            database.sql()
                    .texts("DELETE FROM " + name + " WHERE table_name = ? AND column_name = ?", table.name(), column);
        }
    }

    /** None of the columns may have a binding yet. */
    public void add(List<Binding> bindings) throws SQLException {
        UnboundColumns.forget(database, table);
        CharsetEncoder characters = database.catalog().charset().newEncoder();
        Object now = database.timeOf(Instant.now());
        try (Statements statements = new Statements(database.sql())) {
            for (Binding binding : bindings) {
                String source = binding.source() == null
                        ? null
                        : JsonPath.withEscapes(
                                binding.source().text(), c -> !characters.canEncode(Character.toString(c)));
                database.insert(
                        statements,
                        OwnTable.COLUMNS.beside(table),
                        COLUMNS,
                        table.name(),
                        binding.column(),
                        source,
                        Spelling.fold(binding.holds().name())
                                + (binding.owner() == null ? "" : OWNER_MARK + binding.owner()),
                        binding.inferredType(),
                        now);
            }
        }
    }
}
