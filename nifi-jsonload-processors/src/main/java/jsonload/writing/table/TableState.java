package jsonload.writing.table;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.BindingTable;
import jsonload.writing.table.binding.Bindings;
import org.jspecify.annotations.Nullable;

/**
 * A table and its bindings, as they stood at one moment.
 *
 * @param ownTables those of the bundle's tables that exist in its schema
 */
record TableState(Table table, Bindings bindings, Set<OwnTable> ownTables) {
    /** The table may be absent. */
    static TableState read(Database database, TableOptions options) throws SQLException {
        return of(database, options, database.catalog().find(options.schema(), options.name()));
    }

    /** The name is null for a table that was not found. */
    static TableState of(Database database, TableOptions options, @Nullable TableName name) throws SQLException {
        TableCatalog catalog = database.catalog();
        Table table = name == null
                ? catalog.absent(catalog.newName(options.schema(), options.name()))
                : catalog.describe(name);
        Set<OwnTable> own = catalog.ownTables(table.name().schema());
        Bindings bindings = name != null && own.contains(OwnTable.COLUMNS)
                ? new BindingTable(database, name).read(table.names())
                : Bindings.NONE;
        return new TableState(table, bindings, own);
    }

    List<OwnTable> missing(List<OwnTable> wanted) {
        return wanted.stream().filter(own -> !ownTables.contains(own)).toList();
    }

    /** Whether a change that was worked out for the other state still suits this one. */
    boolean hasColumnsOf(TableState other) {
        return table.name().equals(other.table.name())
                && table.has(Table.Trait.ABSENT) == other.table.has(Table.Trait.ABSENT)
                && table.names().equals(other.table.names())
                && bindings.equals(other.bindings);
    }
}
