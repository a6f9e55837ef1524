package jsonload.writing.table.binding;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.Set;
import java.util.UUID;
import jsonload.writing.database.Database;
import jsonload.writing.database.TableName;

/**
 * Remembers which columns of a table had no binding when its latest bindings were read. Such a read may take a lock that keeps other tasks
 * from binding until the commit, so it is not repeated while the table keeps its definition and gets no binding from this process.
 */
final class UnboundColumns {
    private static final int MAX_CHARACTERS = 4_000_000;

    private static final Cache<Key, Entry> KNOWN = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CHARACTERS)
            .<Key, Entry>weigher((key, entry) -> entry.tableVersion.length())
            .build();

    private record Key(UUID database, TableName table) {}

    private record Entry(String tableVersion, Set<String> columns) {}

    private final Key key;
    private final String tableVersion;

    /** For the table as it is now. */
    UnboundColumns(Database database, TableName table) throws SQLException {
        key = new Key(database.id(), table);
        tableVersion = String.valueOf(database.catalog().version(table));
    }

    boolean includes(Set<String> columns) {
        Entry known = KNOWN.getIfPresent(key);
        return known != null && known.tableVersion.equals(tableVersion) && known.columns.containsAll(columns);
    }

    void remember(Set<String> columns) {
        KNOWN.put(key, new Entry(tableVersion, columns));
    }

    static void forget(Database database, TableName table) throws SQLException {
        KNOWN.invalidate(new Key(database.id(), table));
    }
}
