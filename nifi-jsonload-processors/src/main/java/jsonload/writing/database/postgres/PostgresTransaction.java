package jsonload.writing.database.postgres;

import java.sql.SQLException;
import java.util.List;
import jsonload.model.fault.Spelling;
import jsonload.writing.database.BulkInsert;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Stage;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.Transaction;
import org.jspecify.annotations.Nullable;

final class PostgresTransaction extends Transaction {
    private final Dialect dialect;
    private boolean hasSavepoint;
    private int stages;

    PostgresTransaction(Sql sql, Dialect dialect) {
        super(sql);
        this.dialect = dialect;
    }

    @Override
    protected void start() throws SQLException {
        super.start();
        hasSavepoint = false;
    }

    /** At a stricter level, the transaction would not see what the last holder of the lock has done. */
    @Override
    protected void lockChanges(TableName table) throws SQLException {
        sql.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        waitAtMost(CHANGE_WAIT_SECONDS);
        sql.texts(
                "SELECT pg_advisory_xact_lock(?, ?)",
                OwnTable.PREFIX.hashCode(),
                Spelling.fold(table.toString()).hashCode());
        waitAtMost(TABLE_WAIT_SECONDS);
    }

    /** Sets lock_timeout for this transaction, unless the session already has a shorter one. */
    private void waitAtMost(int seconds) throws SQLException {
        sql.texts(
                "SELECT set_config(name, least(nullif(setting::int, 0), ?)::text, true) FROM pg_settings WHERE name = 'lock_timeout'",
                1000 * seconds);
    }

    @Override
    public void tryChange(String statement) throws SQLException {
        setSavepoint();
        try {
            sql.execute(statement);
        } catch (SQLException e) {
            rollBackToSavepoint();
            throw e;
        }
    }

    /** A deferred constraint would fail only the commit, and name no row. */
    @Override
    protected void prepareFor(Table table) throws SQLException {
        if (table.has(Table.Trait.DEFERRED_CHECKS)) {
            sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        }
    }

    @Override
    protected boolean setSavepoint() throws SQLException {
        sql.execute((hasSavepoint ? "RELEASE jsonload; " : "") + "SAVEPOINT jsonload");
        hasSavepoint = true;
        return true;
    }

    @Override
    protected void rollBackToSavepoint() throws SQLException {
        sql.execute("ROLLBACK TO jsonload");
    }

    @Override
    public @Nullable BulkInsert bulkInsert(Table table) throws SQLException {
        CopyApi api = table.has(Table.Trait.NO_COPY) ? null : CopyApi.of(sql);
        return api == null ? null : new PostgresCopy(sql, dialect, api, table, table.name(), List.of());
    }

    @Override
    public @Nullable Stage stage(Table table) throws SQLException {
        CopyApi api = "t".equals(sql.text("SELECT has_database_privilege(current_database(), 'TEMPORARY')"))
                ? CopyApi.of(sql)
                : null;
        return api == null ? null : PostgresStage.of(sql, dialect, api, table, stages++);
    }

    @Override
    protected TableName makeKeyTable(String name, Table table, List<String> key) throws SQLException {
        TableName made = new TableName("pg_temp", name);
        sql.execute(
                "CREATE TEMP TABLE %1$s ON COMMIT DROP AS SELECT %2$s FROM %3$s WITH NO DATA; CREATE UNIQUE INDEX ON %1$s (%2$s)"
                        .formatted(dialect.quote(made), dialect.each(key, "%s", ", "), dialect.quote(table.name())));
        return made;
    }

    @Override
    public void lockForWriting(Table table) throws SQLException {
        sql.execute("LOCK TABLE " + dialect.quote(table.name()) + " IN SHARE ROW EXCLUSIVE MODE");
    }
}
