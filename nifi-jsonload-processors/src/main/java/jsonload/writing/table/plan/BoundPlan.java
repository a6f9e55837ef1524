package jsonload.writing.table.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.source.Change;
import jsonload.model.source.SourceTypes;
import jsonload.model.value.Slots;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.NewKey;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.ColumnCapacity;
import jsonload.writing.database.Dialect;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.Bindings;
import jsonload.writing.table.binding.BoundKeys;
import org.jspecify.annotations.Nullable;

/** The row plan of a table for one state of its bindings, which a row may change. Threads share it. */
public final class BoundPlan {
    public final Bindings bindings;
    public final RowPlan rows;
    private final TablePlan plan;
    private final BoundKeys keys;
    private final DriftJudge judge;
    /** The slot for the array of each child. */
    private final int[] arraySlots;

    /** The source fields whose columns are not bound yet, and are to be bound to the first key that feeds them. */
    private final int[] claimable;

    /** Whether the table lacks a column for every row, whatever the row holds. */
    private final boolean isIncomplete;

    BoundPlan(TablePlan plan, Bindings bindings) {
        TableProjection projection = plan.projection;
        this.plan = plan;
        this.bindings = bindings;
        this.keys = projection.keys(plan.columns, bindings);
        this.rows = RowPlan.of(
                projection.options,
                projection.projection(plan.columns, keys, plan.key.needed(), DriftJudge.factoryFor(plan, keys)));
        this.judge = (DriftJudge) rows.judge();
        this.arraySlots = plan.state.children().stream()
                .mapToInt(child -> rows.slotOf(child.source()))
                .toArray();
        boolean claims =
                plan.mayChange() && !(projection.options.readsPositions() && projection.options.namesSources());
        this.claimable = IntStream.range(0, claims ? keys.fields().size() : 0)
                .filter(i -> keys.fields().get(i).feed() instanceof BoundKeys.Feed.ByName
                        && rows.projection().columnFedBy(projection.sources.sources.get(i)) >= 0
                        && bindings.of(plan.columns.get(columnOf(i)).name()) == null)
                .toArray();
        this.isIncomplete = plan.table.isAbsent()
                || projection.columns.candidates().stream()
                        .anyMatch(each -> !each.column().isUntyped());
    }

    private int columnOf(int source) {
        return plan.projection.sources.sources.get(source).column();
    }

    /** The index of the planned column that a key feeds, or -1. */
    public int columnFedBy(KeyPath key) {
        NameMatcher.Match match = keys.find(key);
        return match == null ? -1 : columnOf(match.index());
    }

    public boolean deletes(AcceptedRow row) {
        return judge.changes.deletes(row.slots());
    }

    /** The operation to apply for a row. The operation of a change event counts only when the table mirrors its source. */
    public Change changeOf(AcceptedRow row) {
        Change own = plan.projection.mirrors ? row.source().change() : Change.ROW;
        return own != Change.TRUNCATE && deletes(row) ? Change.DELETE : own;
    }

    /** Whether a source's schema has a key that is to get a column, even while its values are null. */
    public boolean lacksColumnOf(SourceTypes schema, Dialect dialect) {
        return plan.projection.collectsKeys()
                && DeclaredTypes.leavesOf(schema, plan.projection.options).stream()
                        .anyMatch(this::lacksPlaceFor)
                && !new ColumnCapacity(plan.table, dialect).isFull();
    }

    /** Whether neither a key nor any object around it has a column or a child table. */
    public boolean lacksPlaceFor(KeyPath key) {
        return Stream.iterate(key, Objects::nonNull, KeyPath::parent)
                .allMatch(each -> keys.find(each) == null && keys.findChild(each) == null);
    }

    /** Whether the table or its bindings must change before a row can be written. */
    public boolean needsChangeFor(AcceptedRow row) {
        if (!plan.mayChange()) {
            return false;
        } else if (tooNarrowFor(row) != null || plan.lacksVersionColumn()) {
            return true;
        } else if (deletes(row) && !plan.table.isAbsent()) {
            return false;
        }
        for (int i = plan.table.columns().size(); i < plan.columns.size(); i++) {
            if (Slots.unwrap(row.slots()[i]) != null) {
                return true;
            }
        }
        return isIncomplete
                || !row.newKeys().isEmpty()
                || lackingText(row) != null
                || newArrays(row) != null
                || feedsUnboundColumn(row);
    }

    /** What a row has for the child of this index: a Span, a Misfit, a mark that it has no elements, or null when it is missing. */
    public @Nullable Object arrayOf(AcceptedRow row, int child) {
        return row.slots()[arraySlots[child]];
    }

    /** The columns whose keys need a child table for a row, or null. */
    public @Nullable BitSet newArrays(AcceptedRow row) {
        return judge.newArrays(row.slots());
    }

    /** Whether the value of a key that nothing has taken needs a child table. It does when another spelling has taken the key's table. */
    public boolean isForChild(KeyPath key, JsonValue value) {
        return value instanceof JsonContainer
                && (keys.findChild(key) != null || plan.projection.mayBeChild(key, value));
    }

    /** The columns that must be widened for a row, or null. */
    public @Nullable BitSet tooNarrowFor(AcceptedRow row) {
        return plan.drift.tooNarrowFor(row.slots(), deletes(row));
    }

    /** The columns that need a __text column for a value of this row that does not fit them, or null. */
    public @Nullable BitSet lackingText(AcceptedRow row) {
        return judge.lackingText(row.slots());
    }

    private boolean feedsUnboundColumn(AcceptedRow row) {
        for (int source : claimable) {
            if (Slots.unwrap(row.slots()[columnOf(source)]) != null) {
                return true;
            }
        }
        return false;
    }

    /** The plan in which each column that a row is the first to feed is bound to the key that feeds it. Null when there is none. */
    public @Nullable BoundPlan claimedBy(AcceptedRow row) {
        if (!feedsUnboundColumn(row) || (deletes(row) && !plan.table.isAbsent())) {
            return null;
        }
        Map<Integer, KeyPath> feeders = new HashMap<>();
        Map<Integer, Integer> ranks = new HashMap<>();
        row.forEachKey(key -> {
            NameMatcher.Match match = keys.find(key);
            if (match != null && match.rank() < ranks.getOrDefault(match.index(), Integer.MAX_VALUE)) {
                ranks.put(match.index(), match.rank());
                feeders.put(match.index(), key);
            }
        });
        Bindings claimed = bindings;
        for (int source : claimable) {
            // A default can fill a slot too.
            if (Slots.unwrap(row.slots()[columnOf(source)]) != null && feeders.containsKey(source)) {
                claimed = claimed.claiming(plan.columns.get(columnOf(source)).name(), sourceOf(feeders.get(source)));
            }
        }
        return claimed == bindings ? null : new BoundPlan(plan, claimed);
    }

    /** What the column for a key of these rows is bound to. */
    public JsonPath sourceOf(KeyPath key) {
        JsonPath element = plan.projection.options.readsPositions() ? Binding.sourceOfElement(key) : null;
        return element != null ? element : Binding.sourceOf(key);
    }

    /** If a row has two spellings of one key, returns a plan in which they no longer share a column. Otherwise returns null. */
    public @Nullable BoundPlan separatedBy(AcceptedRow row) {
        if (row.newKeys().isEmpty() || keys.fields().isEmpty() || deletes(row)) {
            return null;
        }
        List<KeyPath> losers = row.newKeys().stream()
                .filter(key -> key.hasValue(plan.projection.options)
                        && !isForChild(key.key(), key.value())
                        && losesItsColumn(key.key()))
                .map(NewKey::key)
                .toList();
        return losers.isEmpty() ? null : new BoundPlan(plan, bindings.separating(losers));
    }

    /** Whether an unknown key matches a column, which means that another spelling in the same row has taken that column. */
    private boolean losesItsColumn(KeyPath key) {
        return keys.find(key) != null && !bindings.separated().contains(key);
    }
}
