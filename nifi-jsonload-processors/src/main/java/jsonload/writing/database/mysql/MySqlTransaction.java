package jsonload.writing.database.mysql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jsonload.model.fault.Spelling;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.Transaction;
import org.jspecify.annotations.Nullable;

final class MySqlTransaction extends Transaction {

    private final Dialect dialect;
    private final MySqlSession session;
    private final List<TableName> keyTables = new ArrayList<>();
    private boolean modeSet;
    private boolean zoneSet;
    private @Nullable String lock;

    /** The session's own limit on the wait for a table, while a change has set another. */
    private long tableWait;

    MySqlTransaction(Sql sql, Dialect dialect, MySqlSession session) {
        super(sql);
        this.dialect = dialect;
        this.session = session;
    }

    @Override
    protected void start() throws SQLException {
        super.start();
        dropKeyTables();
        if (!modeSet) {
            Set<String> modes = new LinkedHashSet<>(List.of(session.mode().split(",")));
            modes.addAll(List.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO"));
            modes.removeAll(Set.of("", "EMPTY_STRING_IS_NULL"));
            sql.texts("SET SESSION sql_mode = ?", String.join(",", modes));
            modeSet = true;
        }
    }

    /** Sets the session's zone to its current fixed offset. In a zone with summer time, a local time in the repeated hour is ambiguous. With the current offset it is not, and now() gives the same value as before. */
    @Override
    protected void prepareFor(Table table) throws SQLException {
        if (!zoneSet
                && table.columns().stream()
                        .anyMatch(column -> column.stored().name().equals("timestamp"))) {
            sql.texts("SET SESSION time_zone = ?", session.offset().getId().replace("Z", "+00:00"));
            zoneSet = true;
        }
    }

    /** DDL commits, so the lock is one that outlasts transactions. */
    @Override
    protected void lockChanges(TableName table) throws SQLException {
        String name = OwnTable.PREFIX
                + Integer.toHexString(Spelling.fold(table.toString()).hashCode());
        if (!"1".equals(sql.text("SELECT get_lock(?, ?)", name, CHANGE_WAIT_SECONDS))) {
            throw new DatabaseFailure("Another task is still changing the table " + table, true);
        }
        tableWait = sql.number("SELECT @@lock_wait_timeout");
        lock = name;
        sql.execute("SET SESSION lock_wait_timeout = " + Math.min(tableWait, TABLE_WAIT_SECONDS));
    }

    @Override
    protected void sendCommit() throws SQLException {
        super.sendCommit();
        unlock();
    }

    @Override
    protected void sendRollback() throws SQLException {
        super.sendRollback();
        unlock();
    }

    private void unlock() throws SQLException {
        if (lock != null) {
            sql.texts("SELECT release_lock(?)", lock);
            lock = null;
            sql.execute("SET SESSION lock_wait_timeout = " + tableWait);
        }
    }

    /** The index is made with the table, since CREATE INDEX would commit. */
    @Override
    protected TableName makeKeyTable(String name, Table table, List<String> key) throws SQLException {
        TableName made = new TableName(table.name().schema(), name);
        sql.execute("CREATE TEMPORARY TABLE %1$s (PRIMARY KEY (%2$s)) ENGINE=InnoDB SELECT %2$s FROM %3$s WHERE false"
                .formatted(dialect.quote(made), dialect.each(key, "%s", ", "), dialect.quote(table.name())));
        keyTables.add(made);
        return made;
    }

    /** A temporary table outlasts its transaction here. */
    private void dropKeyTables() throws SQLException {
        while (!keyTables.isEmpty()) {
            sql.execute("DROP TEMPORARY TABLE IF EXISTS " + dialect.quote(keyTables.removeLast()));
        }
    }

    /** A locking read holds up other tasks until the commit, so a new snapshot is taken instead where that loses nothing. */
    @Override
    public String readLatest() throws SQLException {
        if (lock != null) {
            // The snapshot of a change is younger than its lock, which keeps others from changing the table.
            return "";
        } else if (!isUnused()) {
            return dialect.readingLatest();
        } else if (!sql.connection().getAutoCommit()) {
            sendRollback();
        }
        return "";
    }

    /** LOCK TABLES would commit, so this locks all the rows and the gaps between them. */
    @Override
    public void lockForWriting(Table table) throws SQLException {
        sql.number("SELECT count(*) FROM " + dialect.quote(table.name()) + dialect.readingForUpdate());
    }

    @Override
    protected void restoreSession() throws SQLException {
        dropKeyTables();
        if (modeSet) {
            sql.texts("SET SESSION sql_mode = ?, time_zone = ?", session.mode(), session.zone());
        }
    }
}
