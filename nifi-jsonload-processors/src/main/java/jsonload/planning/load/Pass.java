package jsonload.planning.load;

import jsonload.model.fault.LoadFailure;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.RowScanner;

/** One pass over the rows of an input, for any feed. */
public record Pass(Input input, RowScanner scanner, RowAccounting accounting, RowFeed feed) {
    /** A pass that reads every row by one plan. */
    public static Pass of(RowPlan plan, Input input, RowAccounting accounting, RowSink sink) {
        RowScanner scanner =
                input.scanObjects(plan.envelopePaths(), plan.projection().positions());
        return new Pass(input, scanner, accounting, new PlanFeed(plan, input, scanner, sink));
    }

    /** Reads on until a sink has taken a row, and tells whether one has. */
    public boolean next() {
        try {
            while (accounting.nextGoodRow(scanner, feed)) {
                if (feed.deliver(accounting)) {
                    return true;
                }
            }
            return false;
        } catch (LoadFailure e) {
            throw explained(e);
        }
    }

    /** Gives on all the rows that are left. */
    public void run() {
        for (boolean more = true; more; ) {
            more = next();
        }
    }

    /** Holds the counts against the limits. Every row must be settled by now. */
    public void finish() {
        try {
            accounting.finish();
        } catch (LoadFailure e) {
            throw explained(e);
        }
    }

    private LoadFailure explained(LoadFailure failure) {
        return feed.anyGoodRow() ? failure : input.explain(failure);
    }
}
