package jsonload.writing.table.plan;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import jsonload.model.name.KeyPath;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.decode.Field;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.plan.RowJudge;
import jsonload.planning.plan.Verdict;
import jsonload.reading.path.JsonPath;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.BoundKeys;
import jsonload.writing.table.drift.DriftRules;
import jsonload.writing.table.drift.Overflow;
import org.jspecify.annotations.Nullable;

/** Moves the values that do not fit their columns to a __text or _rescued column, and then lets {@link OperationJudge} judge the row. */
final class DriftJudge implements RowJudge {
    final OperationJudge changes;

    private final DriftRules rules;
    private final Overflow overflow;
    private final List<Field> fields;
    private final @Nullable KeyTaker taker;
    private final int[] mayGetChild;
    private final int lackingSlot;
    private final int arraysSlot;

    private DriftJudge(Compiler compiler, TablePlan plan) {
        this.changes = new OperationJudge(
                compiler,
                plan.projection.tableOptions.deleteWhen(),
                plan.key.needed(),
                plan.versions,
                plan.projection.mirrors
                                || (plan.replacesTable()
                                        && plan.projection.options.source().hasEvents())
                        ? new MirrorJudge(plan)
                        : null);
        this.rules = plan.drift;
        this.overflow = plan.overflow;
        this.fields = compiler.fields();
        this.taker = overflow.takerFor(compiler.fields());
        this.mayGetChild = IntStream.range(0, plan.table.columns().size())
                .filter(column -> mayGetChild(plan, column))
                .toArray();
        this.lackingSlot = compiler.newSlot();
        this.arraysSlot = compiler.newSlot();
    }

    static Factory factoryFor(TablePlan plan, BoundKeys keys) {
        return new Factory() {
            @Override
            public @Nullable JsonPath pathFor(String name) {
                KeyPath array = keys.arrayNamed(name);
                return array == null ? null : Binding.sourceOf(array);
            }

            @Override
            public RowJudge compile(Compiler compiler) {
                return new DriftJudge(compiler, plan);
            }

            @Override
            public Decoder decoderFor(int column, Decoder standard, Decoders decoders) {
                Decoder own = plan.drift.decoderFor(column, standard, decoders);
                return mayGetChild(plan, column) ? new NewChildDecoder(own) : own;
            }
        };
    }

    /** Whether a column of ours would leave an array of objects to a new child table. */
    private static boolean mayGetChild(TablePlan plan, int column) {
        if (!plan.projection.options.makesTables()
                || column >= plan.table.columns().size()
                || plan.key.columns().contains(column)) {
            return false;
        }
        Binding binding =
                plan.state.bindings().of(plan.table.columns().get(column).name());
        KeyPath key = binding == null || binding.inferredType() == null || binding.holds() != Binding.Holds.VALUES
                ? null
                : plan.projection.keyOf(binding);
        return key != null && plan.projection.mayGetChild(key);
    }

    /** The columns whose keys have an array of objects in a row that this has judged, or null. */
    @Nullable
    BitSet newArrays(@Nullable Object[] slots) {
        return (BitSet) slots[arraysSlot];
    }

    private void settle(Evaluation row) {
        @Nullable Object[] slots = row.slots();
        for (int column : mayGetChild) {
            if (slots[column] == NewChildDecoder.ARRAY) {
                BitSet arrays = slots[arraysSlot] instanceof BitSet earlier ? earlier : new BitSet();
                arrays.set(column);
                slots[arraysSlot] = arrays;
                slots[column] = null;
            }
        }
        slots[lackingSlot] = rules.settle(slots, overflow);
        overflow.finish(fields, row);
    }

    /** The columns that need a __text column for a value of a row that this has judged, or null. */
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
        settle(row);
        // Where cannot see such an array until it has its table.
        return newArrays(row.slots()) != null ? Verdict.GOOD : changes.judge(row);
    }

    @Override
    public boolean filtersIncomplete(Evaluation row) {
        settle(row);
        return changes.filtersIncomplete(row);
    }
}
