package jsonload.writing.table.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import jsonload.writing.database.Database;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;

/** The columns that their database has lately refused to widen, as it does for one in a view. Threads share it. */
public final class RefusedWidenings {
    /** A try costs a pass over an input and a lock on the table, and the view may be gone by the next one. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final int MAX_COLUMNS = 100_000;

    private record Key(String address, TableName table, String column) {}

    private final Cache<Key, Boolean> refused = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_COLUMNS)
            .expireAfterWrite(LIFETIME)
            .build();

    public void add(Database database, Table table, TableColumn column) {
        refused.put(new Key(database.address(), table.name(), column.name()), true);
    }

    boolean has(Database database, Table table, TableColumn column) {
        return refused.estimatedSize() > 0
                && refused.getIfPresent(new Key(database.address(), table.name(), column.name())) != null;
    }
}
