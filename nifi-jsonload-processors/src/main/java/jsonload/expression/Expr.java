package jsonload.expression;

import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.DataType;
import org.jspecify.annotations.Nullable;

/** A parsed expression. Operators are calls too. */
public sealed interface Expr {
    /** Where it stands in the property's text, from 0. */
    int position();

    record Literal(@Nullable Object value, int position) implements Expr {}

    record Name(String name, int position) implements Expr {}

    record Call(String function, List<Expr> arguments, int position) implements Expr {}

    record Cast(Expr argument, DataType type, int position) implements Expr {}

    /** Reads Where. */
    static Expr parse(String text) {
        return new SqlParser(text, Token.split(text), text.length()).parse();
    }

    default boolean divides() {
        return this instanceof Call call
                && (call.function.equals("/") || call.arguments.stream().anyMatch(Expr::divides));
    }

    /** The fields that it reads. */
    default Stream<String> names() {
        return switch (this) {
            case Literal literal -> Stream.empty();
            case Name name -> Stream.of(name.name);
            case Call call -> call.arguments.stream().flatMap(Expr::names).toList().stream();
            case Cast cast -> cast.argument.names();
        };
    }
}
