package jsonload.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** The transaction of one connection, which may hold rows for any number of tables. A subclass does what its database needs besides. */
public class Transaction {
    protected final Sql sql;
    private final Connection connection;
    private boolean restoresAutoCommit;
    private boolean isOpen;
    private @Nullable Savepoint savepoint;

    public Transaction(Sql sql) {
        this.sql = sql;
        this.connection = sql.connection();
    }

    /** Starts a transaction that will write. */
    public void begin() throws SQLException {
        if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            restoresAutoCommit = true;
        }
        isOpen = true;
    }

    /** Readies the transaction for rows, so that each is refused by its own statement and none is changed. */
    public void beginRows(Table table) throws SQLException {}

    public void commit() throws SQLException {
        connection.commit();
        isOpen = false;
        savepoint = null;
    }

    public void rollback() throws SQLException {
        if (isOpen) {
            isOpen = false;
            savepoint = null;
            connection.rollback();
        }
    }

    /** Marks the state that {@link #undo} goes back to, in place of the last mark. */
    public void mark() throws SQLException {
        if (connection.getMetaData().supportsSavepoints()) {
            if (savepoint != null) {
                connection.releaseSavepoint(savepoint);
            }
            savepoint = connection.setSavepoint();
        }
    }

    /** Goes back to the mark, which stays. Tells whether the database can. */
    public boolean undo() throws SQLException {
        if (savepoint != null) {
            connection.rollback(savepoint);
        }
        return savepoint != null;
    }

    /** Null where statements are the fastest way. */
    public @Nullable BulkInsert bulkInsert(Table table, boolean upserts) throws SQLException {
        return null;
    }

    /** Puts back what {@link #begin} and {@link #beginRows} set for the session. */
    protected void restoreSession() throws SQLException {}

    /** Rolls back what is not committed, and leaves the connection as it was found. */
    final void end() throws SQLException {
        rollback();
        restoreSession();
        if (restoresAutoCommit) {
            connection.setAutoCommit(true);
        }
    }
}
