package jsonload.writing.table.write;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Misfit;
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
public final class Replacement implements RowScreen {
    private static final int KEYS_PER_PAGE = 65_536;

    private final Database database;
    private final Dialect dialect;
    private final WritePlan plan;
    private final Table table;
    private final boolean takesNull;
    private boolean isLocked;
    private boolean isStarted;

    /** The keys of the rows that have been written. Null when the table has been emptied. */
    private @Nullable KeySet written;

    /** The keys of bad rows, and those of them that are still in memory. */
    private @Nullable KeySet spared;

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
            for (ChildDeleter children : deleters()) {
                children.deleteAll(database.sql());
            }
            delete("");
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

    private List<ChildDeleter> deleters() {
        return plan.children.stream()
                .map(child -> new ChildDeleter(dialect, plan, List.of(child)))
                .toList();
    }

    @Override
    public int countFor(List<PendingRow> rows) {
        return rows.size();
    }

    /** It passes over no row, but refuses a key that comes twice, as an insert would. */
    @Override
    public BitSet skipped(List<PendingRow> part) throws SQLException {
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

    /** Keeps the stored row with the key that a bad row has in these slots. */
    public void spare(@Nullable Object[] slots, RowText text) {
        if (!plan.onlyInserts()
                && IntStream.of(plan.key).allMatch(i -> slots[i] != null && slots[i] != Slots.DEFAULT)) {
            toSpare.add(KeySet.keyOf(slots, plan.key, text));
        }
    }

    /** Moves the keys of bad rows out of memory. */
    public void writeSpared() throws SQLException {
        if (!toSpare.isEmpty()) {
            startOn(List.of());
            requireKeyed();
            spared = spared != null ? spared : new KeySet(database, plan);
            spared.addAny(toSpare);
            toSpare.clear();
        }
    }

    public void removeOthers() throws SQLException {
        writeSpared();
        startOn(List.of());
        if (written == null) {
            return;
        }
        String where = " WHERE NOT " + written.condition(takesNull)
                + (spared == null ? "" : " AND NOT " + spared.condition(takesNull))
                + (earlier == null
                        ? ""
                        : " AND (" + earlier.condition(false)
                                + dialect.each(table.namesOf(plan.key), " OR %s IS NULL", "") + ")");
        if (!plan.children.isEmpty()) {
            deleteChildren(where);
        }
        delete(where);
    }

    private void deleteChildren(String where) throws SQLException {
        String key = dialect.each(table.namesOf(plan.key), "%s", ", ");
        List<ValueConverter> converters = IntStream.of(plan.key)
                .mapToObj(table.columns()::get)
                .map(column -> new ValueConverter(column.stored(), column))
                .toList();
        List<ChildDeleter> deleters = deleters();
        try (StatementWriter statements = new StatementWriter(database, plan)) {
            for (long offset = 0, count = KEYS_PER_PAGE; count == KEYS_PER_PAGE; offset += count) {
                List<List<Object>> page = database.sql()
                        .query(
                                "SELECT " + dialect.readable(table, plan.key) + " FROM " + dialect.quote(table.name())
                                        + where + " ORDER BY " + key + " LIMIT " + KEYS_PER_PAGE + " OFFSET " + offset
                                        + dialect.readingLatest(),
                                row -> keyIn(row, converters));
                count = page.size();
                for (ChildDeleter deleter : deleters) {
                    deleter.delete(page.stream().filter(each -> !each.isEmpty()).toList(), statements);
                }
            }
        }
    }

    /** It is empty for a key that no child can refer to. */
    private List<Object> keyIn(ResultSet row, List<ValueConverter> converters) throws SQLException {
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < plan.key.length; i++) {
            String text = StatementWriter.textOf(
                    row, i + 1, table.columns().get(plan.key[i]).type());
            key.add(text == null ? Misfit.MISSING : converters.get(i).parse(text));
        }
        return key.stream().anyMatch(Misfit.class::isInstance) ? List.of() : key;
    }

    private void delete(String where) throws SQLException {
        String unreferred = table.constraints().selfReferences().isEmpty() ? null : dialect.deleteUnreferred(table);
        for (int deleted = 1; unreferred != null && deleted > 0; ) {
            deleted = database.sql().execute(unreferred + where);
        }
        database.sql().execute(dialect.delete(table) + where);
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
                Stream.of(written, spared, earlier).filter(Objects::nonNull).toList()) {
            keys.close();
        }
    }
}
