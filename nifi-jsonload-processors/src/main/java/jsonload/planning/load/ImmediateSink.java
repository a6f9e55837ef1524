package jsonload.planning.load;

import jsonload.model.fault.Fault;
import jsonload.planning.plan.AcceptedRow;
import org.jspecify.annotations.Nullable;

/** A sink that settles each row at once. */
public interface ImmediateSink extends RowSink {
    /** Takes a row. Returns why it cannot carry it, if so; the row is then rejected. */
    @Nullable
    Fault write(AcceptedRow row);

    @Override
    default boolean take(AcceptedRow row, RowAccounting accounting) {
        Fault refused = write(row);
        if (refused == null) {
            accounting.counts().countLoaded(row.nulled());
        } else {
            accounting.reject(row.keep(), refused);
        }
        return refused == null;
    }
}
