package jsonload.planning.expression;

import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/** A parsed expression. Operators are calls too. */
public sealed interface Expr {
    /** Where it stands in the property's text, from 0. */
    int position();

    record Literal(@Nullable Object value, int position) implements Expr {}

    /** Text that each input brings with it. See {@link SqlTemplate}. */
    record Argument(int index, int position) implements Expr {}

    record Name(String name, int position) implements Expr {
        /** The message for a name that is none of these fields. */
        public String isNoneOf(List<String> fields) {
            return Token.at("there is no field " + Fault.quote(name) + Spelling.suggest(name, fields), position);
        }
    }

    record Path(JsonPath path, int position) implements Expr {}

    record Call(String function, List<Expr> arguments, int position) implements Expr {}

    record Cast(Expr argument, ColumnType type, int position) implements Expr {}

    /** Reads Where. */
    static Expr parse(String text) {
        return new SqlParser(text, Token.split(text), text.length()).parse();
    }

    /** The fields that it reads. */
    default Stream<Name> names() {
        return leaves().filter(Name.class::isInstance).map(Name.class::cast);
    }

    /** The paths that it reads. */
    default Stream<JsonPath> paths() {
        return leaves().filter(Path.class::isInstance).map(leaf -> ((Path) leaf).path);
    }

    private Stream<Expr> leaves() {
        return switch (this) {
            case Call call -> call.arguments.stream().flatMap(Expr::leaves).toList().stream();
            case Cast cast -> cast.argument.leaves();
            default -> Stream.of(this);
        };
    }
}
