package jsonload.writing.table.write;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/**
 * A run of upserts and deletes, as one delete and one upsert at most for each key. Applying all its deletes and then its upserts gives
 * the table that the rows would give one by one, provided that none of them is refused.
 */
final class ChangeSet {
    /** A row, and the index among those that were added of the last row that went into it. */
    record Change(PendingRow row, int index) {}

    private final WritePlan plan;
    private final MergeRules rules;
    private final List<Change> deletes = new ArrayList<>();
    private final SequencedMap<Object, Change> upserts = new LinkedHashMap<>();
    private final List<Change> superseded = new ArrayList<>();
    private boolean commutes = true;
    private @Nullable PendingRow first;
    private boolean areAlike = true;
    private int count;

    ChangeSet(WritePlan plan, MergeRules rules) {
        this.plan = plan;
        this.rules = rules;
    }

    /** Takes the next row, unless it has to wait until these are written. */
    boolean add(PendingRow row) {
        Change change = new Change(row, count);
        boolean added = row.deletes() ? addDelete(change) : addUpsert(change);
        count += added ? 1 : 0;
        return added;
    }

    private boolean addDelete(Change change) {
        if (plan.table.has(Table.Trait.HAS_UNKNOWN_DEPENDENTS) || !plan.hasPlainKey(change.row) || !commutes) {
            return false;
        }
        Object key = upserts.isEmpty() ? null : change.row.valuesIn(plan.key);
        Change earlier = key == null ? null : upserts.get(key);
        if (earlier != null) {
            if (!rules.canBeLeftOut(earlier.row)) {
                return false;
            }
            superseded.add(upserts.remove(key));
        }
        deletes.add(change);
        return true;
    }

    private boolean addUpsert(Change change) {
        PendingRow row = change.row;
        if (plan.setsFixedColumn(row)
                || row.mustBeStored()
                || (!plan.isComplete(row) && (!plan.hasPlainKey(row) || plan.table.has(Table.Trait.TRIGGERS)))) {
            return false;
        }
        Object key = row.valuesIn(plan.key);
        Change earlier = upserts.putIfAbsent(key, change);
        if (earlier != null) {
            // A row in between may have the same key in another spelling.
            boolean mayPassOthers = rules.keysCompareExactly() || earlier.index == count - 1;
            PendingRow merged = mayPassOthers ? rules.merge(earlier.row, row) : null;
            if (merged == null) {
                return false;
            }
            superseded.add(earlier);
            upserts.put(key, new Change(merged, count));
        }
        commutes = commutes && rules.commutes(row);
        first = first == null ? row : first;
        areAlike = areAlike && plan.areAlike(first, row);
        return true;
    }

    /** Whether all the rows are upserts that can share a statement, each of another key. */
    boolean isOneGroup() {
        return areAlike && upserts.size() == count;
    }

    /** How many rows were added. */
    int count() {
        return count;
    }

    /** The states of rows that are never written. The database must still find nothing wrong with them. */
    List<Change> superseded() {
        return superseded;
    }

    List<Change> deletes() {
        return deletes;
    }

    /** Whether no upsert can be refused, or taken, because of a change to another key. */
    boolean commutes() {
        return commutes;
    }

    /** Whether the upserts must be applied in their order. */
    boolean isOrdered() {
        return !commutes || rules.showsOrder();
    }

    /** The upserts, in groups that can each share a statement. */
    Collection<List<Change>> upserts() {
        if (areAlike) {
            return upserts.isEmpty() ? List.of() : List.of(List.copyOf(upserts.values()));
        }
        List<List<Change>> runs = new ArrayList<>();
        for (Change change : upserts.values()) {
            if (runs.isEmpty() || !plan.areAlike(runs.getLast().getFirst().row, change.row)) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(change);
        }
        if (isOrdered() || runs.size() < 3) {
            return runs;
        }
        Map<List<Object>, List<Change>> byShape = new LinkedHashMap<>();
        for (List<Change> run : runs) {
            PendingRow row = run.getFirst().row;
            List<Object> shape = List.of(IntBuffer.wrap(plan.valuedBy(row)), IntBuffer.wrap(plan.updatedBy(row)));
            byShape.computeIfAbsent(shape, unused -> new ArrayList<>()).addAll(run);
        }
        return byShape.values();
    }
}
