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
 * from binding until the commit, so it is not repeated for columns that the user made.
 */
final class UnboundColumns {
    /** A table's version is its definition, so its length also stands for the number of its columns. */
    private static final int MAX_CHARACTERS = 4_000_000;

    private static final Cache<Key, Set<String>> KNOWN = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CHARACTERS)
            .<Key, Set<String>>weigher((key, columns) -> key.version.length())
            .build();

    private record Key(UUID database, TableName table, String version) {}

    private final Key key;

    /** For the table as it is now. */
    UnboundColumns(Database database, TableName table) throws SQLException {
        key = new Key(database.id(), table, String.valueOf(database.catalog().version(table)));
    }

    boolean includes(Set<String> columns) {
        Set<String> known = KNOWN.getIfPresent(key);
        return known != null && known.containsAll(columns);
    }

    void remember(Set<String> columns) {
        KNOWN.put(key, columns);
    }
}
