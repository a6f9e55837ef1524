package jsonload.database.sqlite;

import java.sql.SQLException;
import jsonload.database.Dialect;
import jsonload.database.Sql;
import jsonload.database.Table;
import jsonload.database.Transaction;

final class SqliteTransaction extends Transaction {
    private final DeferredForeignKeys foreignKeys;

    SqliteTransaction(Sql sql, Dialect dialect) {
        super(sql);
        this.foreignKeys = new DeferredForeignKeys(sql, dialect);
    }

    /** A transaction that has read cannot wait for the write lock, so it takes that first. The driver always has one open. */
    @Override
    public void begin() throws SQLException {
        super.begin();
        sql.execute("ROLLBACK");
        try {
            sql.execute("BEGIN IMMEDIATE");
        } catch (SQLException e) {
            sql.execute("BEGIN");
            throw e;
        }
    }

    @Override
    public void beginRows(Table table) throws SQLException {
        foreignKeys.checkAtOnce(table);
    }

    @Override
    public void commit() throws SQLException {
        foreignKeys.stopChecking();
        super.commit();
    }
}
