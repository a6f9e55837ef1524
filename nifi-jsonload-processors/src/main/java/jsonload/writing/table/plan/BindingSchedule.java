package jsonload.writing.table.plan;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import org.jspecify.annotations.Nullable;

/**
 * Gives the bindings that apply to each row of one input. Two spellings of a key share a column until a row has both, and then the second gets its own. That column is made before the first row is written, but earlier rows must not use it, so that the result does not depend on how the rows are split into inputs.
 */
public final class BindingSchedule {
    private final TablePlan plan;
    private final Map<KeyPath, Long> ownFrom;
    private long nextChange;
    private BoundPlan current;

    /** The map has the number of the row from which each such key has its own column. */
    public BindingSchedule(TablePlan plan, Map<KeyPath, Long> ownFrom) {
        this.plan = plan;
        this.ownFrom = ownFrom;
        this.current = planAt(1);
    }

    private BoundPlan planAt(long row) {
        Set<KeyPath> shared = new HashSet<>();
        nextChange = Long.MAX_VALUE;
        ownFrom.forEach((key, from) -> {
            if (from > row) {
                shared.add(key);
                nextChange = Math.min(nextChange, from);
            }
        });
        return shared.isEmpty() ? plan.bound : new BoundPlan(plan, plan.bound.bindings.sharing(shared));
    }

    public BoundPlan current() {
        return current;
    }

    /** Moves on to a row, and gives its plan if it has other bindings than the one before. */
    public @Nullable RowPlan planFor(AcceptedRow row) {
        long number = nextChange == Long.MAX_VALUE ? 0 : row.keep().number();
        if (number < nextChange) {
            return null;
        }
        current = planAt(number);
        return current.rows;
    }
}
