package jsonload.writing.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Statements;
import jsonload.writing.database.TableName;

/** Removes the old labels, rejects and remembered deletes of each table that one processor loads, once an hour. Threads share it. */
public final class Retention {
    private static final Duration INTERVAL = Duration.ofHours(1);
    private static final int MAX_TABLES = 100_000;

    /** The rejects go first, so that none is ever without its load. */
    private static final List<Map.Entry<OwnTable, String>> TIME_COLUMNS = List.of(
            Map.entry(OwnTable.REJECTS, "loaded_at"),
            Map.entry(OwnTable.LOADS, "loaded_at"),
            Map.entry(OwnTable.DELETES, "deleted_at"));

    private record Key(String address, TableName table) {}

    private final Consumer<String> warnings;
    private final Cache<Key, Boolean> done = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_TABLES)
            .expireAfterWrite(INTERVAL)
            .build();

    /** The listener hears of a removal that has failed, which stops no load. */
    public Retention(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /**
     * Removes the old records of those tables that are due. Each has a transaction of its own, so that no load holds its locks. Tells
     * whether any was due, in which case the transaction that was open has been rolled back.
     */
    boolean removeIfDue(Database database, Map<TableName, Duration> tables) {
        boolean any = false;
        String address = tables.isEmpty() ? "" : database.address();
        for (Map.Entry<TableName, Duration> each : tables.entrySet()) {
            if (done.asMap().putIfAbsent(new Key(address, each.getKey()), true) == null) {
                any = true;
                try {
                    remove(database, each.getKey(), Instant.now().minus(each.getValue()));
                } catch (SQLException | DatabaseFailure e) {
                    warnings.accept("Label Retention has not removed the old records of " + each.getKey()
                            + ", and tries again in an hour: "
                            + (e instanceof SQLException error
                                    ? database.errors().messageOf(error)
                                    : e.getMessage()));
                }
            }
        }
        return any;
    }

    private static void remove(Database database, TableName table, Instant before) throws SQLException {
        database.transaction().reset();
        database.transaction().begin();
        Set<OwnTable> existing = database.catalog().ownTables(table.schema());
        try (Statements statements = new Statements(database.sql())) {
            for (Map.Entry<OwnTable, String> own : TIME_COLUMNS) {
                if (existing.contains(own.getKey())) {
                    database.update(
                            statements,
                            "DELETE FROM "
                                    + database.dialect().quote(own.getKey().beside(table))
                                    + " WHERE table_name = ? AND " + own.getValue() + " < ?",
                            table.name(),
                            database.timeOf(before));
                }
            }
        }
        database.transaction().commit();
    }
}
