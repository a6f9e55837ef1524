package jsonload.planning.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;

/** A word, literal or symbol of SQL text. Quotes are removed from the value. Positions count from 0. */
record Token(Kind kind, String value, int start, int end) {
    static final int MAX_TEXT_LENGTH = 65_536;
    private static final Pattern NEXT = Pattern.compile("""
            (?<STRING>'(?:[^'\\\\]|\\\\.|'')*+'|"(?:[^"\\\\]|\\\\.|"")*+")\
            |(?<NAME>`(?:[^`]|``)++`)\
            |(?<PATH>[$^](?:\\.(?:[\\p{L}\\p{M}\\p{N}_]++|\\*|"(?:[^"\\\\]|\\\\.)*+")|\\[(?:'(?:[^'\\\\]|\\\\.)*+'|"(?:[^"\\\\]|\\\\.)*+"|[^\\]]*+)])++|\\$(?![\\p{L}\\p{M}\\p{N}_$@]))\
            |(?<NUMBER>(?>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)(?![\\p{L}_]))\
            |(?<WORD>[\\p{L}\\p{M}\\p{N}_$@]+)\
            |(?<SYMBOL><=|>=|<>|!=|[-+*/%=<>(),.])""", Pattern.DOTALL);

    enum Kind {
        STRING,
        NAME,
        PATH,
        NUMBER,
        WORD,
        SYMBOL
    }

    static List<Token> split(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new IllegalArgumentException("it is longer than " + MAX_TEXT_LENGTH + " characters");
        }
        List<Token> tokens = new ArrayList<>();
        Matcher next = NEXT.matcher(text);
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isWhitespace(c)) {
                continue;
            }
            if (!next.region(at, text.length()).lookingAt()) {
                throw error(
                        "'\"`".indexOf(c) >= 0
                                ? "the quote is never closed"
                                : "unexpected " + Fault.quote(Character.toString(c)),
                        at);
            }
            Kind kind = Stream.of(Kind.values())
                    .filter(each -> next.start(each.name()) >= 0)
                    .findFirst()
                    .orElseThrow();
            tokens.add(new Token(
                    kind,
                    kind == Kind.STRING || kind == Kind.NAME ? unquote(next.group()) : next.group(),
                    at,
                    next.end()));
            at = next.end() - 1;
        }
        return tokens;
    }

    /** As in MySQL, \% and \_ keep their backslash, for LIKE. */
    private static String unquote(String quoted) {
        char quote = quoted.charAt(0);
        StringBuilder value = new StringBuilder();
        for (int i = 1; i < quoted.length() - 1; i++) {
            char c = quoted.charAt(i);
            if (c == '\\' && quote != '`') {
                char escaped = quoted.charAt(++i);
                int control = "nrtb0".indexOf(escaped);
                value.append(escaped == '%' || escaped == '_' ? "\\" : "")
                        .append(control < 0 ? escaped : "\n\r\t\b\0".charAt(control));
            } else {
                value.append(c);
                i += c == quote ? 1 : 0;
            }
        }
        return value.toString();
    }

    boolean is(String text) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && value.equalsIgnoreCase(text);
    }

    IllegalArgumentException unexpected() {
        return error("unexpected " + Fault.quote(SqlTemplate.shown(value)), start);
    }

    static IllegalArgumentException error(String reason, int index) {
        return new IllegalArgumentException(at(reason, index));
    }

    static String at(String reason, int index) {
        return reason + ", at position " + (index + 1);
    }
}
