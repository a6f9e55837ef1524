package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jsonload.model.name.KeyPath;
import jsonload.planning.infer.TableTimeTypes;
import jsonload.reading.extract.UnknownMember;
import jsonload.writing.database.ColumnCapacity;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.drift.DriftRules;
import jsonload.writing.table.drift.Overflow;

/** Compiles what becomes of the values and keys that one state of a table was not made for. */
final class DriftPlan {
    private DriftPlan() {}

    static DriftRules rulesOf(TableProjection projection, TableKey key, Database database, RefusedWidenings refused) {
        TableState state = projection.columns.state;
        Table table = state.table();
        List<String> names = table.names();
        Map<String, Integer> texts = new HashMap<>();
        state.bindings()
                .holding(Binding.Holds.TEXT)
                .forEach(text -> texts.put(String.valueOf(text.owner()), names.indexOf(text.column())));
        ColumnCapacity capacity = new ColumnCapacity(table, database.dialect());

        Set<Integer> pinned = projection.options.declared().stream()
                .map(column -> projection.sources.columnNamed(column.name()))
                .collect(Collectors.toSet());

        List<DriftRules.Rule> rules = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            TableColumn column = table.columns().get(i);
            Binding binding = state.bindings().byColumn().get(column.name());
            boolean drifts = projection.tableOptions.followsDrift()
                    && binding != null
                    && binding.holdsValues()
                    && binding.inferredType() != null
                    && !pinned.contains(i)
                    && DriftRules.canDrift(column);
            boolean isInKey =
                    key.needed().contains(i) || table.constraints().primaryKey().contains(column.name());
            // A column whose type somebody has changed since keeps that type.
            StoredType wider = drifts
                            && Binding.nameOf(column.type())
                                    .equals(requireNonNull(binding).inferredType())
                    ? database.dialect().widerTypeOf(column)
                    : null;
            boolean widens = wider != null
                    && (isInKey || capacity.allowsWidening(column))
                    && !refused.has(database, table, column);
            if (drifts || texts.containsKey(column.name())) {
                KeyPath bound = binding == null ? null : projection.keyOf(binding);
                rules.add(new DriftRules.Rule(
                        i,
                        bound != null ? bound : KeyPath.of(column.name()),
                        texts.getOrDefault(column.name(), -1),
                        drifts,
                        widens ? wider : null,
                        isInKey));
            }
        }
        return new DriftRules(
                table,
                rules,
                new TableTimeTypes(
                        projection.options.times(), database.dialect().hasInstants()));
    }

    static Overflow overflowOf(TableProjection projection, Dialect dialect, Predicate<UnknownMember> needsNoColumn) {
        TableState state = projection.columns.state;
        Map<KeyPath, Integer> rest = new HashMap<>();
        for (Binding binding : state.bindings().holding(Binding.Holds.REST)) {
            KeyPath object = projection.keyOf(binding);
            if (object != null) {
                rest.put(object, state.table().names().indexOf(binding.column()));
            }
        }
        int rescued = state.rescuedColumn();
        boolean isFull = rescued >= 0
                && state.isReserved(state.table().names().get(rescued))
                && new ColumnCapacity(state.table(), dialect).isFull();
        return new Overflow(rest, isFull ? rescued : -1, needsNoColumn);
    }
}
