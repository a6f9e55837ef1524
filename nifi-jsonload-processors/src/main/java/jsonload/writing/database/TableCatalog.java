package jsonload.writing.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import org.jspecify.annotations.Nullable;

/** Finds and describes the tables that one connection sees. */
public abstract class TableCatalog {
    /** The table of exactly this name, else the only one in another letter case, else null. */
    public final @Nullable TableName find(@Nullable String schema, String name) throws SQLException {
        List<TableName> tables = tablesNamed(schema, name).stream()
                .filter(table -> table.name().equalsIgnoreCase(name))
                .toList();
        tables = preferring(
                preferring(tables, table -> Objects.equals(table.schema(), schema)),
                table -> table.name().equals(name));
        if (tables.size() > 1) {
            throw new LoadFailure(
                    "Table Name %s could be any of %s; spell it exactly".formatted(Fault.quote(name), tables));
        }
        return tables.isEmpty() ? null : tables.getFirst();
    }

    private static List<TableName> preferring(List<TableName> tables, Predicate<TableName> exact) {
        return tables.stream().anyMatch(exact) ? tables.stream().filter(exact).toList() : tables;
    }

    /** At least the tables that have this name in any letter case, in this schema or else the connection's. */
    protected abstract List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException;

    /** Those of the bundle's own tables that are in a schema. */
    public final Set<OwnTable> ownTables(@Nullable String schema) throws SQLException {
        List<String> names = namesWithOwnPrefix(schema);
        return Stream.of(OwnTable.values())
                .filter(own -> names.contains(own.tableName()))
                .collect(Collectors.toSet());
    }

    /** At least the names in a schema that start as the bundle's own do. There are none where the bundle makes no tables. */
    protected List<String> namesWithOwnPrefix(@Nullable String schema) throws SQLException {
        return List.of();
    }

    /** The name under which a missing table would be created. */
    public TableName newName(@Nullable String schema, String name) throws SQLException {
        return new TableName(schema, name);
    }

    /**
     * A text that tells which table a name leads to on this connection, and that changes when the table is altered or one of
     * the {@link OwnTable}s is made beside it. Null when there is no such table, or only {@link #describe} can tell.
     */
    public @Nullable String version(TableName table) throws SQLException {
        return null;
    }

    public abstract Table describe(TableName table) throws SQLException;

    /** The foreign keys from one table to another, which may be the same. */
    public abstract List<Constraints.Reference> foreignKeys(TableName table, TableName parent) throws SQLException;

    /** The tables beside one whose names start with a text. */
    public List<TableName> tablesStartingWith(TableName beside, String start) throws SQLException {
        return tablesNamed(beside.schema(), start).stream()
                .filter(table -> Objects.equals(table.schema(), beside.schema())
                        && table.name().regionMatches(true, 0, start, 0, start.length()))
                .toList();
    }

    /** Describes a table that has yet to be created. */
    public Table absent(TableName table) throws SQLException {
        return Table.absent(table);
    }

    /** The characters that the database can hold in names, and in the text columns that are made here. */
    public Charset charset() throws SQLException {
        return UTF_8;
    }

    /** Whether an error comes of a column's counter that has no number left, although its code blames the row. */
    public boolean isCounterExhausted(Table table, TableColumn column, SQLException error) throws SQLException {
        return false;
    }
}
