package jsonload.database;

import java.util.List;
import java.util.Set;

/**
 * A table as it stood at one moment.
 *
 * @param columns in their order, without the computed ones
 * @param computed the names of those
 * @param uniqueKeys the columns of each unique index that covers all rows, the primary key's among them
 */
public record Table(
        TableName name,
        List<TableColumn> columns,
        List<String> computed,
        List<String> primaryKey,
        List<Set<String>> uniqueKeys,
        Set<Trait> traits) {
    public enum Trait {
        /** It has yet to be created. */
        ABSENT,
        /** A trigger may fill in a value that a row lacks. */
        TRIGGERS,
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
        return new Table(name, List.of(), List.of(), List.of(), List.of(), Set.of(Trait.ABSENT));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public List<String> names() {
        return columns.stream().map(TableColumn::name).toList();
    }
}
