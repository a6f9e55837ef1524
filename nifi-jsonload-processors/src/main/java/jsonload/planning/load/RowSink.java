package jsonload.planning.load;

import jsonload.model.name.KeyPath;
import jsonload.model.value.RawValues;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.Route;
import org.jspecify.annotations.Nullable;

/** Where good rows go. A sink counts each row that it takes, once the row is stored or refused. */
public interface RowSink {
    /** Takes a row, and tells whether it did. If not, it has rejected the row. */
    boolean take(AcceptedRow row, RowAccounting accounting);

    /** Sees a row of sound JSON that is bad.  See {@link AcceptedRow#salvage}. */
    default void seeBad(AcceptedRow row) {}

    /** The plan by which this row and those after it are to be read instead, if the row calls for one. It has the same ^ paths. */
    default @Nullable RowPlan planFor(AcceptedRow row) {
        return null;
    }

    /** Sees a good row that Where drops. */
    default void skip(AcceptedRow row) {}

    /** Lets a sink avoid being given every value of a key that no column takes. Returns a route that accepts the values which the sink does not need to see, or null if it needs them all. */
    default @Nullable Route routeOfUnknown(KeyPath key) {
        return null;
    }

    default RawValues rawValues() {
        return RawValues.NONE;
    }
}
