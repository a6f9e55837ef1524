package jsonload.writing.table;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.BindingTable;

/** Changes a table, its bindings and the bundle's own tables. Each method runs in a transaction that holds the lock for that table. */
final class TableChanger {
    private TableChanger() {}

    /** The statements that make one of the bundle's own tables beside another. */
    static List<String> statementsFor(OwnTable own, TableName beside, Dialect dialect) {
        Table table = Table.absent(own.beside(beside));
        return switch (own) {
            case LOADS -> dialect.change(table, LoadLog.LOAD_COLUMNS, LoadLog.LOAD_KEY);
            case REJECTS -> dialect.change(table, LoadLog.REJECT_COLUMNS, LoadLog.REJECT_KEY);
            case COLUMNS ->
                Stream.concat(
                                dialect.change(table, BindingTable.COLUMNS, BindingTable.KEY).stream(),
                                dialect.grantReading(table.name()).stream())
                        .toList();
        };
    }

    /** Another task may have made it in the meantime. */
    static void make(Database database, OwnTable own, TableName beside) throws SQLException {
        if (!database.catalog().ownTables(beside.schema()).contains(own)) {
            for (String statement : statementsFor(own, beside, database.dialect())) {
                database.sql().execute(statement);
            }
        }
    }

    /**
     * DDL commits in MariaDB and MySQL, so the bindings are written first. After a crash in between they are void, whereas a column
     * without its binding would be open to any key.
     */
    static void apply(Database database, TableState state, TableChange change) throws SQLException {
        Table table = state.table();
        BindingTable bindings = new BindingTable(database, table.name());
        List<String> kept = new ArrayList<>(table.names());
        change.bindings().forEach(binding -> kept.remove(binding.column()));
        bindings.keepOnly(kept);
        bindings.add(change.bindings());
        if (table.has(Table.Trait.ABSENT)) {
            LoadLog.forget(database, table.name(), state.ownTables());
        }
        for (String statement : change.statements()) {
            database.sql().execute(statement);
        }
    }
}
