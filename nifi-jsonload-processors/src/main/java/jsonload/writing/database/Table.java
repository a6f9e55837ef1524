package jsonload.writing.database;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A table as it stood at one moment.
 *
 * @param columns in their order, without the computed ones
 * @param computed the names of those
 */
public record Table(
        TableName name, List<TableColumn> columns, List<String> computed, Constraints constraints, Set<Trait> traits) {

    public enum Trait {
        /** It has yet to be created. */
        ABSENT,
        /** The server would refuse to create it without a primary key. */
        NEEDS_KEY,
        /** A trigger may fill in a value that a row lacks. */
        TRIGGERS,
        /** A trigger may drop a row without an error. */
        DROPS_ROWS,
        /** A trigger runs once its statement has written all its rows, and so would see the later ones. */
        ONE_ROW_PER_STATEMENT,
        /** Something that {@link Constraints} cannot describe sees each row, such as a trigger, a rule or a policy. */
        HAS_UNKNOWN_DEPENDENTS,
        /** A partial, computed or exclusion index can refuse a row because of another. */
        OTHER_CONFLICTS,
        /** A foreign key refers to it. */
        REFERRED_TO,
        /** Its rows are also those of another table, as a partition's are. */
        INHERITS,
        /** It is one of the bundle's own, and is described without a look at the catalog. */
        OWN,
        /** COPY would be refused, or would pass over rules. */
        NO_COPY,
        /** The database's own upsert cannot be told to look at one key alone. */
        NO_UPSERT,
        NO_ROLLBACK,
        /** A constraint that its rows can break may be checked only at the commit. */
        DEFERRED_CHECKS,
        /** SQLite's ON CONFLICT clauses would drop or replace rows without a word. */
        CONFLICT_CLAUSES
    }

    public static Table absent(TableName name) {
        return new Table(name, List.of(), List.of(), Constraints.NONE, Set.of(Trait.ABSENT));
    }

    public boolean isAbsent() {
        return has(Trait.ABSENT);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public List<String> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    public List<String> namesOf(int[] indexes) {
        return IntStream.of(indexes).mapToObj(i -> columns.get(i).name()).toList();
    }

    /** The indexes of the columns that meet a test. */
    public int[] indexesOf(Predicate<TableColumn> test) {
        return IntStream.range(0, columns.size())
                .filter(i -> test.test(columns.get(i)))
                .toArray();
    }
}
