package jsonload.planning.load;

import jsonload.model.value.RawValues;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.planning.plan.SinkRoutes;
import org.jspecify.annotations.Nullable;

/** Where good rows go. A sink counts each row that it takes, once the row is stored or refused. */
public interface RowSink extends SinkRoutes {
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

    default RawValues rawValues() {
        return RawValues.NONE;
    }
}
