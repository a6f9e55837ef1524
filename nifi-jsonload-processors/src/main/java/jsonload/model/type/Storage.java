package jsonload.model.type;

import java.util.Set;
import jsonload.model.fault.Misfit;
import org.jspecify.annotations.Nullable;

/**
 * How a database holds a column.
 *
 * @param sqlType the type as the database names it
 * @param mayBeMissing whether a row may leave the column to the database, even if it is not nullable
 * @param check finds the values that the column's type here allows but the database would not keep
 * @param extras the values that the database keeps although the column's type here lacks them
 */
public record Storage(
        String sqlType, boolean mayBeMissing, @Nullable Check check, Set<Extra> extras) {
    public enum Extra {
        /** NaN, as a Double. */
        NOT_A_NUMBER,
        /** Both infinities, as Doubles. */
        INFINITY,
        /** Arrays of any number of dimensions. */
        NESTED_ARRAYS
    }

    public Storage(String sqlType, boolean mayBeMissing, @Nullable Check check) {
        this(sqlType, mayBeMissing, check, Set.of());
    }

    public interface Check {
        /** Null when the database keeps the value. The slot is not empty, but may hold NULL. */
        @Nullable
        Misfit misfitOf(Object slot);
    }
}
