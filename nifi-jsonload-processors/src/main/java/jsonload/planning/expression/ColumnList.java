package jsonload.planning.expression;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** Reads the two properties that list columns: Columns and Column Types. */
public final class ColumnList {
    /** A source field, or a derived column when it has an expression. */
    public record Item(String name, @Nullable Expr expression) {}

    /** The tokens between two commas, and where they end. */
    private record Tokens(String name, int start, List<Token> rest, int end) {}

    private ColumnList() {}

    public static List<Item> parseColumns(String text) {
        List<Item> columns = new ArrayList<>();
        Set<String> sources = new HashSet<>();
        Set<String> derived = new HashSet<>();
        for (Tokens item : items(text, false)) {
            boolean plain = item.rest.isEmpty();
            if (!plain && !item.rest.getFirst().is("=")) {
                throw Token.error(
                        "expected a comma or = (a name with spaces or signs goes in `back quotes`)",
                        item.rest.getFirst().start());
            }
            requireNew(item, plain ? sources : derived);
            columns.add(new Item(
                    item.name,
                    plain ? null : new SqlParser(text, item.rest.subList(1, item.rest.size()), item.end).parse()));
        }
        return columns;
    }

    /** A name as a list must spell it. */
    public static String quoteIfNeeded(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
    }

    /** Reads names alone. */
    public static List<String> parseNames(String text) {
        List<Item> items = parseColumns(text);
        for (Item item : items) {
            if (item.expression != null) {
                throw Token.error("expected only names", item.expression.position());
            }
        }
        return items.stream().map(Item::name).toList();
    }

    public static String parseName(String text) {
        List<String> names = parseNames(text);
        if (names.size() > 1) {
            throw new IllegalArgumentException("expected one name, found " + Fault.list(names));
        }
        return names.getFirst();
    }

    public static List<Column> parseTypes(String text) {
        List<Column> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Tokens item : items(text, true)) {
            requireNew(item, names);
            int count = item.rest.size();
            count -= count > 0 && item.rest.getLast().is("null") ? 1 : 0;
            boolean notNull = count > 0
                    && count < item.rest.size()
                    && item.rest.get(count - 1).is("not");
            fields.add(new Column(
                    item.name, type(text, item.rest.subList(0, notNull ? count - 1 : count), item.end), !notNull));
        }
        return fields;
    }

    /** The type that the tokens name. They stop at {@code end}. */
    static ColumnType type(String text, List<Token> tokens, int end) {
        if (tokens.isEmpty()) {
            throw Token.error("expected a type", end);
        }
        try {
            return SqlTypes.parse(
                    text.substring(tokens.getFirst().start(), tokens.getLast().end()));
        } catch (IllegalArgumentException e) {
            throw Token.error(String.valueOf(e.getMessage()), tokens.getFirst().start());
        }
    }

    private static void requireNew(Tokens item, Set<String> names) {
        if (!names.add(item.name)) {
            throw Token.error(Fault.quote(item.name) + " is listed twice", item.start);
        }
    }

    private static List<Tokens> items(String text, boolean byLine) {
        List<Token> tokens = Token.split(text);
        List<Tokens> items = new ArrayList<>();
        int from = 0;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (byLine
                    && depth == 0
                    && i - from > 1
                    && startsLine(text, tokens.get(i - 1), token)
                    && !item(text, tokens.subList(from, i), token.start()).rest.isEmpty()) {
                items.add(item(text, tokens.subList(from, i), token.start()));
                from = i;
            }
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth == 0 && token.is(",")) {
                items.add(item(text, tokens.subList(from, i), token.start()));
                from = i + 1;
            }
        }
        items.add(item(text, tokens.subList(from, tokens.size()), text.length()));
        return items;
    }

    /** Whether a token begins a line, and is not the rest of a type. */
    private static boolean startsLine(String text, Token before, Token token) {
        return text.substring(before.end(), token.start()).contains("\n")
                && token.kind() != Token.Kind.SYMBOL
                && !token.is("not")
                && !token.is("null");
    }

    private static Tokens item(String text, List<Token> tokens, int end) {
        if (tokens.isEmpty() || tokens.getFirst().kind() == Token.Kind.SYMBOL) {
            throw Token.error(
                    "expected a name",
                    tokens.isEmpty() ? end : tokens.getFirst().start());
        }
        Token first = tokens.getFirst();
        int count = 1;
        while (count < tokens.size()
                && isNamePart(first)
                && isNamePart(tokens.get(count))
                && tokens.get(count).start() == tokens.get(count - 1).end()) {
            count++;
        }
        String name = count == 1
                ? first.value()
                : text.substring(first.start(), tokens.get(count - 1).end());
        return new Tokens(name, first.start(), tokens.subList(count, tokens.size()), end);
    }

    /** Keys such as user-id and geo.lat need no quotes in a list. */
    private static boolean isNamePart(Token token) {
        return token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.NUMBER || token.is("-") || token.is(".");
    }
}
