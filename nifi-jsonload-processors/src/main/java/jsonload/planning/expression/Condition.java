package jsonload.planning.expression;

/** A compiled condition, which SQL lets be true, false or null. */
public record Condition(Node node) {
    public boolean isTrue(Evaluation row) {
        return Conditions.isTrue(node.compute(row));
    }

    public boolean isFalse(Evaluation row) {
        return Boolean.FALSE.equals(Casts.truth(node.compute(row)));
    }
}
