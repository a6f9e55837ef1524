package jsonload.writing.table.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.BindingTable;
import org.jspecify.annotations.Nullable;

/** Keeps what was compiled from each table for as long as that table and its bindings stay as they are. Threads share it. */
public final class TableCache<T> {
    /** Another table may come to match the name better, which no version shows. */
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    /** A stream may have a table for each FlowFile. Each counts its columns and TABLE_WEIGHT. */
    private static final int MAX_WEIGHT = 100_000;

    private static final int TABLE_WEIGHT = 20;

    private record Key(String url, TableName wanted, String version) {}

    /** The version of the bindings is null where the schema has no table for them. */
    private record Entry<T>(TableName table, @Nullable String bindingsVersion, T compiled, int weight) {}

    public interface Compiler<T> {
        T compile(TableState state, Database database) throws SQLException;

        /** Whether the other tables that something was compiled from are still as they were. */
        default boolean isCurrent(T compiled, Database database) throws SQLException {
            return true;
        }
    }

    private final Compiler<T> compiler;
    private final Cache<Key, Entry<T>> entries = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_WEIGHT)
            .<Key, Entry<T>>weigher((key, entry) -> entry.weight)
            .expireAfterWrite(LIFETIME)
            .build();

    /** Each table's name as it was last found. Its schema is left to the connection where the wanted name has none. */
    private final Cache<TableName, TableName> spellings = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_WEIGHT / TABLE_WEIGHT)
            .build();

    public TableCache(Compiler<T> compiler) {
        this.compiler = compiler;
    }

    /** For the table as it is now, which may be absent. */
    public T current(Database database, TableName wanted) throws SQLException {
        Key key = keyOf(database, wanted, spellings.getIfPresent(wanted));
        Entry<T> known = key == null ? null : entries.getIfPresent(key);
        if (known != null
                && (known.bindingsVersion == null
                        || known.bindingsVersion.equals(new BindingTable(database, known.table).version()))
                && compiler.isCurrent(known.compiled, database)) {
            return known.compiled;
        }
        TableName name = database.catalog().find(wanted.schema(), wanted.name());
        TableName found =
                name == null ? null : new TableName(wanted.schema() == null ? null : name.schema(), name.name());
        spellings.asMap().compute(wanted, (unused, earlier) -> found);
        // Each version is read before the table or bindings that it describes, so a change in between only causes a
        // cache miss later.
        key = keyOf(database, wanted, found);
        if (name == null) {
            return compiler.compile(TableState.of(database, wanted, null), database);
        }
        Set<OwnTable> own = database.catalog().ownTables(name.schema());
        String bindingsVersion =
                key != null && own.contains(OwnTable.COLUMNS) ? new BindingTable(database, name).version() : null;
        TableState state = TableState.of(database, database.catalog().describe(name), own);
        T compiled = compiler.compile(state, database);
        if (key != null) {
            entries.put(
                    key,
                    new Entry<>(
                            name,
                            bindingsVersion,
                            compiled,
                            TABLE_WEIGHT + state.table().columns().size()));
        }
        return compiled;
    }

    /** A text that changes when a table is made or altered, or its bindings change. */
    static String versionOf(Database database, TableName table) throws SQLException {
        String version = database.catalog().version(table);
        boolean isBound =
                version != null && database.catalog().ownTables(table.schema()).contains(OwnTable.COLUMNS);
        return version + (isBound ? new BindingTable(database, table).version() : "");
    }

    /** For a caller that knows of a change. */
    void forget(TableName wanted) {
        spellings.invalidate(wanted);
    }

    private static @Nullable Key keyOf(Database database, TableName wanted, @Nullable TableName table)
            throws SQLException {
        String version = table == null ? null : database.catalog().version(table);
        return version == null ? null : new Key(database.url(), wanted, version);
    }
}
