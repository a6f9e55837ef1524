package jsonload.expression;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import jsonload.fault.Fault;
import jsonload.fault.Spelling;
import jsonload.time.TimeRules;
import jsonload.values.Decoder;
import jsonload.values.Decoders;
import jsonload.values.Misfit;
import org.jspecify.annotations.Nullable;

/** Checks the names and types of an expression, and turns it into nodes. */
public final class ExprCompiler {
    /** Where a name's value is found in a row. */
    public record Variable(int slot, Sort sort) {}

    private record Typed(Node node, Sort sort) {}

    private final List<String> names;
    private final Function<String, @Nullable Variable> scope;
    private final TimeRules times;

    /** The scope finds a name, and the names are those to suggest when it does not. */
    public ExprCompiler(List<String> names, Function<String, @Nullable Variable> scope, TimeRules times) {
        this.names = names;
        this.scope = scope;
        this.times = times;
    }

    public Node value(Expr expression) {
        return compile(expression).node;
    }

    /** A test that holds only where the expression is true: not where it is false or null. */
    public Predicate<Evaluation> condition(Expr expression) {
        Node node = argument(expression, Sort.CONDITION).node;
        return row -> Conditions.isTrue(node.compute(row));
    }

    private Typed compile(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal -> {
                Object value = literal.value();
                yield new Typed(
                        row -> value,
                        value instanceof BigDecimal
                                ? Sort.NUMBER
                                : value instanceof Boolean ? Sort.CONDITION : Sort.ANY);
            }
            case Expr.Name name -> variable(name);
            case Expr.Call call -> call(call);
            case Expr.Cast cast -> cast(cast);
        };
    }

    private Typed variable(Expr.Name name) {
        Variable variable = scope.apply(name.name());
        if (variable == null) {
            throw Token.error(
                    "there is no field " + Fault.quote(name.name()) + Spelling.suggest(name.name(), names),
                    name.position());
        }
        int slot = variable.slot;
        return new Typed(row -> Casts.ofSlot(row.slots[slot], row.times.zone()), variable.sort);
    }

    private Typed call(Expr.Call call) {
        Catalog.Entry entry = Catalog.of(call);
        List<Expr> arguments = call.arguments();
        Node[] nodes = new Node[arguments.size()];
        Sort first = Sort.ANY;
        boolean compares = entry.result() == Sort.CONDITION
                && entry.parameters().getFirst() == Sort.TEXT
                && !call.function().equals("LIKE");
        for (int i = 0; i < nodes.length; i++) {
            boolean likeFirst = compares && (first == Sort.NUMBER || first == Sort.MOMENT);
            Typed typed = argument(
                    arguments.get(i),
                    likeFirst
                            ? first
                            : entry.parameters()
                                    .get(Math.min(i, entry.parameters().size() - 1)));
            first = i == 0 ? typed.sort : first;
            nodes[i] = typed.node;
        }
        return new Typed(entry.builder().apply(nodes), entry.result());
    }

    /** A literal is cast here, once, so that one which never fits is refused before any row is read. */
    private Typed argument(Expr expression, Sort wanted) {
        Typed typed = compile(expression);
        if (!wanted.takes(typed.sort)) {
            throw Token.error(
                    "expected %s, found %s".formatted(wanted.description, typed.sort.description),
                    expression.position());
        }
        if (!(expression instanceof Expr.Literal literal) || literal.value() == null) {
            return typed;
        }
        try {
            Object value = switch (wanted) {
                case NUMBER -> Casts.number(literal.value());
                case CONDITION -> Casts.truth(literal.value());
                case MOMENT -> Casts.moment(literal.value(), times);
                default -> literal.value();
            };
            return new Typed(row -> value, typed.sort);
        } catch (Uncomputable e) {
            throw Token.error(String.valueOf(e.getMessage()), literal.position());
        }
    }

    /** Like the implicit casts, this reads dates in the formats of the data and in ISO 8601. */
    private Typed cast(Expr.Cast expression) {
        Sort sort = Sort.of(expression.type());
        Node argument = argument(expression.argument(), sort == Sort.NUMBER ? sort : Sort.TEXT).node;
        Decoder decoder = Decoders.ofScalar(expression.type(), times);
        Decoder plain = Decoders.ofScalar(expression.type(), times.withoutPatterns());
        return new Typed(
                row -> {
                    Object value = argument.compute(row);
                    if (value == null) {
                        return null;
                    }
                    Object scalar = value instanceof Double ? Casts.number(value) : value;
                    Object result = decoder.convert(scalar, row.parser(), row.reading);
                    result = result instanceof Misfit ? plain.convert(scalar, row.parser(), row.reading) : result;
                    if (result instanceof Misfit misfit) {
                        throw new Uncomputable("CAST " + misfit.reason());
                    }
                    Object cast = Casts.ofSlot(result, times.zone());
                    return cast instanceof Double ? Casts.number(cast) : cast;
                },
                sort);
    }
}
