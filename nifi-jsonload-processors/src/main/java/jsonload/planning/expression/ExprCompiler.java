package jsonload.planning.expression;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.JsonFragment;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.time.TimeRules;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/** Checks the names and types of an expression, and turns it into nodes. */
public final class ExprCompiler {
    /** Where a name's value is found in a row. With {@code readsDates}, text that fits a set format is that date. */
    public record Variable(int slot, ExprType type, boolean readsDates) {}

    private record Typed(Node node, ExprType type) {}

    private final List<String> names;
    private final Function<String, @Nullable Variable> scope;
    private final ToIntFunction<JsonPath> pathSlots;
    private final TimeRules times;
    private final Decoders decoders;

    /** The scope finds a name, and the names are those to suggest when it does not. */
    public ExprCompiler(
            List<String> names,
            Function<String, @Nullable Variable> scope,
            ToIntFunction<JsonPath> pathSlots,
            TimeRules times,
            Decoders decoders) {
        this.pathSlots = pathSlots;
        this.decoders = decoders;
        this.names = names;
        this.scope = scope;
        this.times = times;
    }

    public Node value(Expr expression) {
        return compile(expression).node;
    }

    public Condition condition(Expr expression) {
        return new Condition(argument(expression, ExprType.CONDITION).node);
    }

    private Typed compile(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal -> {
                Object value = literal.value();
                yield new Typed(
                        row -> value,
                        value instanceof BigDecimal
                                ? ExprType.NUMBER
                                : value instanceof Boolean ? ExprType.CONDITION : ExprType.ANY);
            }
            case Expr.Argument argument -> new Typed(row -> row.argument(argument.index()), ExprType.ANY);
            case Expr.Name name -> variable(name);
            case Expr.Path path -> {
                int slot = pathSlots.applyAsInt(path.path());
                yield new Typed(row -> Casts.ofSlot(row.slots[slot], row.times.zone()), ExprType.ANY);
            }
            case Expr.Call call -> call(call);
            case Expr.Cast cast -> cast(cast);
        };
    }

    private Typed variable(Expr.Name name) {
        Variable variable = scope.apply(name.name());
        if (variable == null) {
            throw new IllegalArgumentException(
                    name.isNoneOf(names) + ". To read a key of that name, list it in Columns or write "
                            + (name.name().matches("\\w+") ? "$." + name.name() : "its path"));
        }
        int slot = variable.slot;
        Node value = row -> Casts.ofSlot(row.slots[slot], row.times.zone());
        return new Typed(
                variable.readsDates ? row -> Casts.asDateIfItFits(value.compute(row), times) : value, variable.type);
    }

    private Typed call(Expr.Call call) {
        FunctionCatalog.Entry entry = FunctionCatalog.of(call);
        List<Expr> arguments = call.arguments();
        Node[] nodes = new Node[arguments.size()];
        ExprType first = ExprType.ANY;
        boolean compares = entry.result() == ExprType.CONDITION
                && entry.parameters().getFirst() == ExprType.TEXT
                && !List.of("LIKE", "REGEXP", "starts_with", "ends_with").contains(call.function());
        for (int i = 0; i < nodes.length; i++) {
            // A number can be tested for equality with any text, so only a comparison of order requires the other side
            // to be a number too.
            boolean likeFirst = compares
                    && (first == ExprType.MOMENT
                            || (first == ExprType.NUMBER && !Conditions.testsEquality(call.function())));
            Typed typed = argument(
                    arguments.get(i),
                    likeFirst
                            ? first
                            : entry.parameters()
                                    .get(Math.min(i, entry.parameters().size() - 1)));
            first = i == 0 ? typed.type : first;
            nodes[i] = typed.node;
        }
        if (call.function().equals("IN") && first != ExprType.MOMENT) {
            return new Typed(Conditions.in(nodes, arguments), entry.result());
        }
        return new Typed(entry.builder().apply(nodes), entry.result());
    }

    /** A literal is cast here, once, so that one which never fits is refused before any row is read. */
    private Typed argument(Expr expression, ExprType wanted) {
        Typed typed = compile(expression);
        if (!wanted.takes(typed.type)) {
            throw Token.error(
                    "expected %s, found %s".formatted(wanted.description, typed.type.description),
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
            return new Typed(row -> value, typed.type);
        } catch (Uncomputable e) {
            throw Token.error(String.valueOf(e.getMessage()), literal.position());
        }
    }

    /** Like the implicit casts, this reads dates in the formats of the data and in ISO 8601. */
    private Typed cast(Expr.Cast expression) {
        ExprType type = ExprType.of(expression.type());
        Node argument = argument(expression.argument(), type == ExprType.NUMBER ? type : ExprType.TEXT).node;
        Decoder decoder = decoders.of(expression.type());
        Decoder plain = decoders.forDefaults().of(expression.type());

        return new Typed(
                row -> {
                    Object value = argument.compute(row);
                    if (value == null) {
                        return null;
                    }
                    Object scalar = value instanceof Double ? Casts.number(value) : value;
                    Object result = decoder.convert(scalar, row.parser(), row.context);
                    result = result instanceof Misfit ? plain.convert(scalar, row.parser(), row.context) : result;
                    if (result instanceof Misfit misfit) {
                        throw new Uncomputable("CAST " + misfit.reason());
                    }
                    if (result instanceof String json && expression.type() instanceof ColumnType.Json) {
                        return new JsonFragment(json);
                    }
                    Object cast = Casts.ofSlot(result, times.zone());
                    return cast instanceof Double ? Casts.number(cast) : cast;
                },
                type);
    }
}
