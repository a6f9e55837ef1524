package jsonload.model.fault;

import jsonload.model.fault.Fault.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Stands in the place of a value that cannot be loaded. It is a value rather than an exception because the row must still be
 * read to its end, a later key may replace it, and Strict Mode decides what becomes of it.
 *
 * @param place the path to the value from the outermost field named so far
 */
public record Misfit(
        Kind kind,
        String column,
        String place,
        String reason,
        @Nullable Object asWritten) {
    public static final Misfit LONE_SURROGATE =
            new Misfit(Kind.ENCODING, "a string has an unpaired surrogate escape, which is not a character");
    public static final Misfit NULL_NOT_ALLOWED =
            new Misfit(Kind.MISSING, "the value is null, and the schema does not allow null");
    public static final Misfit MISSING =
            new Misfit(Kind.MISSING, "the value is missing, and the schema has no default and does not allow null");

    public Misfit(Kind kind, String reason) {
        this(kind, "", "", reason, null);
    }

    public static Misfit ofType(String expected, String found, @Nullable Object asWritten) {
        return new Misfit(Kind.TYPE, "", "", "expected " + expected + ", found " + found, asWritten);
    }

    public Misfit inField(String name) {
        return new Misfit(kind, name, "." + name + place, reason, asWritten);
    }

    public Misfit inElement(int index) {
        return new Misfit(kind, column, "[" + index + "]" + place, reason, asWritten);
    }

    public Misfit ofSqlType(String sqlType) {
        return kind == Kind.TYPE
                ? new Misfit(kind, column, place, reason + "; the column's type is " + sqlType, asWritten)
                : this;
    }

    public Misfit withKind(Kind other) {
        return new Misfit(other, column, place, reason, asWritten);
    }

    public Fault toFault() {
        return place.isEmpty()
                ? new Fault(kind, reason)
                : new Fault(kind, column, "column " + Fault.quote(place.substring(1)) + ": " + reason);
    }
}
