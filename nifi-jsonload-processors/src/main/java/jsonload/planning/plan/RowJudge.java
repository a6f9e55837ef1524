package jsonload.planning.plan;

import java.util.List;
import jsonload.planning.decode.Field;
import jsonload.planning.expression.Condition;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.expression.Expr;
import jsonload.planning.option.Option;
import org.jspecify.annotations.Nullable;

/** Completes a row whose slots have been read and derived, and gives its verdict. Threads share it. */
public interface RowJudge {
    /** What the planner has compiled, and can compile, for a judge. */
    interface Compiler {
        /** A field for each of the projection's columns. */
        List<Field> fields();

        /** Null when Where is not set. */
        @Nullable
        Condition where();

        Condition condition(Option<Expr> property, Expr condition);

        /** A slot in which the judge can leave a note on each row. */
        int newSlot();
    }

    interface Factory {
        RowJudge compile(Compiler compiler);
    }

    Verdict judge(Evaluation row);

    /** Whether a row that matches no field is filtered rather than bad. */
    default boolean filtersIncomplete(Evaluation row) {
        return false;
    }
}
