package jsonload.infer;

import jsonload.plan.AcceptedRow;
import jsonload.plan.RowPlan;
import org.jspecify.annotations.Nullable;

/** Puts the values of a good row in the order of an inferred schema. Threads may share it. */
public interface InferredRows {
    /** With each value in its column's type. */
    static InferredRows typed(RowPlan plan, InferredType schema) {
        return of(plan, schema, new ExactConverters(plan.options().times(), false));
    }

    /** With scalars, and containers in a column of mixed kinds, as they were written. */
    static InferredRows asWritten(RowPlan plan, InferredType schema) {
        return of(plan, schema, new ExactConverters(plan.options().times(), true));
    }

    private static InferredRows of(RowPlan plan, InferredType schema, ExactConverters converters) {
        return plan.options().flattens()
                ? new FlatRows(plan, schema, converters)
                : new NestedRows(plan, schema.struct(), converters);
    }

    /** A slot for each of the schema's columns. */
    @Nullable
    Object[] slotsOf(AcceptedRow row);
}
