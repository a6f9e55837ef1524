package jsonload.planning.plan;

import jsonload.model.fault.Misfit;
import jsonload.planning.decode.Fields;
import jsonload.planning.expression.Condition;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.expression.Uncomputable;
import jsonload.planning.option.Options;
import org.jspecify.annotations.Nullable;

/** Applies defaults and not-null to every column, and then asks Where. */
public final class WholeRowJudge implements RowJudge {
    private final Fields fields;
    private final @Nullable Condition where;

    public WholeRowJudge(Compiler compiler) {
        this.fields = new Fields(compiler.fields());
        this.where = compiler.where();
    }

    @Override
    public Verdict judge(Evaluation row) {
        Misfit misfit = fields.complete(row.slots(), row.parser(), row.context());
        if (misfit != null) {
            return Verdict.bad(misfit.toFault());
        }
        try {
            return where == null || where.isTrue(row) ? Verdict.GOOD : Verdict.FILTERED;
        } catch (Uncomputable e) {
            return Verdict.uncomputable(Options.WHERE, e);
        }
    }
}
