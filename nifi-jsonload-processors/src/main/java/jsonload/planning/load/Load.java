package jsonload.planning.load;

import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowPlan;

/** One pass over an input by one plan, for a sink that settles each row at once. */
public final class Load {
    private final RowPlan plan;
    private final Pass pass;
    private final PlanFeed feed;

    /** Whether the feed holds the input's only row, from an earlier pass. */
    private boolean holdsOnlyRow;

    public Load(RowPlan plan, Input input, RowAccounting accounting, RowSink sink) {
        this.plan = plan;
        this.pass = Pass.of(plan, input, accounting, sink);
        this.feed = (PlanFeed) pass.feed();
    }

    private Load(Load earlier, RowAccounting accounting, RowSink sink) {
        this.plan = earlier.plan;
        this.feed = new PlanFeed(earlier.feed, sink);
        this.pass = new Pass(earlier.pass.input(), earlier.pass.scanner(), accounting, feed);
        this.holdsOnlyRow = true;
    }

    /** Another pass, after this one has ended. A message of one row is not read again. */
    public Load again(RowAccounting next, RowSink nextSink) {
        RowCounts counts = pass.accounting().counts();
        boolean oneRow = counts.total() == 1
                && counts.loaded() == 1
                && plan.keepsAllKeys()
                && pass.input().isSmall()
                && !feed.context().keepsBytes();
        return oneRow ? new Load(this, next, nextSink) : new Load(plan, pass.input(), next, nextSink);
    }

    /** With {@code misfits}, a value that does not fit its column is passed on unconverted. With {@code unknownKeys}, the keys that no field takes are passed on too. They follow the arguments of NiFi's nextRecord. */
    public void keep(boolean misfits, boolean unknownKeys) {
        feed.context().keep(misfits, unknownKeys);
    }

    /** Reads on until the sink has taken a row, and tells whether it has. */
    public boolean next() {
        boolean holdsRow = holdsOnlyRow;
        holdsOnlyRow = false;
        if ((holdsRow && feed.deliver(pass.accounting())) || pass.next()) {
            return true;
        }
        pass.finish();
        feed.requireOperands();
        return false;
    }

    /** Gives the sink all the rows that are left. */
    public Load run() {
        for (boolean more = true; more; ) {
            more = next();
        }
        return this;
    }

    /** Of the rows so far. */
    public Mismatches mismatches() {
        return feed.mismatches().with(pass.input().suggestedFormat());
    }
}
