package jsonload.planning.plan;

import java.util.List;
import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.decode.Field;
import jsonload.planning.expression.Condition;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.expression.Expr;
import jsonload.planning.expression.Node;
import jsonload.planning.option.Option;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.RowParser;
import jsonload.reading.path.JsonPath;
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

        /** The expression sees each value as it was written. */
        Node value(Option<Expr> property, Expr expression);

        /** A slot in which the judge can leave a note on each row. */
        int newSlot();
    }

    interface Factory {
        RowJudge compile(Compiler compiler);

        /** The path that a name in an expression stands for, where no column holds all the values of its key. Else null. */
        default @Nullable JsonPath pathFor(String name) {
            return null;
        }

        /** The decoder for a column. It may give marks of its own for the judge, in place of values. */
        default Decoder decoderFor(int column, Decoder standard, Decoders decoders) {
            return standard;
        }
    }

    /** Puts some of the members that no source field takes into slots, and gives the others. */
    interface KeyTaker {
        List<UnknownMember> take(
                List<UnknownMember> members, RowParser parser, @Nullable Object[] slots, DecodeContext context);
    }

    /** Null unless it has columns for such members. */
    default @Nullable KeyTaker keyTaker() {
        return null;
    }

    Verdict judge(Evaluation row);

    /** Whether a row that matches no field is filtered rather than bad. */
    default boolean filtersIncomplete(Evaluation row) {
        return false;
    }
}
