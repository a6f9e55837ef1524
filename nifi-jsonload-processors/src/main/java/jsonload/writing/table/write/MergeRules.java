package jsonload.writing.table.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/**
 * Tells when the changes to a table may be merged or put in another order with the same result. A row that is merged away is never
 * written, so all that could have refused it must be checked in another way, or be the same for the row that takes its place.
 */
final class MergeRules {
    /** A shorter value is well within the size of an index's entry. */
    private static final int MAX_INDEXED_LENGTH = 256;

    private final WritePlan plan;
    private final int width;
    private final List<Constraints.Check> checks;
    private final List<int[]> checkedColumns;

    /** The columns whose values something judges that no check describes, such as another unique index. */
    private final BitSet withDependents = new BitSet();

    private final int[] indexed;

    /** The columns that a check or not-null judges. */
    private final BitSet checked = new BitSet();

    /** A row with a value in one of these columns can be refused because of a row with another key. */
    private final int[] conflicting;

    private final boolean alwaysConflicts;
    private final boolean keysCompareExactly;

    MergeRules(WritePlan plan) {
        Table table = plan.table;
        List<String> names = table.names();
        this.plan = plan;
        this.width = names.size();
        this.checks = table.constraints().checks();
        this.checkedColumns = checks.stream()
                .map(check -> table.indexesOf(column -> check.columns().contains(column.name())))
                .toList();
        checkedColumns.forEach(columns -> IntStream.of(columns).forEach(checked::set));
        IntStream.of(table.indexesOf(TableColumn::isRequired)).forEach(checked::set);
        IntStream.of(table.indexesOf(column -> column.has(TableColumn.Trait.HAS_UNKNOWN_DEPENDENTS)))
                .forEach(withDependents::set);
        this.indexed = table.indexesOf(column -> column.has(TableColumn.Trait.INDEXED));
        Set<String> key = Set.copyOf(table.namesOf(plan.key));
        Set<String> otherKeys = table.constraints().uniqueKeys().stream()
                .filter(other -> !other.columns().containsAll(key))
                .flatMap(other -> other.columns().stream())
                .collect(Collectors.toSet());
        this.conflicting = table.indexesOf(column -> otherKeys.contains(column.name()));
        IntStream.of(conflicting).forEach(withDependents::set);
        // A counter never gives a number twice, but any other default may equal a stored value.
        this.alwaysConflicts = table.has(Table.Trait.OTHER_CONFLICTS)
                || !names.containsAll(otherKeys)
                || IntStream.of(conflicting)
                        .anyMatch(i -> !table.columns().get(i).has(TableColumn.Trait.GENERATED));
        this.keysCompareExactly =
                IntStream.of(plan.key).allMatch(i -> table.columns().get(i).has(TableColumn.Trait.COMPARES_EXACTLY));
    }

    /** Whether a row whose key differs from another's here is certain to be another row in the database. */
    boolean keysCompareExactly() {
        return keysCompareExactly;
    }

    /** Whether an upsert has the same result before and after a change to any other key. */
    boolean commutes(PendingRow row) {
        if (!keysCompareExactly
                || alwaysConflicts
                || plan.table.has(Table.Trait.HAS_UNKNOWN_DEPENDENTS)
                || !plan.hasPlainKey(row)) {
            return false;
        }
        for (int column : conflicting) {
            if (row.hasValue(column)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the order in which new rows are inserted shows, as it does in the numbers of a counter. */
    boolean showsOrder() {
        return plan.generated.length > 0;
    }

    /** The row that has the effect of two upserts of one key. Null when the earlier must really be written. */
    @Nullable
    PendingRow merge(PendingRow earlier, PendingRow later) {
        if (!canBeCheckedApart(earlier)) {
            return null;
        }
        @Nullable Object[] slots = earlier.slots().clone();
        for (int i = 0; i < width; i++) {
            Object value = later.slots()[i];
            if (value == null || plan.isInKey(i)) {
                continue;
            }
            boolean judgedOtherwise = withDependents.get(i)
                    ? !PendingRow.comparable(value).equals(PendingRow.comparable(slots[i]))
                    : checked.get(i) && earlier.hasValue(i) != later.hasValue(i);
            if (judgedOtherwise) {
                return null;
            }
            slots[i] = value;
        }
        return later.withSlots(slots);
    }

    /** Whether an upsert that a delete follows need not be written. */
    boolean canBeLeftOut(PendingRow row) {
        return canBeCheckedApart(row)
                && plan.isComplete(row)
                && checksFor(row).size() == checks.size()
                && withDependents.stream()
                        .allMatch(
                                i -> plan.table.columns().get(i).has(TableColumn.Trait.GENERATED) && !row.hasValue(i));
    }

    /** A check that reads both a value of the row and a stored one can only be made in the table. */
    private boolean canBeCheckedApart(PendingRow row) {
        if (plan.table.has(Table.Trait.HAS_UNKNOWN_DEPENDENTS)) {
            return false;
        }
        for (int column : indexed) {
            if (ValueSizes.of(row.slots()[column]) > MAX_INDEXED_LENGTH && !plan.isInKey(column)) {
                return false;
            }
        }
        for (int[] columns : checkedColumns) {
            for (int column : columns) {
                if (row.hasValue(column) != row.hasValue(columns[0])) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The checks that read only values of the row. */
    List<Constraints.Check> checksFor(PendingRow row) {
        List<Constraints.Check> own = new ArrayList<>(checks.size());
        for (int i = 0; i < checks.size(); i++) {
            int[] columns = checkedColumns.get(i);
            boolean hasAll = columns.length == checks.get(i).columns().size();
            for (int column : columns) {
                hasAll &= row.hasValue(column);
            }
            if (hasAll) {
                own.add(checks.get(i));
            }
        }
        return own;
    }
}
