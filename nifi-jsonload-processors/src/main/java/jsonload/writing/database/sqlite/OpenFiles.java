package jsonload.writing.database.sqlite;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two copies of SQLite off one file. Each of NiFi's pools loads a copy of its own, and the copies do not see each other's
 * locks, because the operating system gives those to the whole process. They would lose rows, or corrupt the file.
 */
final class OpenFiles {
    /** The driver's own connections that may still be open, by their file. Their class tells the copy. */
    private static final Map<Path, Set<Connection>> CONNECTIONS = new HashMap<>();

    private OpenFiles() {}

    /** Fails while another copy has the connection's file open. */
    static void claim(Sql sql) throws SQLException {
        String name =
                sql.query("PRAGMA database_list", row -> row.getString("file")).getFirst();
        Connection own = driversOwn(sql.connection());
        if (own != null && name != null && !name.isEmpty()) {
            claim(Path.of(name), own);
        }
    }

    private static synchronized void claim(Path file, Connection own) throws SQLException {
        for (Iterator<Set<Connection>> files = CONNECTIONS.values().iterator(); files.hasNext(); ) {
            Set<Connection> open = files.next();
            for (Connection each : List.copyOf(open)) {
                if (each.isClosed()) {
                    open.remove(each);
                }
            }
            if (open.isEmpty()) {
                files.remove();
            }
        }
        Set<Connection> open =
                CONNECTIONS.computeIfAbsent(file, unused -> Collections.newSetFromMap(new IdentityHashMap<>()));
        if (open.stream()
                .anyMatch(other ->
                        other.getClass().getClassLoader() != own.getClass().getClassLoader())) {
            throw new LoadFailure(
                    "Another connection pool has the SQLite file " + file
                            + " open. Two pools would lose each other's rows, so give every component that uses this file the same pool");
        }
        open.add(own);
    }

    /** Null when the pool hides its driver. */
    private static @Nullable Connection driversOwn(Connection pooled) throws SQLException {
        try {
            Class<?> driver = Class.forName(
                    "org.sqlite.SQLiteConnection", false, pooled.getClass().getClassLoader());
            return pooled.isWrapperFor(driver) ? (Connection) pooled.unwrap(driver) : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
