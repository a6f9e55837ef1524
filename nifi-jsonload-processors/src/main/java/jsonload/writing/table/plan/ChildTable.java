package jsonload.writing.table.plan;

import jsonload.model.name.KeyPath;
import jsonload.writing.table.binding.Binding;

/**
 * The table for the elements of an array.
 *
 * @param array the keys that lead to it from the parent's row
 * @param version what {@link TableCache#versionOf} gave before the table was read
 */
public record ChildTable(KeyPath array, Origin origin, TableState state, Link link, String version) {
    public enum Origin {
        /** The parent's bindings have it. */
        BOUND,
        /** Child Tables names it. */
        NAMED,
        /** It has the name that a child table would have. The array is known only by the rest of that name. */
        FOUND,
        /** An earlier load found it by its name, and recorded it in the parent's bindings. */
        BOUND_BY_NAME,
        /** The bindings have it, but Child Tables names another for its array. It gets no rows, and loses those that are replaced. */
        SUPERSEDED,
        /** The input at hand has brought the array. */
        NEW
    }

    public boolean takesElements() {
        return origin != Origin.SUPERSEDED;
    }

    public boolean goesByName() {
        return origin == Origin.FOUND || origin == Origin.BOUND_BY_NAME;
    }

    /** The array's place in a message. */
    public String place() {
        return String.join(".", array.keys());
    }

    /** The name of the source field that takes the array. */
    String source() {
        return Binding.sourceOf(array).text() + "[*]";
    }
}
