package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.load.RowSink;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.Route;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.Room;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import org.jspecify.annotations.Nullable;

/** Finds the columns and bindings that one table lacks for the good rows of an input. */
final class ColumnFinder {

    /** A column to make. Those with a lower place come first. One that a property names is made whatever room the table has. */
    private record Made(NewColumn column, Binding binding, long place, boolean isNamed) {}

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

    /** See {@link RowSink#routeOfUnknown}. */
    @Nullable
    Route routeOfUnknown(KeyPath key) {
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
        anyRow |= !deletes || plan.table.has(Table.Trait.ABSENT);
        Optional.ofNullable(bound.tooNarrowFor(row)).ifPresent(tooNarrow::or);
        Optional.ofNullable(deletes ? null : bound.lackingText(row)).ifPresent(lackingText::or);
        Optional.ofNullable(deletes ? null : bound.newArrays(row))
                .ifPresent(columns -> columns.stream().forEach(column -> arrays.add(requireNonNull(keyOf(column)))));
        int seen = seenCandidates.cardinality();
        for (int i = 0; i < candidates.size(); i++) {
            Object slot = row.slots()[firstCandidate + i];
            KeyPath key = slot instanceof JsonContainer ? keyOf(firstCandidate + i) : null;
            if (key != null && !deletes && plan.projection.mayBeChild(key, (JsonContainer) slot)) {
                arrays.add(key);
            } else if (slot != null && (!deletes || plan.key.columns().contains(firstCandidate + i))) {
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
                .filter(key -> spellings.add(SqlNames.spellingOf(key)))
                .toList();
    }

    /** It is empty when there is nothing to change. It leaves room for these other columns. */
    TableChange change(List<NewColumn> others) {
        if (plan.table.has(Table.Trait.ABSENT) && keys.countAtTop() > Room.MAX_COLUMNS) {
            throw tooManyColumns();
        }
        Room room = new Room(plan.table, dialect);
        others.forEach(column -> room.add(column.type()));
        List<TableColumn> widened = new ArrayList<>();
        for (int index : tooNarrow.stream().toArray()) {
            TableColumn column = plan.table.columns().get(index);
            if (widened.isEmpty() || room.allowsWidening(column)) {
                room.widen(column);
                widened.add(column);
            }
        }

        List<Made> wanted = new ArrayList<>();
        List<String> taken = new ArrayList<>(Projections.namesOf(plan.columns));
        if (anyRow && plan.naming != null) {
            addDrafts(wanted, taken);
            addCandidates(wanted);
            addOverflowColumns(wanted, taken);
        }
        wanted.sort(Comparator.comparingLong(Made::place));
        List<Made> made = fitting(wanted, room);
        List<Binding> bindings =
                new ArrayList<>(made.stream().map(Made::binding).toList());
        List<NewColumn> added = new ArrayList<>(made.stream().map(Made::column).toList());
        if (made.size() < wanted.size()) {
            int rescued = plan.state.rescuedColumn();
            boolean isPlanned = rescued < 0 && plan.projection.options.rescues();
            String name = rescued >= 0
                    ? plan.table.names().get(rescued)
                    : isPlanned ? ColumnOptions.RESCUED : nameFor(ColumnOptions.RESCUED, taken);
            bindings.removeIf(binding -> binding.column().equals(name));
            bindings.add(new Binding(name, null, Binding.Holds.RESCUED, null));
            if (rescued < 0 && !isPlanned) {
                added.add(new NewColumn(name, ColumnType.JSON, true));
            }
        }
        plan.table.names().stream()
                .filter(name -> plan.state.bindings().of(name) == null)
                .map(bound.bindings::of)
                .filter(Objects::nonNull)
                .forEach(bindings::add);
        return new TableChange(plan.state, widened, added, plan.keyNames(), bindings, ownFrom());
    }

    /** Those of the columns that the table has room for. */
    private List<Made> fitting(List<Made> wanted, Room room) {
        List<Made> named = wanted.stream().filter(Made::isNamed).toList();
        if (!named.isEmpty() && firstCandidate + named.size() > Room.MAX_COLUMNS) {
            throw tooManyColumns();
        }
        named.forEach(each -> room.add(each.column.type()));
        List<Made> made = new ArrayList<>();
        for (Made each : wanted) {
            if (each.isNamed) {
                made.add(each);
            } else if (!room.isFull()) {
                room.add(each.column.type());
                made.add(each);
            }
        }
        return made;
    }

    /** These have the first claim to what room there is. */
    private void addOverflowColumns(List<Made> made, List<String> taken) {
        for (int index : lackingText.stream().toArray()) {
            String owner = plan.table.columns().get(index).name();
            String name = nameFor(owner + "__text", taken);
            made.add(new Made(
                    new NewColumn(name, ColumnType.TEXT, true),
                    new Binding(
                            name,
                            requireNonNull(plan.state.bindings().byColumn().get(owner))
                                    .source(),
                            Binding.Holds.TEXT,
                            null,
                            owner),
                    -1,
                    false));
        }
        for (KeyPath object : keys.objectsWithRest()) {
            String name = nameFor(SqlNames.of(object.name()) + "__rest", taken);
            made.add(new Made(
                    new NewColumn(name, ColumnType.JSON, true),
                    new Binding(name, bound.sourceOf(object), Binding.Holds.REST, null),
                    -1,
                    false));
        }
    }

    private String nameFor(String wanted, List<String> taken) {
        taken.add(requireNonNull(plan.naming)
                .assign(List.of(KeyPath.of(wanted)), taken)
                .getFirst());
        return taken.getLast();
    }

    private Map<KeyPath, Long> ownFrom() {
        Set<Object> spellings =
                boundKeys().stream().map(SqlNames::spellingOf).collect(Collectors.toCollection(HashSet::new));
        Map<KeyPath, Long> rows = new HashMap<>();
        for (NewKeys.Draft draft : keys.drafts()) {
            if (!spellings.add(SqlNames.spellingOf(draft.owner.key))) {
                rows.put(draft.owner.key, draft.firstRow);
            }
        }
        return rows;
    }

    /** The keys get their names row by row, so that a key has the same name however the rows are cut into inputs. */
    private void addDrafts(List<Made> made, List<String> taken) {
        // Further spellings of a key share the first of its columns, so that must be the one which was drafted first.
        Map<Object, Integer> placeBySpelling = new HashMap<>();
        Map<Long, List<NewKeys.Draft>> byRow = keys.drafts().stream()
                .limit(Room.MAX_COLUMNS + 1)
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
                                SqlNames.spellingOf(key), order.getOrDefault(key, order.size()), Math::max),
                        false));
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
                        new Binding(column.name(), source, Binding.Holds.VALUES, null),
                        place,
                        true));
            } else if (!candidates.get(i).isEmpty() || plan.projection.isMadeAnyway(candidate)) {
                made.add(inferred(column.name(), source, candidates.get(i), place, true));
            }
        }
    }

    private static Made inferred(
            String name, @Nullable JsonPath source, ColumnProfile values, long place, boolean isNamed) {
        ColumnType type = values.type();

        return new Made(
                new NewColumn(name, type, true, true, values.fitsDouble()),
                new Binding(
                        name,
                        source,
                        values.hasObjects() ? Binding.Holds.OBJECTS : Binding.Holds.VALUES,
                        Binding.nameOf(type)),
                place,
                isNamed);
    }

    private LoadFailure tooManyColumns() {
        return new LoadFailure(
                "The table " + plan.table.name() + " would have more than " + Room.MAX_COLUMNS
                        + " columns. Choose some with JSON Paths or Columns, or use ConvertJsonToKeyValue for JSON whose keys are data");
    }
}
