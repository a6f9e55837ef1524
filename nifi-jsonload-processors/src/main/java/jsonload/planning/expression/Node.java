package jsonload.planning.expression;

import org.jspecify.annotations.Nullable;

/** A compiled expression. Values are BigDecimal, String, Boolean or Moment, or a column's Double or container. */
@FunctionalInterface
public interface Node {
    /** Throws Uncomputable when the row's values allow no result. */
    @Nullable
    Object compute(Evaluation row);
}
