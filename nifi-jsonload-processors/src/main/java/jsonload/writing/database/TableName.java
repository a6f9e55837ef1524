package jsonload.writing.database;

import org.jspecify.annotations.Nullable;

/** A table's name as the database spells it. The schema is null where the database has none. */
public record TableName(@Nullable String schema, String name) {

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
