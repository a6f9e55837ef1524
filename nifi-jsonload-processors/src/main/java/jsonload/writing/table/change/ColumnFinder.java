package jsonload.writing.table.change;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.load.RowSink;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.planning.plan.SinkRoutes;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.Route;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.plan.BoundPlan;
import jsonload.writing.table.plan.ChildTable;
import jsonload.writing.table.plan.DeclaredTypes;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TablePlan;
import org.jspecify.annotations.Nullable;

/** Finds the columns and bindings that one table lacks for the good rows of an input. */
final class ColumnFinder implements SinkRoutes {

    private final TablePlan plan;
    private final Dialect dialect;
    private final int firstCandidate;
    private final List<ColumnProfile> candidates;
    private final NewKeys keys;

    /** The order in which the new keys and the candidates were first seen, by KeyPath and by index. */
    private final Map<Object, Integer> order = new HashMap<>();

    private final BitSet seenCandidates = new BitSet();
    private final BitSet tooNarrow = new BitSet();
    private final BitSet lackingText = new BitSet();
    private final Set<KeyPath> arrays = new LinkedHashSet<>();
    final DeclaredTypes declared = new DeclaredTypes();
    private BoundPlan bound;
    private boolean anyRow;

    ColumnFinder(TablePlan plan, Dialect dialect) {
        ColumnOptions options = plan.projection.options;
        Supplier<ColumnProfile> profiles = ColumnProfile.maker(options, dialect.hasInstants());
        this.plan = plan;
        this.bound = plan.bound;
        this.dialect = dialect;
        this.firstCandidate = plan.table.columns().size();
        this.candidates = Stream.generate(profiles)
                .limit(plan.columns.size() - firstCandidate)
                .toList();
        this.keys = new NewKeys(options, profiles, this::countBoundKeysOf, plan.bound::isForChild);
    }

    private int countBoundKeysOf(KeyPath object) {
        Object spelling = SqlNames.spellingOf(object);
        Set<String> inner = new HashSet<>();
        for (KeyPath key : Stream.concat(
                        boundKeys().stream(), plan.state.children().stream().map(ChildTable::array))
                .toList()) {
            for (KeyPath member = key; member.parent() != null; member = member.parent()) {
                if (member.depth() == object.depth() + 1
                        && SqlNames.spellingOf(member.parent()).equals(spelling)) {
                    inner.add(member.key());
                }
            }
        }
        return inner.size();
    }

    private List<KeyPath> boundKeys() {
        return bound.bindings.byColumn().values().stream()
                .filter(Binding::holdsValues)
                .map(plan.projection::keyOf)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public @Nullable Route routeOfUnknown(KeyPath key) {
        return plan.projection.collectsKeys() && plan.overflow.isEmpty() ? keys.routeOf(key) : null;
    }

    /** See {@link RowSink#planFor}. */
    @Nullable
    RowPlan planFor(AcceptedRow row) {
        BoundPlan next = bound.claimedBy(row);
        next = next != null ? next : bound.separatedBy(row);
        bound = next != null ? next : bound;
        return next == null ? null : next.rows;
    }

    void add(AcceptedRow row) {
        boolean deletes = bound.deletes(row);
        anyRow |= !deletes || plan.lacksVersionColumn() || plan.table.isAbsent();
        Optional.ofNullable(bound.tooNarrowFor(row)).ifPresent(tooNarrow::or);
        Optional.ofNullable(deletes ? null : bound.lackingText(row)).ifPresent(lackingText::or);
        Optional.ofNullable(deletes ? null : bound.newArrays(row))
                .ifPresent(columns -> columns.stream().forEach(column -> arrays.add(requireNonNull(keyOf(column)))));
        for (KeyPath key : declared.add(row.source(), plan.projection.options)) {
            int column = plan.projection.collectsKeys() ? bound.columnFedBy(key) : -1;
            order.putIfAbsent(column < 0 ? key : (Object) column, order.size());
        }
        int seen = seenCandidates.cardinality();
        for (int i = 0; i < candidates.size(); i++) {
            Object slot = row.slots()[firstCandidate + i];
            KeyPath key = slot instanceof JsonContainer ? keyOf(firstCandidate + i) : null;
            if (key != null && !deletes && plan.projection.mayBeChild(key, (JsonContainer) slot)) {
                arrays.add(key);
            } else if (slot != null && (!deletes || plan.key.needed().contains(firstCandidate + i))) {
                seenCandidates.set(i);
                candidates.get(i).add(plan.columns.get(firstCandidate + i).isUntyped() ? slot : null, row.parser());
            }
        }
        Set<KeyPath> unseen = deletes ? Set.of() : keys.add(row);
        if (plan.projection.collectsKeys() && (!unseen.isEmpty() || seenCandidates.cardinality() > seen)) {
            row.forEachKey(key -> {
                int column = unseen.contains(key) ? -1 : bound.columnFedBy(key);
                if (unseen.contains(key) || (column >= firstCandidate && seenCandidates.get(column - firstCandidate))) {
                    order.putIfAbsent(column < 0 ? key : (Object) column, order.size());
                }
            });
        }
    }

    /** The plan by which the last row was read. */
    BoundPlan bound() {
        return bound;
    }

    private @Nullable KeyPath keyOf(int column) {
        Binding binding = bound.bindings.of(plan.columns.get(column).name());
        return binding == null ? null : plan.projection.keyOf(binding);
    }

    /**
     * The keys that need a child table. Of the spellings of a key, only the first does until a row has both. A key inside an object that
     * is itself to be a child is left to that child.
     */
    List<KeyPath> newArrays() {
        Set<KeyPath> all = new LinkedHashSet<>(arrays);
        all.addAll(keys.arrays());
        Set<Object> spellings = new HashSet<>();
        return all.stream()
                .filter(key -> Stream.iterate(key.parent(), Objects::nonNull, KeyPath::parent)
                        .noneMatch(all::contains))
                .filter(key -> !declared.leaves().contains(key) && !declared.isInsideLeaf(key))
                .filter(key -> spellings.add(SqlNames.spellingOf(key)))
                .toList();
    }

    /** The change that the rows need, which may be empty. It leaves room in the table for the given columns, which the caller adds. */
    TableChange change(List<NewColumn> others, DeclaredTypes types) {
        return new ChangeBuilder(
                        plan,
                        dialect,
                        bound,
                        new ChangeBuilder.Findings(
                                anyRow, keys, candidates, order, tooNarrow, lackingText, boundKeys(), types))
                .build(others);
    }
}
