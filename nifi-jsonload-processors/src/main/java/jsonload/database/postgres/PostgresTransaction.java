package jsonload.database.postgres;

import java.sql.SQLException;
import jsonload.database.BulkInsert;
import jsonload.database.Dialect;
import jsonload.database.Sql;
import jsonload.database.Table;
import jsonload.database.Transaction;
import org.jspecify.annotations.Nullable;

final class PostgresTransaction extends Transaction {
    private final Dialect dialect;
    private boolean marked;

    PostgresTransaction(Sql sql, Dialect dialect) {
        super(sql);
        this.dialect = dialect;
    }

    /** A deferred constraint would fail only the commit, and name no row. */
    @Override
    public void beginRows(Table table) throws SQLException {
        if (table.has(Table.Trait.DEFERRED_CHECKS)) {
            sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        }
    }

    @Override
    public void begin() throws SQLException {
        super.begin();
        marked = false;
    }

    @Override
    public void mark() throws SQLException {
        sql.execute((marked ? "RELEASE jsonload; " : "") + "SAVEPOINT jsonload");
        marked = true;
    }

    @Override
    public boolean undo() throws SQLException {
        sql.execute("ROLLBACK TO jsonload");
        return true;
    }

    @Override
    public @Nullable BulkInsert bulkInsert(Table table, boolean upserts) throws SQLException {
        boolean refused = table.has(Table.Trait.NO_COPY)
                || (upserts && !"t".equals(sql.text("SELECT has_database_privilege(current_database(), 'TEMPORARY')")));
        return refused ? null : PostgresCopy.of(sql, dialect, table);
    }
}
