package jsonload.model.type;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, or a field of a struct.
 *
 * @param aliases other keys that feed it
 * @param defaultJson what a missing value takes, written as a row would hold it, with times in ISO 8601
 * @param storage null unless it is a column of a database's table
 */
public record Column(
        String name,
        ColumnType type,
        boolean nullable,
        Set<String> aliases,
        @Nullable String defaultJson,
        @Nullable Storage storage) {
    public Column(String name, ColumnType type, boolean nullable) {
        this(name, type, nullable, Set.of(), null, null);
    }

    public Column(String name, ColumnType type) {
        this(name, type, true);
    }

    public boolean isUntyped() {
        return type instanceof ColumnType.Untyped;
    }
}
