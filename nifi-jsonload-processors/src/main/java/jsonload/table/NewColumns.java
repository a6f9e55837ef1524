package jsonload.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.database.Database;
import jsonload.database.NewColumn;
import jsonload.fault.Fault;
import jsonload.fault.LoadFailure;
import jsonload.infer.ColumnProfile;
import jsonload.load.RowSink;
import jsonload.name.KeyPath;
import jsonload.name.NameMatcher;
import jsonload.name.SqlNames;
import jsonload.option.Options;
import jsonload.plan.AcceptedRow;
import jsonload.plan.NewKey;
import jsonload.type.Column;
import jsonload.value.RawValues;
import org.jspecify.annotations.Nullable;

/** The sink that finds the columns which a table lacks for the good rows of an input. */
final class NewColumns implements RowSink {
    private static final int MAX_COLUMNS = 1000;

    /** Keys that are only ever null get no column, but must not be held without end either. */
    private static final int MAX_KEYS = 10 * MAX_COLUMNS;

    private final TablePlan plan;
    private final Database database;
    private final int firstCandidate;
    private final List<ColumnProfile> candidates;
    private final Map<KeyPath, ColumnProfile> keys = new LinkedHashMap<>();
    private final NameMatcher planned;
    private final Supplier<ColumnProfile> profiles;

    /** The candidates' indexes and the other keys, as they were first seen. */
    private final Set<Object> order = new LinkedHashSet<>();

    private final BitSet seenCandidates = new BitSet();
    private boolean anyRow;

    NewColumns(TablePlan plan, Database database) {
        this.plan = plan;
        this.database = database;
        this.firstCandidate = plan.table.columns().size();
        this.candidates = plan.candidates.columns().stream()
                .map(column -> ColumnProfile.maker(
                                plan.rows.options(),
                                Options.NestedValues.JSON,
                                database.dialect().hasInstants())
                        .get())
                .toList();
        this.profiles = ColumnProfile.maker(
                plan.rows.options(),
                plan.rows.options().flattens() ? Options.NestedValues.FLATTEN : Options.NestedValues.JSON,
                database.dialect().hasInstants());
        this.planned =
                new NameMatcher(plan.rows.columns().stream().map(Column::name).toList(), NameMatcher.Mode.TABLE);
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        anyRow = true;
        int known = keys.size() + seenCandidates.cardinality();
        for (int i = 0; i < candidates.size(); i++) {
            Object slot = row.slots()[firstCandidate + i];
            if (slot != null && (!plan.deletes(row) || plan.key.contains(firstCandidate + i))) {
                seenCandidates.set(i);
                candidates.get(i).add(plan.candidates.columns().get(i).isUntyped() ? slot : null);
            }
        }
        for (NewKey member : plan.deletes(row) ? List.<NewKey>of() : row.newKeys()) {
            keys.computeIfAbsent(member.key(), key -> profiles.get()).add(member.value());
        }
        if (keys.size() > MAX_KEYS) {
            throw tooManyColumns();
        }
        if (keys.size() + seenCandidates.cardinality() > known
                && !plan.rows.options().namesSources()) {
            row.keys()
                    .forEach(key -> order.add(
                            keys.containsKey(KeyPath.of(key))
                                    ? KeyPath.of(key)
                                    : (Object) (planned.indexOf(key) - firstCandidate)));
        }
        return null;
    }

    @Override
    public void skip(AcceptedRow row) {
        write(row);
    }

    @Override
    public RawValues rawValues() {
        return RawValues.STRINGS;
    }

    /** The statements that make the columns. None when there is nothing to make. */
    List<String> statements() throws SQLException {
        Map<KeyPath, Map<KeyPath, ColumnProfile>> leaves = new LinkedHashMap<>();
        keys.forEach((key, profile) -> profile.forEachColumn(key, (leaf, values) -> {
            if (!values.isEmpty()) {
                leaves.computeIfAbsent(key, unused -> new LinkedHashMap<>()).put(leaf, values);
            }
        }));
        Map<KeyPath, String> names = namesFor(
                leaves.values().stream().flatMap(own -> own.keySet().stream()).toList());
        order.addAll(leaves.keySet());
        IntStream.range(0, candidates.size()).forEach(order::add);
        List<NewColumn> columns = new ArrayList<>();
        for (Object each : order) {
            if (each instanceof KeyPath key) {
                leaves.getOrDefault(key, Map.of())
                        .forEach((leaf, values) -> columns.add(inferred(requireNonNull(names.get(leaf)), values)));
            } else if (each instanceof Integer index && index >= 0) {
                Column column = plan.candidates.columns().get(index);
                if (!column.isUntyped()) {
                    columns.add(new NewColumn(column.name(), column.type(), column.nullable()));
                } else if (!candidates.get(index).isEmpty() || plan.candidates.isMadeAnyway(column)) {
                    columns.add(inferred(column.name(), candidates.get(index)));
                }
            }
        }
        if (firstCandidate + plan.table.computed().size() + columns.size() > MAX_COLUMNS) {
            throw tooManyColumns();
        }
        List<String> key = plan.key.stream()
                .map(index -> plan.rows.columns().get(index).name())
                .toList();
        return columns.isEmpty() || !anyRow ? List.of() : database.dialect().change(plan.table, columns, key);
    }

    private static NewColumn inferred(String name, ColumnProfile profile) {
        return new NewColumn(name, profile.type(), true, true, profile.fitsDouble());
    }

    /** A key that would match another column better than its own, as userId does userid, gets its hashed name. */
    private Map<KeyPath, String> namesFor(List<KeyPath> newKeys) {
        List<String> columns =
                new ArrayList<>(plan.rows.columns().stream().map(Column::name).toList());
        int first = columns.size();
        columns.addAll(SqlNames.assign(
                newKeys,
                Stream.of(columns, plan.table.computed(), database.dialect().reservedNames())
                        .flatMap(Collection::stream)
                        .toList()));
        NameMatcher matcher = new NameMatcher(columns, NameMatcher.Mode.TABLE);
        Map<KeyPath, String> names = new HashMap<>();
        for (int i = 0; i < newKeys.size(); i++) {
            KeyPath key = newKeys.get(i);
            NameMatcher.Match match = matcher.find(key);
            names.put(key, match != null && match.index() == first + i ? columns.get(first + i) : SqlNames.hashed(key));
        }
        return names;
    }

    private LoadFailure tooManyColumns() {
        return new LoadFailure(
                "The table " + plan.table.name() + " would have more than " + MAX_COLUMNS
                        + " columns. Choose some with JSON Paths or Columns, or use ConvertJsonToKeyValue for JSON whose keys are data");
    }
}
