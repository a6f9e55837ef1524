package jsonload.writing.database.sqlite;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.Transaction;

/** Begins and ends by statements, because the driver's own way always has the next transaction open, and may wait for its lock. */
final class SqliteTransaction extends Transaction {
    private static final int SQLITE_BUSY = 5;

    /** Nothing interrupts SQLite's own wait for a lock, so it waits this long at a time. */
    private static final long WAIT_MILLIS = 100;

    private final Dialect dialect;
    private final DeferredForeignKeys foreignKeys;
    private final List<TableName> keyTables = new ArrayList<>();
    private boolean hasSavepoint;

    SqliteTransaction(Sql sql, Dialect dialect) {
        super(sql);
        this.dialect = dialect;
        this.foreignKeys = new DeferredForeignKeys(sql, dialect);
    }

    /** A transaction that has read cannot wait for the write lock, so it takes that first. */
    @Override
    protected void start() throws SQLException {
        setAutoCommit(true);
        hasSavepoint = false;
        long timeout = sql.number("PRAGMA busy_timeout");
        sql.number("PRAGMA busy_timeout = " + Math.min(timeout, WAIT_MILLIS));
        try (Statement statement = sql.connection().createStatement()) {
            AtomicBoolean cancelled = new AtomicBoolean();
            sql.run(() -> cancelled.set(true), () -> takeLock(statement, timeout, cancelled));
        } finally {
            sql.number("PRAGMA busy_timeout = " + timeout);
        }
    }

    private static boolean takeLock(Statement statement, long timeout, AtomicBoolean cancelled) throws SQLException {
        for (long waited = WAIT_MILLIS; ; waited += WAIT_MILLIS) {
            try {
                return statement.execute("BEGIN IMMEDIATE");
            } catch (SQLException e) {
                if ((e.getErrorCode() & 0xFF) != SQLITE_BUSY || waited >= timeout || cancelled.get()) {
                    throw e;
                }
            }
        }
    }

    @Override
    protected void prepareFor(Table table) throws SQLException {
        foreignKeys.checkAtOnce(table);
    }

    @Override
    protected void sendCommit() throws SQLException {
        foreignKeys.stopChecking();
        while (!keyTables.isEmpty()) {
            sql.execute("DROP TABLE " + dialect.quote(keyTables.removeLast()));
        }
        sql.execute("COMMIT");
    }

    /** Some errors have rolled back already. A savepoint outside a transaction starts one, so that there is one to end. */
    @Override
    protected void sendRollback() throws SQLException {
        foreignKeys.forget();
        keyTables.clear();
        sql.execute("SAVEPOINT jsonload");
        sql.execute("ROLLBACK");
    }

    @Override
    protected boolean setSavepoint() throws SQLException {
        if (hasSavepoint) {
            sql.execute("RELEASE jsonload");
        }
        sql.execute("SAVEPOINT jsonload");
        hasSavepoint = true;
        return true;
    }

    @Override
    protected void rollBackToSavepoint() throws SQLException {
        sql.execute("ROLLBACK TO jsonload");
    }

    /** A table that is made by a query lacks the collations of its columns, so its index takes them from the unique ones of the source. */
    @Override
    protected TableName makeKeyTable(String name, Table table, List<String> key) throws SQLException {
        TableName made = new TableName("temp", name);
        Map<String, List<String>> collations = sql.groups(
                "SELECT info.name, info.coll FROM pragma_index_list(?) list, pragma_index_xinfo(list.name) info WHERE list.\"unique\" AND info.key",
                table.name().name());
        String parts = key.stream()
                .map(column -> dialect.quote(column) + " COLLATE "
                        + dialect.quote(collations
                                .getOrDefault(column, List.of("BINARY"))
                                .getFirst()))
                .collect(Collectors.joining(", "));
        sql.execute("CREATE TABLE %s AS SELECT %s FROM %s WHERE 0"
                .formatted(dialect.quote(made), dialect.each(key, "%s", ", "), dialect.quote(table.name())));
        sql.execute("CREATE UNIQUE INDEX %s ON %s (%s)"
                .formatted(dialect.quote(new TableName("temp", name + "_key")), dialect.quote(name), parts));
        keyTables.add(made);
        return made;
    }
}
