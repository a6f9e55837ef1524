package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jsonload.writing.database.Database;
import org.jspecify.annotations.Nullable;

/** Passes over the changes that are older than the stored row, or than the delete of its key. It remembers the deletes that it lets through. */
public final class StoredVersions implements RowFilter {
    /** What is known of one key, as of the rows that have been judged. */
    private static final class Latest {
        @Nullable
        Version version;

        boolean isAbsent;

        /** The last of those rows to be let through, if it deletes the key. */
        @Nullable
        PendingRow delete;
    }

    private final Database database;
    private final WritePlan plan;
    private final VersionColumn column;
    private final KeyLookup lookup;
    private final RememberedDeletes deletes;
    private final Map<Object, Latest> byKey = new HashMap<>();
    private boolean isLocked;

    public StoredVersions(Database database, WritePlan plan, VersionColumn column) {
        this.database = database;
        this.plan = plan;
        this.column = column;
        this.lookup = new KeyLookup(database, plan.table, plan.key, column.index);
        this.deletes = new RememberedDeletes(database, plan.table, plan.key);
    }

    /** A key that is missing has no row to lock, so the lock is one for the whole table. */
    @Override
    public void prepare() throws SQLException {
        if (!isLocked) {
            deletes.lock();
            isLocked = true;
        }
    }

    @Override
    public int countJudgedTogether(List<PendingRow> rows) {
        return plan.countSpeltAlike(rows);
    }

    @Override
    public BitSet filter(List<PendingRow> part) throws SQLException {
        if (part.getFirst().truncates()) {
            return filterTruncate(column.of(part.getFirst()));
        }
        List<@Nullable Latest> known = lookUp(part);
        BitSet skipped = new BitSet();
        for (int i = 0; i < part.size(); i++) {
            Latest latest = known.get(i);
            PendingRow row = part.get(i);
            Version own = column.of(row);
            if (latest != null && isOlder(own, row.deletes(), latest)) {
                skipped.set(i);
            } else if (latest != null) {
                latest.version = own;
                latest.isAbsent = row.deletes();
                latest.delete = row.deletes() ? row : null;
            }
        }
        return skipped;
    }

    @Override
    public VersionColumn versions() {
        return column;
    }

    private BitSet filterTruncate(Version own) throws SQLException {
        byKey.clear();
        Version earlier = deletes.findTruncate();
        BitSet skipped = new BitSet();
        if (earlier != null && own.compareWith(earlier) < 0) {
            skipped.set(0);
        } else {
            deletes.addTruncate(own);
        }
        return skipped;
    }

    private static boolean isOlder(Version own, boolean deletes, Latest latest) throws RowRefusal {
        Version other = latest.version;
        if (other == null) {
            return false;
        }
        int order = own.compareWith(other);
        return order < 0 || (order == 0 && latest.isAbsent && !deletes);
    }

    /** Gives null for a row whose key the database is to make up. */
    private List<@Nullable Latest> lookUp(List<PendingRow> part) throws SQLException {
        byKey.clear();
        List<@Nullable Latest> known = new ArrayList<>(part.size());
        List<PendingRow> distinct = new ArrayList<>();
        List<Latest> states = new ArrayList<>();
        for (PendingRow row : part) {
            known.add(
                    !plan.hasKey(row)
                            ? null
                            : byKey.computeIfAbsent(row.valuesIn(plan.key), unused -> {
                                distinct.add(row);
                                states.add(new Latest());
                                return states.getLast();
                            }));
        }
        List<@Nullable Object @Nullable []> stored =
                lookup.find(distinct, database.dialect().readingLatest());
        List<Integer> missing = new ArrayList<>();
        for (int i = 0; i < stored.size(); i++) {
            @Nullable Object[] values = stored.get(i);
            if (values == null) {
                missing.add(i);
            } else {
                states.get(i).version = column.ofStored(values[0]);
            }
        }
        List<@Nullable Version> deleted =
                deletes.find(missing.stream().map(distinct::get).toList());
        for (int i = 0; i < missing.size(); i++) {
            states.get(missing.get(i)).version = deleted.get(i);
            states.get(missing.get(i)).isAbsent = true;
        }
        return known;
    }

    @Override
    public void written() throws SQLException {
        deletes.add(
                byKey.values().stream()
                        .map(latest -> latest.delete)
                        .filter(Objects::nonNull)
                        .toList(),
                column);
    }

    @Override
    public void close() throws SQLException {
        lookup.close();
    }
}
