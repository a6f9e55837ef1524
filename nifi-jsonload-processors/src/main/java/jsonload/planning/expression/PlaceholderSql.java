package jsonload.planning.expression;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * An expression as JSqlParser gets to see it: each token at a fixed place, with every name, literal and function replaced by its
 * index. So none of that parser's hundreds of keywords is reserved, none of its statements can be reached, and the place of an error
 * tells its token.
 */
final class PlaceholderSql {
    static final int MAX_TOKENS = 4096;
    static final int MAX_NESTING = 32;
    private static final int WIDTH = "between ".length();
    private static final Set<String> KEYWORDS = Set.of(
            "and", "or", "not", "is", "null", "in", "between", "like", "regexp", "case", "when", "then", "else", "end");

    private final String text;
    private final List<Token> tokens;
    private final String[] words;
    private final Map<Integer, ColumnType> casts = new HashMap<>();

    PlaceholderSql(String text, List<Token> tokens) {
        if (tokens.size() > MAX_TOKENS) {
            throw Token.error(
                    "an expression has at most " + MAX_TOKENS + " words and signs",
                    tokens.get(MAX_TOKENS).start());
        }
        this.text = text;
        this.tokens = tokens;
        this.words = new String[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < words.length; i++) {
            Token token = tokens.get(i);
            if (token.is("as") && !open.isEmpty() && isCastBracket(open.peek())) {
                i = passType(i, open.peek() - 1);
                continue;
            }
            words[i] = word(i);
            if (token.is("(") || token.is("case")) {
                open.push(i);
            } else if ((token.is(")") || token.is("end"))
                    && (open.isEmpty() || tokens.get(open.pop()).is("(") != token.is(")"))) {
                throw token.unexpected();
            }
            if (open.size() > MAX_NESTING) {
                throw Token.error("brackets and CASE nest at most " + MAX_NESTING + " deep", token.start());
            }
        }
        if (!open.isEmpty()) {
            throw Token.error(
                    Fault.quote(tokens.get(open.peek()).value()) + " is never closed",
                    tokens.get(open.peek()).start());
        }
    }

    private String word(int index) {
        Token token = tokens.get(index);
        if (token.is(".")
                && index > 0
                && index + 1 < words.length
                && tokens.get(index - 1).kind() == Token.Kind.WORD) {
            String name =
                    tokens.get(index - 1).value() + "." + tokens.get(index + 1).value();
            throw Token.error(
                    "write $.%s for a nested value, or `%s` for a key with a dot in it".formatted(name, name),
                    token.start());
        }
        if (token.is(".")
                || (index > 1
                        && token.is("not")
                        && tokens.get(index - 1).is("not")
                        && tokens.get(index - 2).is("not"))) {
            throw token.unexpected();
        }
        boolean bare = token.kind() == Token.Kind.WORD;
        if (token.kind() == Token.Kind.SYMBOL || (bare && KEYWORDS.contains(Spelling.fold(token.value())))) {
            return token.value();
        }
        boolean called = index + 1 < words.length && tokens.get(index + 1).is("(");
        if (called && !bare) {
            throw tokens.get(index + 1).unexpected();
        }
        return "v" + index;
    }

    private boolean isCastBracket(int index) {
        return index > 0 && tokens.get(index).is("(") && tokens.get(index - 1).is("cast");
    }

    /** Takes AS and the type out of a CAST, which leaves an ordinary call. Returns the index of the type's last token. */
    private int passType(int as, int cast) {
        int end = as + 1;
        for (int depth = 0; end < words.length && (depth > 0 || !tokens.get(end).is(")")); end++) {
            depth += tokens.get(end).is("(") ? 1 : tokens.get(end).is(")") ? -1 : 0;
        }
        casts.put(
                cast,
                ColumnList.type(
                        text, tokens.subList(as + 1, end), tokens.get(as).end()));
        Arrays.fill(words, as, end, "");
        return end - 1;
    }

    String sql() {
        return Stream.of(words)
                .map(word -> word + " ".repeat(WIDTH - word.length()))
                .collect(Collectors.joining());
    }

    /** The token at a column of the SQL, counted from 1. */
    Token tokenAt(int column) {
        return tokens.get((column - 1) / WIDTH);
    }

    /** The token that a placeholder stands for. */
    Token token(String placeholder) {
        return tokens.get(indexOf(placeholder));
    }

    /** The type of the CAST that a placeholder stands for, if it is one. */
    @Nullable
    ColumnType castType(String placeholder) {
        return casts.get(indexOf(placeholder));
    }

    private static int indexOf(String placeholder) {
        return Integer.parseInt(placeholder.substring(1));
    }
}
