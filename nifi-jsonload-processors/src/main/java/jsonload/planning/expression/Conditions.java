package jsonload.planning.expression;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparisons, SQL's three-valued logic, and the forms that choose a value. */
final class Conditions {
    private static final List<ExprType> ANY = List.of(ExprType.ANY);
    private static final List<ExprType> SCALARS = List.of(ExprType.TEXT);
    private static final List<ExprType> CONDITIONS = List.of(ExprType.CONDITION);

    private Conditions() {}

    static void addTo(FunctionCatalog catalog) {
        Map.<String, IntPredicate>of(
                        "<",
                        order -> order < 0,
                        "<=",
                        order -> order <= 0,
                        ">",
                        order -> order > 0,
                        ">=",
                        order -> order >= 0)
                .forEach((sign, test) -> catalog.addLazy(
                        sign,
                        ExprType.CONDITION,
                        2,
                        2,
                        SCALARS,
                        nodes -> row -> holds(nodes[0].compute(row), nodes[1], test, row)));
        catalog.addLazy(
                "=", ExprType.CONDITION, 2, 2, SCALARS, nodes -> row -> equal(nodes[0].compute(row), nodes[1], row));
        catalog.addLazy(
                "<>",
                ExprType.CONDITION,
                2,
                2,
                SCALARS,
                nodes -> row -> not(equal(nodes[0].compute(row), nodes[1], row)));
        catalog.addLazy("AND", ExprType.CONDITION, 2, 2, CONDITIONS, nodes -> decidedBy(false, nodes[0], nodes[1]));
        catalog.addLazy("OR", ExprType.CONDITION, 2, 2, CONDITIONS, nodes -> decidedBy(true, nodes[0], nodes[1]));
        catalog.add("NOT", ExprType.CONDITION, 1, 1, CONDITIONS, (values, row) -> !isTrue(values[0]));
        catalog.addLazy("IS NULL", ExprType.CONDITION, 1, 1, ANY, nodes -> row -> nodes[0].compute(row) == null);
        catalog.addLazy("BETWEEN", ExprType.CONDITION, 3, 3, SCALARS, nodes -> row -> between(nodes, row));
        catalog.addLazy("IN", ExprType.CONDITION, 2, FunctionCatalog.MANY, SCALARS, nodes -> row -> in(nodes, row));
        catalog.addLazy("CASE", ExprType.ANY, 4, FunctionCatalog.MANY, ANY, nodes -> row -> caseOfSubject(nodes, row));
        catalog.addLazy("CASE WHEN", ExprType.ANY, 3, FunctionCatalog.MANY, ANY, nodes -> row -> firstTrue(nodes, row));
        catalog.addLazy(
                "if",
                ExprType.ANY,
                3,
                3,
                List.of(ExprType.CONDITION, ExprType.ANY),
                nodes -> row -> firstTrue(nodes, row));
        catalog.add(
                "greatest", ExprType.ANY, 1, FunctionCatalog.MANY, SCALARS, (values, row) -> extreme(values, 1, row));
        catalog.add("least", ExprType.ANY, 1, FunctionCatalog.MANY, SCALARS, (values, row) -> extreme(values, -1, row));
        catalog.addLazy("ifnull", ExprType.ANY, 2, 2, ANY, nodes -> row -> firstNotNull(nodes, row));
        catalog.addLazy(
                "coalesce", ExprType.ANY, 1, FunctionCatalog.MANY, ANY, nodes -> row -> firstNotNull(nodes, row));
        catalog.addLazy("nullif", ExprType.ANY, 2, 2, SCALARS, nodes -> row -> nullIf(nodes, row));
    }

    static boolean isTrue(@Nullable Object value) {
        return Boolean.TRUE.equals(Casts.truth(value));
    }

    private static @Nullable Boolean holds(@Nullable Object left, Node right, IntPredicate test, Evaluation row) {
        Object other = left == null ? null : right.compute(row);
        return left == null || other == null ? null : Boolean.valueOf(test.test(Casts.compare(left, other, row.times)));
    }

    private static @Nullable Boolean equal(@Nullable Object left, Node right, Evaluation row) {
        Object other = left == null ? null : right.compute(row);
        return left == null || other == null ? null : Boolean.valueOf(Casts.equal(left, other, row.times));
    }

    private static @Nullable Boolean not(@Nullable Boolean truth) {
        return truth == null ? null : Boolean.valueOf(!truth);
    }

    static boolean testsEquality(String operator) {
        return operator.equals("=") || operator.equals("<>") || operator.equals("IN");
    }

    /** AND is decided by false, and OR by true. The right side is computed only when the left does not decide. */
    private static Node decidedBy(Boolean decisive, Node left, Node right) {
        return row -> {
            Boolean first = Casts.truth(left.compute(row));
            return decisive.equals(first) ? first : join(decisive, first, Casts.truth(right.compute(row)));
        };
    }

    private static @Nullable Boolean join(Boolean decisive, @Nullable Boolean first, @Nullable Boolean second) {
        return decisive.equals(first) || decisive.equals(second) ? decisive : first == null ? null : second;
    }

    private static @Nullable Boolean between(Node[] nodes, Evaluation row) {
        Object value = nodes[0].compute(row);
        return join(
                false,
                holds(value, nodes[1], order -> order >= 0, row),
                holds(value, nodes[2], order -> order <= 0, row));
    }

    /** A list of quoted texts may be long, so text is looked up in it. */
    static Node in(Node[] nodes, List<Expr> arguments) {
        Set<Object> texts = new HashSet<>();
        for (Expr argument : arguments.subList(1, arguments.size())) {
            texts.add(
                    argument instanceof Expr.Literal literal && literal.value() instanceof String text
                            ? text
                            : Boolean.FALSE);
        }
        return texts.contains(Boolean.FALSE)
                ? row -> in(nodes, row)
                : row -> nodes[0].compute(row) instanceof String text ? (Object) texts.contains(text) : in(nodes, row);
    }

    private static @Nullable Object extreme(Object[] values, int sign, Evaluation row) {
        return Stream.of(values)
                .max((a, b) -> sign * Integer.signum(Casts.compare(a, b, row.times)))
                .orElse(null);
    }

    private static @Nullable Boolean in(Node[] nodes, Evaluation row) {
        Object value = nodes[0].compute(row);
        Boolean found = Boolean.FALSE;
        for (int i = 1; i < nodes.length && !Boolean.TRUE.equals(found); i++) {
            found = join(true, found, equal(value, nodes[i], row));
        }
        return found;
    }

    private static @Nullable Object caseOfSubject(Node[] nodes, Evaluation row) {
        Object subject = nodes[0].compute(row);
        int when = 1;
        while (when < nodes.length - 1 && !isTrue(equal(subject, nodes[when], row))) {
            when += 2;
        }
        return nodes[Math.min(when + 1, nodes.length - 1)].compute(row);
    }

    private static @Nullable Object firstTrue(Node[] nodes, Evaluation row) {
        int when = 0;
        while (when < nodes.length - 1 && !isTrue(nodes[when].compute(row))) {
            when += 2;
        }
        return nodes[Math.min(when + 1, nodes.length - 1)].compute(row);
    }

    private static @Nullable Object firstNotNull(Node[] nodes, Evaluation row) {
        Object value = null;
        for (int i = 0; i < nodes.length && value == null; i++) {
            value = nodes[i].compute(row);
        }
        return value;
    }

    /** Its usual job is to turn a marker such as 'n/a' into null, so values that cannot be compared are unequal. */
    private static @Nullable Object nullIf(Node[] nodes, Evaluation row) {
        Object value = nodes[0].compute(row);
        Object marker = nodes[1].compute(row);
        try {
            return isTrue(equal(value, ignored -> marker, row)) ? null : value;
        } catch (Uncomputable unlike) {
            return value;
        }
    }
}
