package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Passes over the rows whose keys are stored already. */
public final class StoredKeys implements RowFilter {
    private final Dialect dialect;
    private final WritePlan keyed;
    private final KeyLookup lookup;

    public StoredKeys(Database database, Table table, List<Integer> key) {
        this.dialect = database.dialect();
        this.keyed = WritePlan.plain(table, key);
        this.lookup = new KeyLookup(database, table, keyed.key);
    }

    @Override
    public int countJudgedTogether(List<PendingRow> rows) {
        return keyed.countSpeltAlike(rows);
    }

    /** This takes no lock, since locks on keys that are missing would make tasks wait for each other. */
    @Override
    public BitSet filter(List<PendingRow> part) throws SQLException {
        List<@Nullable Object @Nullable []> stored = lookup.find(part, "");
        Set<Object> seen = new HashSet<>();
        BitSet skipped = new BitSet();
        for (int i = 0; i < part.size(); i++) {
            skipped.set(
                    i,
                    keyed.hasKey(part.get(i)) && (!seen.add(part.get(i).valuesIn(keyed.key)) || stored.get(i) != null));
        }
        return skipped;
    }

    @Override
    public boolean skipsRefused(PendingRow row) throws SQLException {
        return keyed.hasKey(row)
                && lookup.find(List.of(row), dialect.readingLatest()).getFirst() != null;
    }

    @Override
    public void close() throws SQLException {
        lookup.close();
    }
}
