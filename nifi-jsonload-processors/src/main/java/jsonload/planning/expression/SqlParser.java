package jsonload.planning.expression;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.Numbers;
import jsonload.reading.path.JsonPath;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Parses one expression with JSqlParser, and admits only the forms that the engine computes. */
final class SqlParser {
    private static final int MAX_DEPTH = 256;

    private final List<Token> tokens;
    private final PlaceholderSql placeholders;
    private final int end;
    private int depth;
    private int position;

    /** The tokens are part of the text, and stop at {@code end}. */
    SqlParser(String text, List<Token> tokens, int end) {
        this.tokens = tokens;
        this.placeholders = new PlaceholderSql(text, withoutIntervals(tokens));
        this.end = end;
        this.position = tokens.isEmpty() ? end : tokens.getFirst().start();
    }

    /** Turns an argument INTERVAL n DAY into the two arguments n and 'DAY'. */
    private static List<Token> withoutIntervals(List<Token> tokens) {
        List<Token> plain = new ArrayList<>();
        Deque<Integer> argumentStarts = new ArrayDeque<>();
        for (Token token : tokens) {
            if ((token.is(",") || token.is(")")) && !argumentStarts.isEmpty()) {
                int start = argumentStarts.pop();
                if (plain.size() - start > 2
                        && plain.get(start).is("interval")
                        && plain.getLast().kind() == Token.Kind.WORD
                        && TimeArithmetic.isUnit(plain.getLast().value())) {
                    Token unit = plain.removeLast();
                    plain.remove(start);
                    plain.add(new Token(Token.Kind.SYMBOL, ",", unit.start(), unit.start()));
                    plain.add(new Token(Token.Kind.STRING, unit.value(), unit.start(), unit.end()));
                }
            }
            plain.add(token);
            if (token.is("(") || token.is(",")) {
                argumentStarts.push(plain.size());
            }
        }
        return plain;
    }

    Expr parse() {
        if (tokens.isEmpty()) {
            throw Token.error("expected an expression", end);
        }
        CCJSqlParser parser = CCJSqlParserUtil.newParser(placeholders.sql()).withAllowComplexParsing(true);
        Expression parsed;
        try {
            parsed = parser.Expression();
        } catch (ParseException | RuntimeException e) {
            throw stuck(parser);
        }
        if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
            throw stuck(parser);
        }
        return convert(parsed);
    }

    private IllegalArgumentException stuck(CCJSqlParser parser) {
        return parser.getToken(1).kind == CCJSqlParserConstants.EOF
                ? Token.error("the expression ends too early", end)
                : placeholders.tokenAt(parser.getToken(1).beginColumn).unexpected();
    }

    private Expr convert(@Nullable Expression node) {
        if (++depth > MAX_DEPTH) {
            throw Token.error("at most " + MAX_DEPTH + " operations may build on each other", position);
        }
        Expr converted = switch (node) {
            case NullValue none -> new Expr.Literal(null, position);
            case Column column
            when column.getColumnName().matches("v\\d+") -> leaf(placeholders.token(column.getColumnName()));
            case Function function when function.getName().matches("v\\d+") -> function(function);
            case ExpressionList<?> list when list.size() == 1 -> convert(list.getFirst());
            case SignedExpression signed ->
                call(signed.getSign() == '-' ? "unary -" : "unary +", signed.getExpression());
            case NotExpression not -> call("NOT", not.getExpression());
            case IsNullExpression test -> negatedIf(test.isNot(), call("IS NULL", test.getLeftExpression()));
            case Between range ->
                negatedIf(
                        range.isNot(),
                        call(
                                "BETWEEN",
                                range.getLeftExpression(),
                                range.getBetweenExpressionStart(),
                                range.getBetweenExpressionEnd()));
            case InExpression in
            when in.getRightExpression() instanceof ExpressionList<?> list ->
                negatedIf(
                        in.isNot(),
                        call(
                                "IN",
                                Stream.concat(Stream.of(in.getLeftExpression()), list.stream())
                                        .toArray(Expression[]::new)));
            case LikeExpression like ->
                negatedIf(
                        like.isNot(),
                        call(like.getLikeKeyWord().name(), like.getLeftExpression(), like.getRightExpression()));
            case CaseExpression choice -> choice(choice);
            case BinaryExpression binary ->
                call(
                        binary.getStringExpression().replace("!=", "<>"),
                        binary.getLeftExpression(),
                        binary.getRightExpression());
            case null, default -> throw Token.error("this form of SQL is not supported", position);
        };
        depth--;
        return converted;
    }

    private Expr leaf(Token token) {
        position = token.start();
        if (token.kind() == Token.Kind.NUMBER) {
            BigDecimal number = Numbers.parse(token.value());
            if (number == null) {
                throw token.unexpected();
            }
            return new Expr.Literal(number, position);
        } else if (token.kind() == Token.Kind.PATH) {
            return new Expr.Path(JsonPath.parseForRow(token.value()), position);
        } else if (token.is("current_timestamp") || token.is("current_date")) {
            return checked(Spelling.fold(token.value()), List.of(), position);
        } else if (token.is("true") || token.is("false")) {
            return new Expr.Literal(token.is("true"), position);
        }
        return token.kind() == Token.Kind.STRING
                ? SqlTemplate.textOf(token.value(), position)
                : new Expr.Name(token.value(), position);
    }

    private Expr function(Function function) {
        Token name = placeholders.token(function.getName());
        position = name.start();
        List<Expr> arguments = new ArrayList<>();
        if (function.getParameters() != null) {
            function.getParameters().forEach(argument -> arguments.add(convert(argument)));
        }
        if (!name.is("cast")) {
            return checked(Spelling.fold(name.value()), arguments, name.start());
        }
        ColumnType type = placeholders.castType(function.getName());
        if (type == null || arguments.size() != 1) {
            throw Token.error("expected CAST(value AS type)", name.start());
        }
        return new Expr.Cast(arguments.getFirst(), type, name.start());
    }

    /** The arguments are the subject if there is one, each WHEN and its THEN, and the ELSE. */
    private Expr choice(CaseExpression choice) {
        List<Expression> parts = new ArrayList<>();
        if (choice.getSwitchExpression() != null) {
            parts.add(choice.getSwitchExpression());
        }
        for (WhenClause when : choice.getWhenClauses()) {
            parts.add(when.getWhenExpression());
            parts.add(when.getThenExpression());
        }
        parts.add(Objects.requireNonNullElseGet(choice.getElseExpression(), NullValue::new));
        return call(choice.getSwitchExpression() == null ? "CASE WHEN" : "CASE", parts.toArray(Expression[]::new));
    }

    private Expr call(String operator, Expression... operands) {
        List<Expr> arguments = new ArrayList<>();
        for (Expression operand : operands) {
            arguments.add(convert(operand));
        }
        return checked(operator, arguments, arguments.getFirst().position());
    }

    private static Expr negatedIf(boolean not, Expr condition) {
        return not ? checked("NOT", List.of(condition), condition.position()) : condition;
    }

    private static Expr checked(String function, List<Expr> arguments, int at) {
        Expr.Call call = new Expr.Call(function, List.copyOf(arguments), at);
        FunctionCatalog.of(call);
        return call;
    }
}
