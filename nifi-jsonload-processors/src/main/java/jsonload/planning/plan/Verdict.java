package jsonload.planning.plan;

import jsonload.model.fault.Fault;
import jsonload.planning.expression.Expr;
import jsonload.planning.expression.Uncomputable;
import jsonload.planning.option.Option;
import org.jspecify.annotations.Nullable;

/** What becomes of a row of sound JSON. It is bad when there is a fault. */
public record Verdict(boolean isFiltered, @Nullable Fault fault) {
    public static final Verdict GOOD = new Verdict(false, null);
    public static final Verdict FILTERED = new Verdict(true, null);

    public static Verdict bad(Fault fault) {
        return new Verdict(false, fault);
    }

    /** The verdict on a row for which the condition in a property has no result. */
    public static Verdict uncomputable(Option<Expr> property, Uncomputable cause) {
        return bad(new Fault(Fault.Kind.EXPRESSION, property.name() + " cannot be computed: " + cause.getMessage()));
    }
}
