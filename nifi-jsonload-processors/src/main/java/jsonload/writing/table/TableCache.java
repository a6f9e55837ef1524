package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.time.Duration;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.BindingTable;
import org.jspecify.annotations.Nullable;

/** Keeps what was compiled from a table for as long as the table and its bindings stay as they are. Threads share it. */
final class TableCache<T> {
    /** Another table may come to match the name better, which no version shows. */
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    /** A pool may lead to another database or schema for each FlowFile. */
    private static final int MAX_TABLES = 256;

    private record Key(String url, String version) {}

    /** The version of the bindings is null where the schema has no table for them. */
    private record Entry<T>(TableName table, @Nullable String bindingsVersion, T compiled) {}

    interface Compiler<T> {
        T compile(TableState state, Database database) throws SQLException;

        /** Whether the other tables that something was compiled from are still as they were. */
        default boolean isCurrent(T compiled, Database database) throws SQLException {
            return true;
        }
    }

    private final TableOptions options;
    private final Compiler<T> compiler;
    private final Cache<Key, Entry<T>> entries = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_TABLES)
            .expireAfterWrite(LIFETIME)
            .build();

    /** The table's name as it was last found. Its schema is left to the connection where the options name none. */
    private volatile @Nullable TableName spelling;

    TableCache(TableOptions options, Compiler<T> compiler) {
        this.options = options;
        this.compiler = compiler;
    }

    /** For the table as it is now, which may be absent. */
    T current(Database database) throws SQLException {
        Key key = keyOf(database, spelling);
        Entry<T> known = key == null ? null : entries.getIfPresent(key);
        if (known != null
                && (known.bindingsVersion == null
                        || known.bindingsVersion.equals(new BindingTable(database, known.table).version()))
                && compiler.isCurrent(known.compiled, database)) {
            return known.compiled;
        }
        TableName name = database.catalog().find(options.schema(), options.name());
        TableName found =
                name == null ? null : new TableName(options.schema() == null ? null : name.schema(), name.name());
        spelling = found;
        // Each version is read before what it stands for, so a change in between only costs a miss.
        key = keyOf(database, found);
        boolean isBound = name != null
                && key != null
                && database.catalog().ownTables(name.schema()).contains(OwnTable.COLUMNS);
        String bindingsVersion = isBound ? new BindingTable(database, requireNonNull(name)).version() : null;
        T compiled = compiler.compile(
                TableState.of(database, new TableName(options.schema(), options.name()), name), database);
        if (name != null && key != null) {
            entries.put(key, new Entry<>(name, bindingsVersion, compiled));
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
    void forget() {
        entries.invalidateAll();
    }

    private static @Nullable Key keyOf(Database database, @Nullable TableName table) throws SQLException {
        String version = table == null ? null : database.catalog().version(table);
        return version == null ? null : new Key(database.url(), version);
    }
}
