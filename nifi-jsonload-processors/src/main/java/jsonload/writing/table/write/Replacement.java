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
    private static final String ALL = "1 = 1";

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
                children.deleteWhere(ALL, database.sql());
            }
            delete(ALL);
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
    public int countJudgedTogether(List<PendingRow> rows) {
        return rows.size();
    }

    /** It passes over no row, but refuses a key that comes twice, as an insert would. */
    @Override
    public BitSet screen(List<PendingRow> part) throws SQLException {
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
        String leaves = "NOT " + written.condition(takesNull)
                + (spared == null ? "" : " AND NOT " + spared.condition(takesNull))
                + (earlier == null
                        ? ""
                        : " AND (" + earlier.condition(false)
                                + dialect.each(table.namesOf(plan.key), " OR %s IS NULL", "") + ")");
        for (ChildDeleter children : deleters()) {
            if (children.canJoin()) {
                children.deleteWhere(leaves, database.sql());
            } else {
                deleteByKeys(children, leaves);
            }
        }
        List<String> before = countReferences(leaves);
        delete(leaves);
        if (!countReferences(leaves).equals(before)) {
            throw new LoadFailure("A row that stays in " + table.name()
                    + " refers to one that the input lacks, and deleting that would change or delete it too");
        }
    }

    /** How many rows stay, and how many values they have in each column that refers to the table itself. It is empty where no column does. */
    private List<String> countReferences(String leaves) throws SQLException {
        List<String> columns = referringColumns();
        return columns.isEmpty()
                ? List.of()
                : database.sql()
                        .groups("SELECT 0, count(*)" + dialect.each(columns, ", count(%s)", "") + " FROM "
                                + dialect.quote(table.name()) + " WHERE NOT (" + leaves + ")" + dialect.readingLatest())
                        .getOrDefault("0", List.of());
    }

    private List<String> referringColumns() {
        return table.constraints().selfReferences().stream()
                .flatMap(key -> key.columns().stream())
                .distinct()
                .toList();
    }

    /** For a link whose values must be converted here. */
    private void deleteByKeys(ChildDeleter children, String leaves) throws SQLException {
        String key = dialect.each(table.namesOf(plan.key), "%s", ", ");
        List<ValueConverter> converters = IntStream.of(plan.key)
                .mapToObj(table.columns()::get)
                .map(column -> new ValueConverter(column.stored(), column))
                .toList();

        try (StatementWriter statements = new StatementWriter(database, plan)) {
            for (long offset = 0, count = KEYS_PER_PAGE; count == KEYS_PER_PAGE; offset += count) {
                List<List<Object>> page = database.sql()
                        .query(
                                "SELECT " + dialect.readable(table, plan.key) + " FROM " + dialect.quote(table.name())
                                        + " WHERE " + leaves + " ORDER BY " + key + " LIMIT " + KEYS_PER_PAGE
                                        + " OFFSET " + offset
                                        + dialect.readingLatest(),
                                row -> keyIn(row, converters));
                count = page.size();
                children.delete(page.stream().filter(each -> !each.isEmpty()).toList(), statements);
            }
        }
    }

    /** It is empty for a key that has a null in it, or that cannot be read. */
    private List<Object> keyIn(ResultSet row, List<ValueConverter> converters) throws SQLException {
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < plan.key.length; i++) {
            String text = StatementWriter.textOf(
                    row, i + 1, table.columns().get(plan.key[i]).type());
            key.add(text == null ? Misfit.MISSING : converters.get(i).parse(text));
        }
        return key.stream().anyMatch(Misfit.class::isInstance) ? List.of() : key;
    }

    /** Where each row is checked as it goes, the rows must not refer to each other by then, or else go from the leaves up. */
    private void delete(String leaves) throws SQLException {
        List<String> referring = referringColumns();
        List<String> nullable =
                table.namesOf(table.indexesOf(column -> column.nullable() && referring.contains(column.name())));
        String update =
                nullable.isEmpty() || table.has(Table.Trait.TRIGGERS) ? null : dialect.updateWherePossible(table);
        if (update != null) {
            database.sql().execute(update + dialect.each(nullable, "%s = NULL", ", ") + " WHERE " + leaves);
        }
        String unreferred = referring.isEmpty() ? null : dialect.deleteUnreferred(table);
        for (int deleted = 1; unreferred != null && deleted > 0; ) {
            deleted = database.sql().execute(unreferred + " WHERE " + leaves);
        }
        database.sql().execute(dialect.delete(table) + " WHERE " + leaves);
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
