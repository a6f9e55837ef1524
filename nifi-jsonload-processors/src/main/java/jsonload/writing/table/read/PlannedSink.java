package jsonload.writing.table.read;

import jsonload.planning.load.RowSink;
import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowPlan;

/** A sink for the rows of one table. */
public interface PlannedSink extends RowSink, AutoCloseable {
    /** The plan for the first row. */
    RowPlan firstPlan();

    /** What to report, where the plan has found these mismatches. */
    default Mismatches toReport(Mismatches mismatches) {
        return mismatches;
    }

    @Override
    default void close() {}
}
