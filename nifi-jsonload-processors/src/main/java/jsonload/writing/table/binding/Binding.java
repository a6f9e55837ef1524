package jsonload.writing.table.binding;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import jsonload.reading.layout.Positions;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
import org.jspecify.annotations.Nullable;

/**
 * What a column was made for, or which key was the first to feed one that somebody else made.
 *
 * @param source null for a column that was made from the settings, and that no key has fed yet
 *
 * @param inferredType the type that the rows gave it; null where somebody chose its type
 * @param owner the column whose drifted values it holds, if it holds such
 */
public record Binding(
        String column,
        @Nullable JsonPath source,
        Holds holds,
        @Nullable String inferredType,
        @Nullable String owner) {
    /** What a column holds. These names are stored in jsonload_columns, so they must not change. No key feeds a column of any kind but the first two. */
    public enum Holds {
        VALUES,
        /** Objects, whole. */
        OBJECTS,
        /** The values that do not fit another column. */
        TEXT,
        /** Those keys of the source, an object, that have no column. */
        REST,
        /** What the table has no room for. */
        RESCUED,
        /** The id by which the children of a row without a key find it. */
        ROW_ID,
        /** In a child table, a part of its root row's key, or a position. */
        LINK,
        /** It is no column, but the child table for the source. */
        ELEMENTS
    }

    private static final String CHILD_MARK = "[]";

    /** Binds a child table to an array, or else to the rest of its own name. The mark keeps it apart from the columns. */
    public static Binding ofChild(String table, @Nullable JsonPath array) {
        return new Binding(table + CHILD_MARK, array, Holds.ELEMENTS, null);
    }

    public String childTable() {
        return childTableOf(column);
    }

    static String childTableOf(String column) {
        return column.substring(0, Math.max(column.length() - CHILD_MARK.length(), 0));
    }

    public Binding(String column, @Nullable JsonPath source, Holds holds, @Nullable String inferredType) {
        this(column, source, holds, inferredType, null);
    }

    /** Whether it is fed by a key, a path or an expression, and not by the load itself. */
    public boolean holdsValues() {
        return holds == Holds.VALUES || holds == Holds.OBJECTS;
    }

    public Binding withType(ColumnType type) {
        return new Binding(column, source, holds, nameOf(type), owner);
    }

    public static JsonPath sourceOf(KeyPath key) {
        return JsonPath.of(false, key.keys().stream().<Step>map(Step.Key::new).toList());
    }

    /** The source for a key of a row that is an array, where the key at the top stands for a position. Null for any other key. */
    public static @Nullable JsonPath sourceOfElement(KeyPath key) {
        List<Step> steps = new ArrayList<>(sourceOf(key).steps());
        int position = Positions.indexOf(key.keys().getFirst());
        steps.set(0, new Step.Index(position));
        return position < 0 ? null : JsonPath.of(false, steps);
    }

    /** Null unless a path is made of a row's keys alone. */
    public static @Nullable KeyPath keyOf(JsonPath path) {
        KeyPath key = null;
        for (Step step : path.steps()) {
            if (path.fromDocument() || !(step instanceof Step.Key(String name))) {
                return null;
            }
            key = new KeyPath(key, name);
        }
        return key;
    }

    /** Null unless the source is a key at some depth. */
    public @Nullable KeyPath key() {
        return source == null ? null : keyOf(source);
    }

    /** The key that the source has in a row that is an array. Null unless it is a position, or a leaf of the object there. */
    public @Nullable KeyPath elementKey() {
        if (source == null
                || source.steps().isEmpty()
                || !(source.steps().getFirst() instanceof Step.Index(int index))
                || index < 0) {
            return null;
        }
        List<Step> steps = new ArrayList<>(source.steps());
        steps.set(0, new Step.Key(Positions.numbered(index)));
        return keyOf(JsonPath.of(source.fromDocument(), steps));
    }

    /** The name under which an inferred type is stored. */
    public static String nameOf(ColumnType type) {
        return switch (type) {
            case ColumnType.Bool bool -> "boolean";
            case ColumnType.Whole whole -> "bigint";
            case ColumnType.Decimal decimal -> "decimal";
            case ColumnType.AnyDecimal decimal -> "decimal";
            case ColumnType.Floating floating -> "double";
            case ColumnType.Date date -> "date";
            case ColumnType.Time time -> "time";
            case ColumnType.Timestamp timestamp -> timestamp.zoned() ? "instant" : "timestamp";
            case ColumnType.Json json -> "json";
            default -> "string";
        };
    }

    public Binding withSource(JsonPath other) {
        return new Binding(column, other, holds, inferredType, owner);
    }
}
