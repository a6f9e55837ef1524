package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.BindingTable;
import jsonload.writing.table.plan.RefusedWidenings;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TableState;
import jsonload.writing.table.write.RememberedDeletes;

/** Changes a table, its bindings and the bundle's own tables. Each method runs in a transaction that holds the lock for that table. */
final class TableChanger {
    private final Database database;
    private final RefusedWidenings refused;

    TableChanger(Database database, RefusedWidenings refused) {
        this.database = database;
        this.refused = refused;
    }

    /** The statements that make one of the bundle's own tables beside another. */
    static List<String> statementsFor(OwnTable own, TableName beside, Dialect dialect) {
        Table table = Table.absent(own.beside(beside));
        return switch (own) {
            case LOADS -> dialect.change(table, LoadLog.LOAD_COLUMNS, LoadLog.LOAD_KEY);
            case REJECTS -> dialect.change(table, RejectLog.COLUMNS, RejectLog.KEY);
            case DELETES -> dialect.change(table, RememberedDeletes.COLUMNS, RememberedDeletes.KEY);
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
     * Gives a sentence for each thing that it has changed. DDL commits in MariaDB and MySQL, so the bindings of new columns are written
     * first. After a crash in between they are void, whereas a column without its binding would be open to any key.
     */
    List<String> apply(TableChange change) throws SQLException {
        TableState state = change.state();
        Table table = state.table();
        List<String> done = new ArrayList<>();
        Map<String, Binding> written = new LinkedHashMap<>();
        change.bindings().forEach(binding -> written.put(binding.column(), binding));
        for (TableColumn column : widen(table, change.widened())) {
            ColumnType wider =
                    requireNonNull(database.dialect().widerTypeOf(column)).type();
            written.put(
                    column.name(),
                    requireNonNull(written.getOrDefault(
                                    column.name(), state.bindings().byColumn().get(column.name())))
                            .withType(wider));
            done.add(describeWidening(table, column, database.dialect()));
        }

        BindingTable bindings = new BindingTable(database, table.name());
        bindings.keepOnly(state.bindings().byColumn().keySet().stream()
                .filter(column -> !written.containsKey(column))
                .toList());
        bindings.add(List.copyOf(written.values()));
        if (table.isAbsent()) {
            forgetEarlierTable(state);
        }
        for (String statement : change.additions(database.dialect())) {
            database.sql().execute(statement);
        }

        if (!change.added().isEmpty()) {
            String names = change.added().stream().map(NewColumn::name).collect(Collectors.joining(", "));
            done.add(
                    table.isAbsent()
                            ? "created %s with %s".formatted(table.name(), names)
                            : "added %s to %s".formatted(names, table.name()));
        }
        return done;
    }

    /** Removes the labels, rejects and remembered deletes of an earlier table of this name. */
    private void forgetEarlierTable(TableState state) throws SQLException {
        TableName table = state.table().name();
        for (OwnTable own : List.of(OwnTable.REJECTS, OwnTable.LOADS, OwnTable.DELETES)) {
            if (state.ownTables().contains(own)) {
                database.sql()
                        .texts(
                                "DELETE FROM " + database.dialect().quote(own.beside(table)) + " WHERE table_name = ?",
                                table.name());
            }
        }
    }

    private static String describeWidening(Table table, TableColumn column, Dialect dialect) {
        return "widened %s of %s from %s to %s"
                .formatted(
                        column.name(),
                        table.name(),
                        Binding.nameOf(column.type()),
                        Binding.nameOf(
                                requireNonNull(dialect.widerTypeOf(column)).type()));
    }

    /** Gives those of the columns that the database has widened. They go together if they can, since each statement rewrites the table. */
    private List<TableColumn> widen(Table table, List<TableColumn> columns) throws SQLException {
        String statement = columns.isEmpty() ? null : database.dialect().widen(table, columns);
        try {
            if (statement != null) {
                database.transaction().tryChange(statement);
            }
            return columns;
        } catch (SQLException e) {
            if (database.errors().causeOf(e) == SqlErrors.Cause.TRANSIENT) {
                throw e;
            }
        }
        if (columns.size() == 1) {
            refused.add(database, table, columns.getFirst());
            return List.of();
        }
        List<TableColumn> widened = new ArrayList<>();
        for (TableColumn column : columns) {
            widened.addAll(widen(table, List.of(column)));
        }
        return widened;
    }
}
