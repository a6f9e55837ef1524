package jsonload.planning.load;

import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.value.DecodeContext;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowDecoder;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.RowScanner;
import org.jspecify.annotations.Nullable;

/** One pass over an input, which gives its good rows to a sink. */
public final class Load {
    private final Input input;
    private final RowScanner scanner;
    private final RowAccounting accounting;
    private final RowSink sink;
    private final DecodeContext context;

    private final RowPlan plan;
    private final Function<AcceptedRow, @Nullable RowPlan> planFor;
    private RowDecoder decoder;
    private boolean anyGoodRow;

    /** Whether the decoder holds the input's only row, from an earlier pass. */
    private boolean holdsOnlyRow;

    public Load(RowPlan plan, Input input, RowAccounting accounting, RowSink sink) {
        this.plan = plan;
        this.scanner = input.scanObjects(plan.envelopePaths(), plan.projection().positions());
        this.input = input;
        this.accounting = accounting;
        this.sink = sink;
        this.context = new DecodeContext(plan.options().strict(), sink.rawValues());

        this.planFor = sink::planFor;
        this.decoder = new RowDecoder(
                plan,
                new Evaluation(plan.options().times(), context, input::startTime, input.arguments()),
                scanner,
                input.format().layout(),
                sink::routeOfUnknown);
    }

    private Load(Load earlier, RowAccounting accounting, RowSink sink) {
        this.plan = earlier.plan;
        this.scanner = earlier.scanner;
        this.input = earlier.input;
        this.context = earlier.context;

        this.decoder = earlier.decoder;
        this.accounting = accounting;
        this.sink = sink;
        this.planFor = sink::planFor;
        this.holdsOnlyRow = true;
    }

    /** Another pass, after this one has ended. A message of one row is not read again. */
    public Load again(RowAccounting next, RowSink nextSink) {
        RowCounts counts = accounting.counts();
        boolean oneRow = counts.total() == 1
                && counts.loaded() == 1
                && plan.keepsAllKeys()
                && input.isSmall()
                && !context.keepsBytes();
        return oneRow ? new Load(this, next, nextSink) : new Load(plan, input, next, nextSink);
    }

    /** Asks for values that do not fit, and for keys that no field takes, as they are. */
    public void keep(boolean misfits, boolean unknownKeys) {
        context.keep(misfits, unknownKeys);
    }

    /** Reads on until the sink has taken a row, and tells whether it has. */
    public boolean next() {
        try {
            return nextGoodRow();
        } catch (LoadFailure e) {
            throw anyGoodRow ? e : input.explain(e);
        }
    }

    private boolean nextGoodRow() {
        while (holdsOnlyRow || accounting.nextGoodRow(scanner, decoder)) {
            holdsOnlyRow = false;
            RowDecoder followed = decoder.follow(planFor);
            if (followed != decoder) {
                decoder = followed;
            }
            Fault fault = decoder.fault();
            if (fault != null) {
                accounting.reject(decoder.keep(), fault);
                continue;
            }
            boolean isTaken = false;
            if (decoder.isFiltered()) {
                sink.skip(decoder);
                accounting.counts().countFiltered();
            } else {
                isTaken = sink.take(decoder, accounting);
            }
            anyGoodRow = true;
            if (isTaken) {
                return true;
            }
        }
        sink.finish();
        accounting.finish();
        if (anyGoodRow) {
            decoder.requireOperands();
        }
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
    public Gaps gaps() {
        return anyGoodRow ? decoder.gaps() : Gaps.NONE;
    }
}
