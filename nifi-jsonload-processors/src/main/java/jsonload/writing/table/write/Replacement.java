package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.value.Slots;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/**
 * Removes from a table all the rows that one input lacks. Where the rows have keys, it notes those as they are written, and deletes the other
 * rows at the end. Otherwise it deletes all rows before the first is written.
 */
public final class Replacement implements RowFilter {

    private final Database database;
    private final Dialect dialect;
    private final WritePlan plan;
    private final Table table;
    private final boolean takesNull;
    private final RowRemover remover;
    private boolean isLocked;
    private boolean isStarted;

    /** The keys of the rows that have been written. Null when the table has been emptied. */
    private @Nullable KeySet written;

    /** The keys of bad rows, and those of them that are still in memory. */
    private @Nullable KeySet kept;

    private final List<PendingRow> toSpare = new ArrayList<>();

    /** The keys from before the load. They are noted only where the database may make up keys, which the input then does not have. */
    private @Nullable KeySet earlier;

    /** With {@code takesNull}, null is a value like any other in the plan's key. */
    public Replacement(Database database, WritePlan plan, boolean takesNull) {
        this.database = database;
        this.dialect = database.dialect();
        this.plan = plan;
        this.table = plan.table;
        this.takesNull = takesNull;
        this.remover = new RowRemover(database, plan);
    }

    /** Two replacements at once would each leave the other's rows. */
    @Override
    public void prepare() throws SQLException {
        if (!isLocked) {
            database.transaction().lockForWriting(table);
            database.transaction().keep();
            isLocked = true;
        }
    }

    /** Must come before each batch of rows is written. */
    public void startOn(List<PendingRow> rows) throws SQLException {
        if (isStarted) {
            return;
        }
        isStarted = true;
        prepare();
        if (plan.onlyInserts() || (toSpare.isEmpty() && rows.stream().noneMatch(plan::hasKey))) {
            remover.removeAll();
            database.transaction().keep();
            return;
        }
        written = new KeySet(database, plan);
        if (IntStream.of(plan.key).anyMatch(i -> table.columns().get(i).hasDefault())) {
            earlier = new KeySet(database, plan);
            earlier.addStored();
        }
    }

    /** Whether rows from before the load may still be in the table. */
    public boolean keepsOldRows() {
        return written != null;
    }

    @Override
    public int countJudgedTogether(List<PendingRow> rows) {
        return rows.size();
    }

    /** It passes over no row, but refuses a key that comes twice, as an insert would. */
    @Override
    public BitSet filter(List<PendingRow> part) throws SQLException {
        List<PendingRow> keys = part.stream()
                .filter(plan::hasKey)
                .map(row -> KeySet.keyOf(row.slots(), plan.key, row.text()))
                .toList();
        try {
            if (!keys.isEmpty()) {
                requireKeyed().addNew(keys);
            }
        } catch (SQLException e) {
            throw database.errors().isClash(e) ? new RowRefusal("an earlier row of the input has the same key") : e;
        }
        return new BitSet();
    }

    private KeySet requireKeyed() {
        if (written == null) {
            throw new LoadFailure(
                    "The first rows for " + table.name()
                            + " have no key and a later one has, so replace cannot tell in time which rows stay. Put the rows with keys first");
        }
        return written;
    }

    /** Keeps the stored row with the key that a bad or dropped row has in these slots. */
    public void keepStored(@Nullable Object[] slots, RowText text) {
        if (!plan.onlyInserts()
                && IntStream.of(plan.key).allMatch(i -> slots[i] != null && slots[i] != Slots.DEFAULT)) {
            toSpare.add(KeySet.keyOf(slots, plan.key, text));
        }
    }

    /** Moves the keys of bad rows out of memory. */
    public void writeKept() throws SQLException {
        if (!toSpare.isEmpty()) {
            startOn(List.of());
            requireKeyed();
            kept = kept != null ? kept : new KeySet(database, plan);
            kept.addAny(toSpare);
            toSpare.clear();
        }
    }

    public void removeOthers() throws SQLException {
        writeKept();
        startOn(List.of());
        if (written == null) {
            return;
        }
        String condition = "NOT " + written.condition(takesNull)
                + (kept == null ? "" : " AND NOT " + kept.condition(takesNull))
                + (earlier == null
                        ? ""
                        : " AND (" + earlier.condition(false)
                                + dialect.each(table.namesOf(plan.key), " OR %s IS NULL", "") + ")");
        remover.removeWhere(condition);
        database.transaction().keep();
    }

    /** Fails unless the table still has so many rows, which it lacks when a trigger has changed keys or a delete has cascaded. */
    public void requireRows(long loaded) throws SQLException {
        long stored = written == null
                ? loaded
                : database.sql()
                        .number("SELECT count(*) FROM " + dialect.quote(table.name()) + dialect.readingLatest());
        if (stored < loaded) {
            throw new LoadFailure(
                    "Replacing %s would leave only %s of the %s good rows, because a trigger changes their keys or deleting the old rows cascades to them"
                            .formatted(table.name(), stored, loaded));
        }
    }

    @Override
    public void close() throws SQLException {
        for (KeySet keys :
                Stream.of(written, kept, earlier).filter(Objects::nonNull).toList()) {
            keys.close();
        }
    }
}
