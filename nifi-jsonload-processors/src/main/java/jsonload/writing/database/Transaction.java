package jsonload.writing.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The transaction of one connection, which may hold rows for any number of tables. A subclass does what its database needs besides. */
public class Transaction {
    /** How long a change waits for others who use its table. New readers wait behind it for that long. */
    protected static final int TABLE_WAIT_SECONDS = 5;

    /** How long it waits for another change to the same table, which holds up no reader. */
    protected static final int CHANGE_WAIT_SECONDS = 60;

    protected final Sql sql;
    private final Connection connection;
    private final List<Table> tables = new ArrayList<>();
    private @Nullable Boolean foundAutoCommit;
    private int keyTables;
    private boolean isOpen;
    private boolean isEmpty;
    private boolean isMarked;
    private @Nullable Savepoint savepoint;
    private boolean releasesSavepoints = true;

    public Transaction(Sql sql) {
        this.sql = sql;
        this.connection = sql.connection();
    }

    /** Starts a transaction that will write. */
    public final void begin() throws SQLException {
        tables.clear();
        keyTables = 0;
        start();
        isOpen = true;
        isEmpty = true;
        isMarked = false;
    }

    /** Starts a transaction that will change a table. It waits until no other task or node is changing that table. */
    public final void beginChange(TableName table) throws SQLException {
        reset();
        begin();
        isEmpty = false;
        lockChanges(table);
    }

    /** Runs a statement of a change. If it fails, the change can go on. */
    public void tryChange(String statement) throws SQLException {
        sql.execute(statement);
    }

    /** Readies the transaction for rows of a table, so that each is refused by its own statement and none is changed. */
    public final void beginRows(Table table) throws SQLException {
        tables.add(table);
        prepareFor(table);
        // An earlier savepoint would undo that.
        isMarked = false;
    }

    public final void commit() throws SQLException {
        sendCommit();
        isOpen = false;
    }

    public final void rollback() throws SQLException {
        if (isOpen) {
            isOpen = false;
            sendRollback();
        }
    }

    /** Also ends a transaction that a query has opened by itself, which may have failed and would not see later changes. */
    public final void reset() throws SQLException {
        if (isOpen) {
            rollback();
        } else if (!connection.getAutoCommit()) {
            connection.rollback();
        }
    }

    /** Whether nothing has been written, so that {@link #undo} needs no mark. */
    public final boolean isEmpty() {
        return isEmpty;
    }

    /**
     * Lets the next SELECT see all that others have committed, where a transaction would read its snapshot. Gives the clause that this
     * SELECT must end with.
     */
    public String readLatest() throws SQLException {
        return "";
    }

    /** Whether it has neither written nor been readied for rows, so that a rollback would lose nothing. */
    protected final boolean isUnused() {
        return !isOpen || (isEmpty && !isMarked && tables.isEmpty());
    }

    /** Notes that something has been written which no later {@link #undo} may take back. */
    public final void keep() {
        isEmpty = false;
        isMarked = false;
    }

    /** Makes sure that {@link #undo} can come back to the present state. */
    public final void mark() throws SQLException {
        if (!isMarked) {
            isMarked = setSavepoint();
        }
    }

    /** Takes back what was written since the last {@link #keep}. Tells whether the database can. */
    public final boolean undo() throws SQLException {
        if (isMarked) {
            rollBackToSavepoint();
        } else if (isEmpty) {
            List<Table> prepared = List.copyOf(tables);
            rollback();
            begin();
            for (Table table : prepared) {
                beginRows(table);
            }
        }
        return isMarked || isEmpty;
    }

    /** Null where statements are the fastest way. */
    public @Nullable BulkInsert bulkInsert(Table table) throws SQLException {
        return null;
    }

    /** Null where statements are the fastest way. */
    public @Nullable Stage stage(Table table) throws SQLException {
        return null;
    }

    /** Makes an empty table with some columns of another, and a unique index on them all. It lasts until the transaction ends. */
    public final TableName makeKeyTable(Table table, List<String> key) throws SQLException {
        TableName made = makeKeyTable(OwnTable.PREFIX + "keys_" + keyTables++, table, key);
        keep();
        return made;
    }

    protected TableName makeKeyTable(String name, Table table, List<String> key) throws SQLException {
        throw new UnsupportedOperationException();
    }

    /** Keeps others from writing to a table until the transaction ends. They can still read it. */
    public void lockForWriting(Table table) throws SQLException {}

    protected void start() throws SQLException {
        savepoint = null;
        setAutoCommit(false);
    }

    protected final void setAutoCommit(boolean wanted) throws SQLException {
        if (connection.getAutoCommit() != wanted) {
            connection.setAutoCommit(wanted);
            foundAutoCommit = !wanted;
        }
    }

    /** Holds a lock for changes to this table until the transaction ends. */
    protected void lockChanges(TableName table) throws SQLException {}

    protected void prepareFor(Table table) throws SQLException {}

    protected void sendCommit() throws SQLException {
        connection.commit();
    }

    protected void sendRollback() throws SQLException {
        connection.rollback();
    }

    /** Sets a savepoint in place of the last one, and tells whether the database can. */
    protected boolean setSavepoint() throws SQLException {
        if (!connection.getMetaData().supportsSavepoints()) {
            return false;
        }
        try {
            if (savepoint != null && releasesSavepoints) {
                connection.releaseSavepoint(savepoint);
            }
        } catch (SQLException unsupported) {
            // The drivers of SQL Server and Oracle cannot release one. A lost connection shows again at once.
            releasesSavepoints = false;
        }
        savepoint = connection.setSavepoint();
        return true;
    }

    protected void rollBackToSavepoint() throws SQLException {
        connection.rollback(requireNonNull(savepoint));
    }

    /** Puts back what was set for the session. */
    protected void restoreSession() throws SQLException {}

    /** Rolls back what is not committed, and leaves the connection as it was found. */
    final void end() throws SQLException {
        rollback();
        restoreSession();
        if (foundAutoCommit != null) {
            connection.setAutoCommit(foundAutoCommit);
        }
    }
}
