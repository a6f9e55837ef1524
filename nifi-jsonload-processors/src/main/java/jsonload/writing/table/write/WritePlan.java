package jsonload.writing.table.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How rows are applied to one table: inserted or, when there is a key, upserted and deleted by it. Threads share it. */
public final class WritePlan {
    /** A writer may take far fewer rows than it is offered, so counting them all each time would cost too much. */
    private static final int MAX_DISTINCT_KEYS = 8192;

    final Table table;

    /** The indexes of the key's columns. It is empty when rows are only inserted. */
    final int[] key;

    final int[] generated;

    /** The index of a JSON column whose object an upsert merges with the stored one, or -1. */
    final int merged;

    private final int width;
    private final int[] required;
    private final int[] fixed;
    private final BitSet inKey = new BitSet();

    /** The index of a column with a new id, in place of which an upsert keeps the stored one. Else -1. */
    final int rowId;

    final List<Child> children;

    /** The columns whose values the rows of the tables under it refer to. */
    final int[] linked;

    /** Whether a stored row that a key finds may spell that key otherwise, as under a collation that ignores letter case. */
    final boolean mayRespellKey;

    /** The child table for the array of this index among a row's, at this place in it. */
    public record Child(int index, String place, WritePlan plan, List<LinkColumn> link, boolean hasForeignKey) {}

    /** The level is 0 for a root, and 1 for its children. */
    public WritePlan(Table table, List<Integer> key, int merged, int rowId, int level, List<Child> children) {
        this.rowId = rowId;
        this.children = children;
        this.linked = descendants()
                .flatMap(child -> child.link.stream())
                .filter(part -> part.level() == level)
                .mapToInt(LinkColumn::parentColumn)
                .distinct()
                .toArray();
        this.merged = merged;
        this.table = table;
        this.key = key.stream().mapToInt(Integer::intValue).toArray();
        key.forEach(inKey::set);
        this.mayRespellKey = key.stream()
                .map(table.columns()::get)
                .anyMatch(column ->
                        column.type() instanceof ColumnType.Text && !column.has(TableColumn.Trait.COMPARES_EXACTLY));
        this.width = table.columns().size();
        this.generated = table.indexesOf(column -> column.has(TableColumn.Trait.GENERATED));
        this.required = table.indexesOf(TableColumn::isRequired);
        this.fixed = IntStream.of(table.indexesOf(column -> column.has(TableColumn.Trait.FIXED)))
                .filter(i -> !inKey.get(i))
                .toArray();
    }

    /** For a table without children or merged values. */
    static WritePlan plain(Table table, List<Integer> key) {
        return new WritePlan(table, key, -1, -1, 0, List.of());
    }

    private Stream<Child> descendants() {
        return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.plan.descendants()));
    }

    /** Whether the database may make up a value that children need. */
    boolean mayGenerateLink() {
        return IntStream.of(linked)
                .anyMatch(column -> table.columns().get(column).hasDefault());
    }

    /** Whether only the insert of a row can tell those values. A trigger that may drop it may change it too. */
    boolean generatesLink(PendingRow row) {
        if (linked.length > 0 && onlyInserts() && table.has(Table.Trait.DROPS_ROWS)) {
            return true;
        }
        for (int column : linked) {
            if (!row.hasValue(column) && table.columns().get(column).hasDefault()) {
                return !row.deletes() && (onlyInserts() || !hasPlainKey(row));
            }
        }
        return false;
    }

    /**
     * Whether each row must be finished with its children before the next. A row that a trigger drops changes no child, and the children
     * of one row may clash with those that a later one replaces.
     */
    boolean writesRowByRow() {
        return (!children.isEmpty() && table.has(Table.Trait.DROPS_ROWS))
                || (!onlyInserts() && descendants().anyMatch(WritePlan::mayClashAcrossRows));
    }

    private static boolean mayClashAcrossRows(Child child) {
        Table table = child.plan.table;
        List<String> link =
                table.namesOf(child.link.stream().mapToInt(LinkColumn::column).toArray());
        List<String> counted = table.namesOf(child.plan.generated);
        return table.has(Table.Trait.OTHER_CONFLICTS)
                || table.constraints().uniqueKeys().stream()
                        .anyMatch(key ->
                                !key.columns().containsAll(link) && Collections.disjoint(key.columns(), counted));
    }

    boolean onlyInserts() {
        return key.length == 0;
    }

    boolean isInKey(int column) {
        return inKey.get(column);
    }

    /** Whether each row needs a statement of its own, because a statement's rows are judged only when all of them are written. */
    boolean writesRowsApart() {
        return table.has(Table.Trait.ONE_ROW_PER_STATEMENT)
                || (!onlyInserts() && !table.constraints().selfReferences().isEmpty());
    }

    /** Whether two rows can share a statement. An upsert sets the columns that its row has, so those must be the same. */
    boolean areAlike(PendingRow one, PendingRow other) {
        if (onlyInserts() || one.deletes() || other.deletes()) {
            return one.deletes() == other.deletes();
        } else if (one.mustBeStored() != other.mustBeStored()) {
            return false;
        }
        @Nullable Object[] a = one.slots();
        @Nullable Object[] b = other.slots();
        for (int i = 0; i < width; i++) {
            if ((a[i] == null) != (b[i] == null) || (a[i] == Slots.DEFAULT) != (b[i] == Slots.DEFAULT)) {
                return false;
            }
        }
        return true;
    }

    /** The columns for which a row has a value. */
    int[] valuedBy(PendingRow row) {
        return IntStream.range(0, width).filter(row::hasValue).toArray();
    }

    /** The columns that a row sets when the table has its key. */
    int[] updatedBy(PendingRow row) {
        return IntStream.range(0, width)
                .filter(i -> row.slots()[i] != null
                        && !inKey.get(i)
                        && !table.columns().get(i).has(TableColumn.Trait.FIXED))
                .toArray();
    }

    /** The columns in which a stored row must equal this one in order to be updated: the key, and those that cannot change. */
    int[] matchedBy(PendingRow row) {
        return IntStream.concat(IntStream.of(key), IntStream.of(fixed).filter(row::hasValue))
                .toArray();
    }

    /** Whether the row leaves no part of its key to the database. */
    boolean hasKey(PendingRow row) {
        for (int column : key) {
            if (!row.hasValue(column)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the row's key is there to be looked up, and has no null in it. */
    boolean hasPlainKey(PendingRow row) {
        return row.hasAll(key);
    }

    /** Whether a row is an upsert that would leave some of a stored row as it is. */
    boolean isPartialUpsert(PendingRow row) {
        return !onlyInserts() && !row.deletes() && hasKey(row) && valuedBy(row).length < width;
    }

    boolean setsFixedColumn(PendingRow row) {
        for (int column : fixed) {
            if (row.hasValue(column)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a row has all that a new one needs. The database checks the row that it would insert, even when it goes on to update. */
    boolean isComplete(PendingRow row) {
        for (int column : required) {
            if (row.slots()[column] == null) {
                return false;
            }
        }
        return !row.mustBeStored();
    }

    /** The clause that makes an INSERT of this row an upsert. A row whose key the database counts up is always a new one. */
    String onConflict(PendingRow row, Dialect dialect) {
        boolean isNew = onlyInserts() || IntStream.of(generated).anyMatch(i -> inKey.get(i) && !row.hasValue(i));
        return isNew || table.has(Table.Trait.NO_UPSERT)
                ? ""
                : dialect.onConflict(table.namesOf(key), table.namesOf(updatedBy(row)));
    }

    /** How many of the first rows certainly have different keys, whatever collation compares them. */
    int countDistinctKeys(List<PendingRow> rows) {
        Set<Object> keys = new HashSet<>();
        int count = 0;
        while (count < Math.min(rows.size(), MAX_DISTINCT_KEYS) && keys.add(looseKeyOf(rows.get(count)))) {
            count++;
        }
        return count;
    }

    /** How many of the first rows have no key in two spellings, so that their keys can be compared here. */
    int countSpeltAlike(List<PendingRow> rows) {
        int most = Math.min(rows.size(), MAX_DISTINCT_KEYS);
        Map<Object, Object> spellings = new HashMap<>();
        for (int i = 0; i < most && mayRespellKey; i++) {
            Object own = rows.get(i).valuesIn(key);
            if (!spellings
                    .computeIfAbsent(looseKeyOf(rows.get(i)), unused -> own)
                    .equals(own)) {
                return i;
            }
        }
        return most;
    }

    private Object looseKeyOf(PendingRow row) {
        List<Object> values = new ArrayList<>(key.length);
        for (int column : key) {
            Object value = PendingRow.comparable(row.slots()[column]);
            values.add(
                    value instanceof String text
                            ? StringUtils.stripAccents(Spelling.fold(text).toUpperCase(Locale.ROOT))
                                    .strip()
                            : value);
        }
        return values;
    }
}
