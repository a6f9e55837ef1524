package jsonload.writing.database;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a table asks of its rows, as far as a load needs to know.
 *
 * @param uniqueKeys each unique index that covers all rows, the primary key's among them
 * @param selfReferences the foreign keys to the table itself
 * @param checks known only where a {@link Stage} can use them
 * @param parents the names of the tables that its foreign keys refer to, without their schemas
 */
public record Constraints(
        List<String> primaryKey,
        List<UniqueKey> uniqueKeys,
        List<Reference> selfReferences,
        List<Check> checks,
        Set<String> parents) {
    public static final Constraints NONE = new Constraints(List.of(), List.of(), List.of(), List.of(), Set.of());

    /** With {@code takesNull}, null is a value like any other in the key. */
    public record UniqueKey(Set<String> columns, boolean takesNull) {}

    /** A foreign key from some columns to those of a parent. */
    public record Reference(List<String> columns, List<String> parentColumns) {
        /** From pairs of a column and the column that it refers to, for each foreign key. */
        public static List<Reference> of(Map<String, List<String>> pairsByKey) {
            return pairsByKey.values().stream()
                    .map(pairs -> new Reference(every(pairs, 0), every(pairs, 1)))
                    .toList();
        }

        private static List<String> every(List<String> pairs, int first) {
            return IntStream.range(0, pairs.size() / 2)
                    .mapToObj(i -> pairs.get(2 * i + first))
                    .toList();
        }
    }

    /** A condition on one row that must not be false: a CHECK, or that a parent in another table exists. */
    public record Check(String sql, Set<String> columns) {}

    /** Those of a table that has only a primary key, which may be empty. */
    public static Constraints ofKey(List<String> key) {
        return key.isEmpty()
                ? NONE
                : new Constraints(key, List.of(new UniqueKey(Set.copyOf(key), false)), List.of(), List.of(), Set.of());
    }

    /** The unique key on exactly these columns, if there is one. */
    public @Nullable UniqueKey uniqueKeyOn(Collection<String> columns) {
        return uniqueKeys.stream()
                .filter(key -> key.columns.equals(Set.copyOf(columns)))
                .findFirst()
                .orElse(null);
    }
}
