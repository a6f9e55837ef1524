package jsonload.values;

import jsonload.fault.Fault;
import jsonload.fault.Fault.Kind;
import jsonload.json.DuplicateKeys;

/**
 * Stands in the place of a value that cannot be loaded. It is a value rather than an exception because the row must still be
 * read to its end, a later key may replace it, and Strict Mode decides what becomes of it.
 *
 * @param place the way to the value from the outermost field named so far
 */
public record Misfit(Kind kind, String column, String place, String reason, Object asWritten) {
    public static final Misfit LONE_SURROGATE =
            new Misfit(Kind.ENCODING, "a string has an unpaired surrogate escape, which is not a character");
    static final Misfit NULL_NOT_ALLOWED =
            new Misfit(Kind.MISSING, "the value is null, and the schema does not allow null");
    static final Misfit MISSING =
            new Misfit(Kind.MISSING, "the value is missing, and the schema has no default and does not allow null");

    public Misfit(Kind kind, String reason) {
        this(kind, "", "", reason, Reading.NULL);
    }

    static Misfit ofType(String expected, String found, Object asWritten) {
        return new Misfit(Kind.TYPE, "", "", "expected " + expected + ", found " + found, asWritten);
    }

    public static Misfit duplicate(String key) {
        return new Misfit(Kind.DUPLICATE, DuplicateKeys.reason(key));
    }

    public Misfit inField(String name) {
        return new Misfit(kind, name, "." + name + place, reason, asWritten);
    }

    Misfit inElement(int index) {
        return new Misfit(kind, column, "[" + index + "]" + place, reason, asWritten);
    }

    /** Without Strict Mode, a container that lacks something it must have is a value that does not fit. */
    Misfit ofWholeContainer(Reading reading) {
        return kind == Kind.MISSING && !reading.strict ? new Misfit(Kind.TYPE, column, place, reason, asWritten) : this;
    }

    public Fault toFault() {
        return place.isEmpty()
                ? new Fault(kind, reason)
                : new Fault(kind, column, "column " + Fault.quote(place.substring(1)) + ": " + reason);
    }
}
