package jsonload.planning.load;

import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.value.DecodeContext;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowDecoder;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.CurrentRow;
import org.jspecify.annotations.Nullable;

/** Reads rows by one plan for one sink. */
public final class PlanFeed implements RowFeed {
    private final RowSink sink;
    private final DecodeContext context;
    private final Function<AcceptedRow, @Nullable RowPlan> planFor;
    private RowDecoder decoder;
    private boolean anyGoodRow;

    public PlanFeed(RowPlan plan, Input input, CurrentRow row, RowSink sink) {
        this.sink = sink;
        this.context = new DecodeContext(plan.options().strict(), sink.rawValues(), row.source());
        this.planFor = sink::planFor;
        this.decoder = input.decoderFor(plan, row, context, sink);
    }

    /** Gives the only row of an earlier feed to another sink. The decoder's routes belong to the earlier sink, which does no harm because a first row is never routed. */
    PlanFeed(PlanFeed earlier, RowSink sink) {
        this.sink = sink;
        this.context = earlier.context;
        this.planFor = sink::planFor;
        this.decoder = earlier.decoder;
    }

    DecodeContext context() {
        return context;
    }

    @Override
    public @Nullable Fault read(RowParser parser) {
        Fault fault = decoder.read(parser);
        if (fault != null) {
            sink.seeBad(decoder);
        }
        return fault;
    }

    @Override
    public boolean deliver(RowAccounting accounting) {
        RowDecoder followed = decoder.follow(planFor);
        if (followed != decoder) {
            decoder = followed;
        }
        Fault fault = decoder.fault();
        if (fault != null) {
            sink.seeBad(decoder);
            accounting.reject(decoder.keep(), fault);
            return false;
        }
        boolean isTaken = false;
        if (decoder.isFiltered()) {
            sink.skip(decoder);
            accounting.counts().countFiltered();
        } else {
            isTaken = sink.take(decoder, accounting);
        }
        decoder.learnMembers();
        anyGoodRow = true;
        return isTaken;
    }

    @Override
    public boolean anyGoodRow() {
        return anyGoodRow;
    }

    /** Of the rows so far. */
    public Mismatches mismatches() {
        return anyGoodRow ? decoder.mismatches() : Mismatches.NONE;
    }

    /** See {@link RowDecoder#requireOperands}. */
    void requireOperands() {
        if (anyGoodRow) {
            decoder.requireOperands();
        }
    }
}
