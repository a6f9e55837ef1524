package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.value.RawValues;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.Table;
import jsonload.writing.table.binding.Binding;
import org.jspecify.annotations.Nullable;

/** The sink that finds the columns and bindings which a table lacks for the good rows of an input. */
final class ColumnFinder implements ImmediateSink {
    private static final int MAX_COLUMNS = 1000;

    /** A column to make. Those with a lower place come first. */
    private record Made(NewColumn column, Binding binding, long place) {}

    private final TablePlan plan;
    private final Dialect dialect;
    private final int firstCandidate;
    private final List<ColumnProfile> candidates;
    private final NewKeys keys;

    /** The order in which the new keys and the candidates were first seen, by KeyPath and by index. */
    private final Map<Object, Integer> order = new HashMap<>();

    private final BitSet seenCandidates = new BitSet();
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
        this.keys = new NewKeys(options.flattens(), profiles, this::tooManyColumns);
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    @Override
    public @Nullable RowPlan planFor(AcceptedRow row) {
        BoundPlan next = bound.claimedBy(row);
        next = next != null ? next : bound.separatedBy(row);
        bound = next != null ? next : bound;
        return next == null ? null : next.rows;
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        boolean deletes = bound.deletes(row);
        anyRow |= !deletes || plan.table.has(Table.Trait.ABSENT);
        int seen = seenCandidates.cardinality();
        for (int i = 0; i < candidates.size(); i++) {
            Object slot = row.slots()[firstCandidate + i];
            if (slot != null && (!deletes || plan.key.columns().contains(firstCandidate + i))) {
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
        return null;
    }

    /** It is empty when there is nothing to change. */
    TableChange change() {
        List<Made> made = new ArrayList<>();
        if (anyRow) {
            addDrafts(made);
            addCandidates(made);
        }
        made.sort(Comparator.comparingLong(Made::place));
        if (!made.isEmpty() && firstCandidate + plan.table.computed().size() + made.size() > MAX_COLUMNS) {
            throw tooManyColumns();
        }
        List<Binding> bindings =
                new ArrayList<>(made.stream().map(Made::binding).toList());
        plan.table.names().stream()
                .filter(name -> plan.state.bindings().of(name) == null)
                .map(bound.bindings::of)
                .filter(Objects::nonNull)
                .forEach(bindings::add);
        List<String> key = plan.key.columns().stream()
                .map(index -> plan.columns.get(index).name())
                .toList();

        return new TableChange(
                made.isEmpty()
                        ? List.of()
                        : dialect.change(
                                plan.table, made.stream().map(Made::column).toList(), key),
                bindings,
                ownFrom());
    }

    private Map<KeyPath, Long> ownFrom() {
        Set<Object> spellings = new HashSet<>();
        for (Binding binding : bound.bindings.byColumn().values()) {
            KeyPath key = plan.projection.options.readsPositions() ? binding.elementKey() : binding.key();
            if (key != null) {
                spellings.add(SqlNames.spellingOf(key));
            }
        }
        Map<KeyPath, Long> rows = new HashMap<>();
        for (NewKeys.Draft draft : keys.drafts()) {
            if (!spellings.add(SqlNames.spellingOf(draft.owner.key))) {
                rows.put(draft.owner.key, draft.firstRow);
            }
        }
        return rows;
    }

    /** The keys get their names row by row, so that a key has the same name however the rows are cut into inputs. */
    private void addDrafts(List<Made> made) {
        if (keys.drafts().size() > MAX_COLUMNS) {
            throw tooManyColumns();
        }
        List<String> taken = new ArrayList<>(Projections.namesOf(plan.columns));
        // Further spellings of a key share the first of its columns, so that must be the one which was drafted first.
        Map<Object, Integer> placeBySpelling = new HashMap<>();
        Map<Long, List<NewKeys.Draft>> byRow = keys.drafts().stream()
                .collect(Collectors.groupingBy(draft -> draft.firstRow, TreeMap::new, Collectors.toList()));
        for (List<NewKeys.Draft> drafts : byRow.values()) {
            List<String> names = requireNonNull(plan.naming)
                    .assign(drafts.stream().map(draft -> draft.owner.key).toList(), taken);
            taken.addAll(names);
            for (int i = 0; i < drafts.size(); i++) {
                KeyPath key = drafts.get(i).owner.key;
                made.add(inferred(
                        names.get(i),
                        bound.sourceOf(key),
                        drafts.get(i).values,
                        placeBySpelling.merge(
                                SqlNames.spellingOf(key), order.getOrDefault(key, order.size()), Math::max)));
            }
        }
    }

    private void addCandidates(List<Made> made) {
        for (int i = 0; i < candidates.size(); i++) {
            PlannedColumns.Candidate candidate =
                    plan.projection.columns.candidates().get(i);
            Column column = candidate.column();
            Binding claim = bound.bindings.of(column.name());
            JsonPath source = claim != null ? claim.source() : candidate.path();
            long place = order.getOrDefault(firstCandidate + i, order.size() + i);

            if (!column.isUntyped()) {
                made.add(new Made(
                        new NewColumn(column.name(), column.type(), column.nullable()),
                        new Binding(column.name(), source, false, null),
                        place));
            } else if (!candidates.get(i).isEmpty() || plan.projection.isMadeAnyway(candidate)) {
                made.add(inferred(column.name(), source, candidates.get(i), place));
            }
        }
    }

    private static Made inferred(String name, @Nullable JsonPath source, ColumnProfile values, long place) {
        ColumnType type = values.type();

        return new Made(
                new NewColumn(name, type, true, true, values.fitsDouble()),
                new Binding(name, source, values.hasObjects(), Binding.nameOf(type)),
                place);
    }

    private LoadFailure tooManyColumns() {
        return new LoadFailure(
                "The table " + plan.table.name() + " would have more than " + MAX_COLUMNS
                        + " columns. Choose some with JSON Paths or Columns, or use ConvertJsonToKeyValue for JSON whose keys are data");
    }
}
