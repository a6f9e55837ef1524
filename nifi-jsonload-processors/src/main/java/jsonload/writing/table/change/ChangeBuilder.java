package jsonload.writing.table.change;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.Expr;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.Projection;
import jsonload.planning.plan.Projections;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.ColumnCapacity;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.plan.BoundPlan;
import jsonload.writing.table.plan.DeclaredTypes;
import jsonload.writing.table.plan.PlannedColumns;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TablePlan;
import org.jspecify.annotations.Nullable;

/** Turns what a {@link ColumnFinder} found into a change to the table: it names the new columns and keeps those that there is room for. */
final class ChangeBuilder {

    /**
     * What the good rows of an input hold that the table has no place for.
     *
     * @param candidates the values of each column that a property names and the table lacks
     * @param order the order in which the new keys and the candidates were first seen, by KeyPath and by index
     */
    record Findings(
            boolean anyRow,
            NewKeys keys,
            List<ColumnProfile> candidates,
            Map<Object, Integer> order,
            BitSet tooNarrow,
            BitSet lackingText,
            List<KeyPath> boundKeys,
            DeclaredTypes declared) {}

    /** A column to make. Those with a lower place come first. One that a property names is made whatever room the table has. */
    private record Made(NewColumn column, Binding binding, long place, boolean isNamed) {}

    private final TablePlan plan;
    private final Dialect dialect;
    private final BoundPlan bound;
    private final Findings found;
    private final int firstCandidate;

    ChangeBuilder(TablePlan plan, Dialect dialect, BoundPlan bound, Findings found) {
        this.plan = plan;
        this.dialect = dialect;
        this.bound = bound;
        this.found = found;
        this.firstCandidate = plan.table.columns().size();
    }

    /** Builds the change, and leaves room in the table for the given columns, which the caller adds. */
    TableChange build(List<NewColumn> others) {
        if (plan.table.isAbsent() && found.keys.countAtTop() > ColumnCapacity.MAX_COLUMNS) {
            throw tooManyColumns();
        }
        ColumnCapacity capacity = new ColumnCapacity(plan.table, dialect);
        others.forEach(column -> capacity.add(column.type()));
        List<TableColumn> widened = new ArrayList<>();
        for (int index : found.tooNarrow.stream().toArray()) {
            TableColumn column = plan.table.columns().get(index);
            if (widened.isEmpty() || capacity.allowsWidening(column)) {
                capacity.widen(column);
                widened.add(column);
            }
        }

        List<Made> wanted = new ArrayList<>();
        List<String> taken = new ArrayList<>(Projections.namesOf(plan.columns));
        if (found.anyRow && plan.mayChange()) {
            addDrafts(wanted, taken);
            addDeclared(wanted, taken);
            addCandidates(wanted);
            addOverflowColumns(wanted, taken);
        }
        wanted.sort(Comparator.comparingLong(Made::place));
        List<Made> made = fitting(wanted, capacity);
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
    private List<Made> fitting(List<Made> wanted, ColumnCapacity capacity) {
        List<Made> named = wanted.stream().filter(Made::isNamed).toList();
        if (!named.isEmpty() && firstCandidate + named.size() > ColumnCapacity.MAX_COLUMNS) {
            throw tooManyColumns();
        }
        named.forEach(each -> capacity.add(each.column.type()));
        List<Made> made = new ArrayList<>();
        for (Made each : wanted) {
            if (each.isNamed) {
                made.add(each);
            } else if (!capacity.isFull()) {
                capacity.add(each.column.type());
                made.add(each);
            }
        }
        return made;
    }

    /** Adds the __text and __rest columns. They sort before all others, so they are made first when the table is nearly full. */
    private void addOverflowColumns(List<Made> made, List<String> taken) {
        for (int index : found.lackingText.stream().toArray()) {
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
        for (KeyPath object : found.keys.objectsWithRest()) {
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
                found.boundKeys.stream().map(SqlNames::spellingOf).collect(Collectors.toCollection(HashSet::new));
        Map<KeyPath, Long> rows = new HashMap<>();
        for (NewKeys.Draft draft : found.keys.drafts()) {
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
        Map<Long, List<NewKeys.Draft>> byRow = drafts().limit(ColumnCapacity.MAX_COLUMNS + 1)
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
                        key,
                        drafts.get(i).values,
                        placeBySpelling.merge(
                                SqlNames.spellingOf(key), found.order.getOrDefault(key, found.order.size()), Math::max),
                        false));
            }
        }
    }

    private Stream<NewKeys.Draft> drafts() {
        return found.keys.drafts().stream().filter(draft -> !found.declared.isInsideLeaf(draft.owner.key));
    }

    /** The keys of a schema that have had no value of their own yet. */
    private void addDeclared(List<Made> made, List<String> taken) {
        Set<Object> spellings = drafts().map(draft -> SqlNames.spellingOf(draft.owner.key))
                .collect(Collectors.toCollection(HashSet::new));
        List<KeyPath> keys = found.declared.leaves().stream()
                .filter(key -> plan.projection.collectsKeys()
                        && bound.lacksPlaceFor(key)
                        && spellings.add(SqlNames.spellingOf(key)))
                .limit(ColumnCapacity.MAX_COLUMNS + 1)
                .toList();
        List<String> names = requireNonNull(plan.naming).assign(keys, taken);
        taken.addAll(names);
        ColumnProfile none = ColumnProfile.maker(plan.projection.options, dialect.hasInstants())
                .get();
        for (int i = 0; i < keys.size(); i++) {
            made.add(inferred(
                    names.get(i),
                    bound.sourceOf(keys.get(i)),
                    keys.get(i),
                    none,
                    found.order.getOrDefault(keys.get(i), found.order.size()),
                    false));
        }
    }

    private void addCandidates(List<Made> made) {
        for (int i = 0; i < found.candidates.size(); i++) {
            PlannedColumns.Candidate candidate =
                    plan.projection.columns.candidates().get(i);
            Column column = candidate.column();
            Binding claim = bound.bindings.of(column.name());
            KeyPath declared = declaredKeyOf(firstCandidate + i);
            JsonPath source =
                    claim != null ? claim.source() : declared != null ? bound.sourceOf(declared) : candidate.path();
            KeyPath key = source != null ? Binding.keyOf(source) : keyCopiedBy(firstCandidate + i);
            long place = found.order.getOrDefault(firstCandidate + i, found.order.size() + i);

            if (!column.isUntyped()) {
                made.add(new Made(
                        new NewColumn(column.name(), column.type(), column.nullable()),
                        new Binding(column.name(), source, Binding.Holds.VALUES, null),
                        place,
                        true));
            } else if (!found.candidates.get(i).isEmpty()
                    || plan.projection.isMadeAnyway(candidate)
                    || found.declared.leaves().contains(key)) {
                made.add(inferred(column.name(), source, key, found.candidates.get(i), place, true));
            }
        }
    }

    /** The key of a schema that feeds a candidate, or null. */
    private @Nullable KeyPath declaredKeyOf(int column) {
        return found.declared.leaves().stream()
                .filter(key -> bound.columnFedBy(key) == column)
                .findFirst()
                .orElse(null);
    }

    /** Null unless a derived column is just the path of a key. */
    private @Nullable KeyPath keyCopiedBy(int column) {
        for (Projection.Derived derived : plan.projection.sources.derived) {
            if (derived.column() == column && derived.expression() instanceof Expr.Path path) {
                return Binding.keyOf(path.path());
            }
        }
        return null;
    }

    /** The key is the one whose values the column gets, if that is known. */
    private Made inferred(
            String name,
            @Nullable JsonPath source,
            @Nullable KeyPath key,
            ColumnProfile values,
            long place,
            boolean isNamed) {
        NewColumn declared = key == null ? null : found.declared.columnFor(name, key, values, dialect);
        if (declared != null) {
            return new Made(
                    declared,
                    new Binding(
                            name,
                            source,
                            declared.type() instanceof ColumnType.Json ? Binding.Holds.OBJECTS : Binding.Holds.VALUES,
                            declared.inferred() ? Binding.nameOf(declared.type()) : null),
                    place,
                    isNamed);
        }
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
                "The table " + plan.table.name() + " would have more than " + ColumnCapacity.MAX_COLUMNS
                        + " columns. Choose some with JSON Paths or Columns, or use ConvertJsonToKeyValue for JSON whose keys are data");
    }
}
