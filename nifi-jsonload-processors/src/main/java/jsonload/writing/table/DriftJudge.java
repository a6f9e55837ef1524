package jsonload.writing.table;

import java.util.BitSet;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.plan.RowJudge;
import jsonload.planning.plan.Verdict;
import jsonload.writing.table.drift.DriftRules;
import jsonload.writing.table.drift.Overflow;
import org.jspecify.annotations.Nullable;

/** Gives the values that do not fit their columns another place, and then asks the judge of changes. */
final class DriftJudge implements RowJudge {
    final ChangeJudge changes;

    private final DriftRules rules;
    private final Overflow overflow;
    private final @Nullable KeyTaker taker;
    private final int lackingSlot;

    private DriftJudge(Compiler compiler, TablePlan plan) {
        this.changes = new ChangeJudge(compiler, plan.projection.tableOptions.deleteWhen(), plan.key.columns());
        this.rules = plan.drift;
        this.overflow = plan.overflow;
        this.taker = overflow.takerFor(compiler.fields());
        this.lackingSlot = compiler.newSlot();
    }

    static Factory factoryFor(TablePlan plan) {
        return new Factory() {
            @Override
            public RowJudge compile(Compiler compiler) {
                return new DriftJudge(compiler, plan);
            }

            @Override
            public Decoder decoderFor(int column, Decoder standard, Decoders decoders) {
                return plan.drift.decoderFor(column, standard, decoders);
            }
        };
    }

    /** The columns that need one beside them for a value of a row that this has judged, or null. */
    @Nullable
    BitSet lackingText(@Nullable Object[] slots) {
        return (BitSet) slots[lackingSlot];
    }

    @Override
    public @Nullable KeyTaker keyTaker() {
        return taker;
    }

    @Override
    public Verdict judge(Evaluation row) {
        row.slots()[lackingSlot] = rules.settle(row.slots(), overflow);
        return changes.judge(row);
    }

    @Override
    public boolean filtersIncomplete(Evaluation row) {
        rules.settle(row.slots(), overflow);
        return changes.filtersIncomplete(row);
    }
}
