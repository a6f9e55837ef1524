package jsonload.table;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import jsonload.database.Database;
import jsonload.database.Table;
import jsonload.database.TableName;
import org.jspecify.annotations.Nullable;

/** Keeps what was compiled from a table for as long as the table stays as it is. Threads share it. */
final class Catalog<T> {
    /** Another table may come to match the name better, which no version shows. */
    private static final long LIFETIME_NANOS = TimeUnit.MINUTES.toNanos(1);

    private record Entry<T>(String url, TableName name, String version, T compiled, long madeAt) {}

    interface Compiler<T> {
        T compile(Table table, Database database) throws SQLException;
    }

    private final TableOptions options;
    private final Compiler<T> compiler;
    private volatile @Nullable Entry<T> last;

    Catalog(TableOptions options, Compiler<T> compiler) {
        this.options = options;
        this.compiler = compiler;
    }

    /** For the table as it is now, which may be absent. With {@code writing}, this begins the transaction. */
    T current(Database database, boolean writing) throws SQLException {
        if (writing) {
            database.transaction().begin();
        }
        Entry<T> known = last;
        if (known != null && System.nanoTime() - known.madeAt < LIFETIME_NANOS && known.url.equals(database.url())) {
            try {
                if (known.version.equals(database.catalog().version(known.name))) {
                    return known.compiled;
                }
            } catch (SQLException e) {
                // The table may have been dropped. Any other cause shows again.
                last = null;
                database.transaction().rollback();
                return current(database, writing);
            }
        }
        TableName name = database.catalog().find(options.schema(), options.name());
        if (name == null) {
            return compiler.compile(
                    Table.absent(database.catalog().newName(options.schema(), options.name())), database);
        }
        String version = database.catalog().version(name);
        T compiled = compiler.compile(database.catalog().describe(name), database);
        last = version == null ? null : new Entry<>(database.url(), name, version, compiled, System.nanoTime());
        return compiled;
    }
}
