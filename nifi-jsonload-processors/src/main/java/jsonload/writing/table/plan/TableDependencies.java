package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import jsonload.model.fault.Spelling;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;

/**
 * Tells whether the order of writes to two tables can show, in what is stored or in what is refused.
 *
 * @param tables the names of a table and its children, in one letter case and without their schema
 * @param parents the same of the tables that their foreign keys refer to
 * @param changesRows whether stored rows are updated or deleted, which may cascade to any table that has a foreign key
 * @param isReferredTo whether a foreign key refers to one of them, so that changes to two such tables may meet in a third
 * @param isUnknown whether something such as a trigger may read or write any other table
 */
public record TableDependencies(
        Set<String> tables, Set<String> parents, boolean changesRows, boolean isReferredTo, boolean isUnknown) {
    private static final List<Table.Trait> UNKNOWN =
            List.of(Table.Trait.TRIGGERS, Table.Trait.HAS_UNKNOWN_DEPENDENTS, Table.Trait.INHERITS);

    static TableDependencies of(TableState root, boolean changesRows, Dialect dialect) {
        List<Table> family = root.withDescendants().map(TableState::table).toList();
        return new TableDependencies(
                family.stream().map(table -> Spelling.fold(table.name().name())).collect(Collectors.toSet()),
                family.stream()
                        .flatMap(table -> table.constraints().parents().stream())
                        .map(Spelling::fold)
                        .collect(Collectors.toSet()),
                changesRows,
                family.stream().anyMatch(table -> table.has(Table.Trait.REFERRED_TO)),
                !dialect.hasFullSupport()
                        || family.stream().anyMatch(table -> UNKNOWN.stream().anyMatch(table::has)));
    }

    /** The items in an order in which a table comes before those that it refers to, as far as there is one. */
    public static <T> List<T> childrenFirst(List<T> items, Function<T, TableDependencies> reachOf) {
        List<T> left = new ArrayList<>(items);
        List<T> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            T next = left.stream()
                    .filter(item -> left.stream()
                            .allMatch(other -> other == item
                                    || Collections.disjoint(reachOf.apply(other).parents, reachOf.apply(item).tables)))
                    .findFirst()
                    .orElse(left.getFirst());
            left.remove(next);
            ordered.add(next);
        }
        return ordered;
    }

    public boolean overlaps(TableDependencies other) {
        return !Collections.disjoint(tables, other.tables) || affects(other) || other.affects(this);
    }

    private boolean affects(TableDependencies other) {
        return isUnknown
                || (changesRows && isReferredTo && other.changesRows && other.isReferredTo)
                || (!other.parents.isEmpty() && (changesRows || !Collections.disjoint(tables, other.parents)));
    }
}
