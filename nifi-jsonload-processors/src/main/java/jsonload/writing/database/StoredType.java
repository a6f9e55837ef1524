package jsonload.writing.database;

import java.util.Set;
import java.util.function.Predicate;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.reading.json.JsonString;
import org.jspecify.annotations.Nullable;

/**
 * A database's type as the engine reads values for it.
 *
 * @param name the database's name for its base type, in lower case
 * @param check finds the values that the database would change or cannot hold
 * @param placeholder what stands for one of its values in a statement
 */
public record StoredType(
        ColumnType type, String name, Storage.@Nullable Check check, Set<Storage.Extra> extras, String placeholder) {
    public StoredType(ColumnType type, String name, Storage.@Nullable Check check) {
        this(type, name, check, Set.of(), "?");
    }

    public StoredType(ColumnType type, String name) {
        this(type, name, null);
    }

    public StoredType withPlaceholder(String other) {
        return new StoredType(type, name, check, extras, other);
    }

    /** A check on the values of one class. The text completes "expected ...". */
    public static <T> Storage.Check requiring(Class<T> kind, Predicate<T> holds, String expected) {
        return slot -> !kind.isInstance(slot) || holds.test(kind.cast(slot)) ? null : misfit(expected, slot);
    }

    /** A check on text, whether or not it has been decoded. Undecoded text of at most {@code safeBytes} is known to pass. */
    public static Storage.Check requiringText(long safeBytes, Predicate<String> holds, String expected) {
        return slot -> (slot instanceof String || (slot instanceof JsonString string && string.length() > safeBytes))
                        && !holds.test(slot.toString())
                ? misfit(expected, slot)
                : null;
    }

    public static Storage.Check finite() {
        return requiring(Number.class, number -> Double.isFinite(number.doubleValue()), "a finite number");
    }

    public static Storage.Check both(Storage.Check first, Storage.Check second) {
        return slot -> {
            Misfit misfit = first.misfitOf(slot);
            return misfit != null ? misfit : second.misfitOf(slot);
        };
    }

    private static Misfit misfit(String expected, Object found) {
        return Misfit.ofType(
                expected,
                found instanceof byte[] bytes ? bytes.length + " bytes" : Fault.quote(found.toString()),
                found.toString());
    }
}
