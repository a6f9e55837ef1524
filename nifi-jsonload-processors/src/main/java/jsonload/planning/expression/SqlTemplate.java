package jsonload.planning.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The SQL of a property whose Expression Language has been evaluated. A value inside quotes is text, whatever it holds. It stays out of
 * the SQL, where a marker stands for it, so that a new value compiles nothing. A value outside quotes is code.
 */
public final class SqlTemplate {
    /** Unicode keeps these two for a program's own use, so they are in no text that people exchange. */
    private static final char START = '\uFDD0';

    private static final char END = '\uFDD1';
    private static final Pattern MARKER = Pattern.compile(START + "(\\d{1,9})" + END);

    /** What the SQL is, which tells where quotes hold a name. */
    public enum Form {
        CONDITION,
        /** Each item of the list is a name, which an expression may follow. */
        COLUMNS,
        /** A list that has no text in it. */
        NAMES
    }

    private final Form form;
    private final List<String> arguments;
    private final StringBuilder sql = new StringBuilder();
    private char quote;
    private int depth;
    private boolean startsItem = true;
    private boolean isInName;
    private boolean isEscaped;

    private SqlTemplate(Form form, List<String> arguments) {
        this.form = form;
        this.arguments = arguments;
    }

    /** What stands in a template for the value of this index. */
    public static String marker(int index) {
        return START + Integer.toString(index) + END;
    }

    /** Gives the SQL for a template, and adds the values that are text to the arguments. */
    public static String fill(Form form, String template, List<String> values, List<String> arguments) {
        SqlTemplate filled = new SqlTemplate(form, arguments);
        Matcher marker = MARKER.matcher(template);
        int end = 0;
        for (; marker.find(); end = marker.end()) {
            filled.addCode(template.substring(end, marker.start()));
            int index = Integer.parseInt(marker.group(1));
            filled.addValue(index < values.size() ? values.get(index) : "");
        }
        filled.addCode(template.substring(end));
        return filled.sql.toString();
    }

    /** Follows the quotes as {@link Token} does.  */
    private void addCode(String code) {
        for (char c : code.toCharArray()) {
            if (quote == 0 && (c == '\'' || c == '"' || c == '`')) {
                quote = c;
                boolean isInPath = !sql.isEmpty() && ".[".indexOf(sql.charAt(sql.length() - 1)) >= 0;
                // A doubled quote goes on with what it has closed.
                isInName = isInPath
                        || form == Form.NAMES
                        || (form == Form.COLUMNS && startsItem)
                        || (isInName && sql.charAt(sql.length() - 1) == c);
                startsItem = false;
            } else if (c == quote && !isEscaped) {
                quote = 0;
            } else if (quote == 0 && !Character.isWhitespace(c)) {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
                startsItem = c == ',' && depth == 0;
            }
            isEscaped = !isEscaped && c == '\\' && quote != 0 && quote != '`';
            sql.append(c);
        }
    }

    /** A name or a key of a path decides what is compiled, so such a value goes into the SQL, with its quotes escaped. */
    private void addValue(String value) {
        if (quote == 0) {
            addCode(value);
            return;
        } else if (isEscaped) {
            // A backslash in front of a value cannot escape it, so it stands for itself.
            addCode("\\");
        }
        if (quote == '`') {
            sql.append(value.replace("`", "``"));
        } else if (isInName) {
            sql.append(value.replace("\\", "\\\\").replace(Character.toString(quote), "\\" + quote));
        } else {
            sql.append(marker(arguments.size()));
            arguments.add(value);
        }
    }

    /** The text with the arguments in place of their markers. It names the SQL, and is not to be parsed. */
    public static String withArguments(String text, List<String> arguments) {
        return arguments.isEmpty()
                ? text
                : MARKER.matcher(text).replaceAll(marker -> {
                    int index = Integer.parseInt(marker.group(1));
                    return index < arguments.size() ? Matcher.quoteReplacement(arguments.get(index)) : "";
                });
    }

    /** A text for a message, which cannot know the arguments. */
    static String shown(String text) {
        return MARKER.matcher(text).replaceAll("\\${…}");
    }

    /** The expression for the text between two quotes, in which markers may stand for arguments. */
    static Expr textOf(String quoted, int position) {
        List<Expr> parts = new ArrayList<>();
        Matcher marker = MARKER.matcher(quoted);
        int end = 0;
        for (; marker.find(); end = marker.end()) {
            if (marker.start() > end) {
                parts.add(new Expr.Literal(quoted.substring(end, marker.start()), position));
            }
            parts.add(new Expr.Argument(Integer.parseInt(marker.group(1)), position));
        }
        if (parts.isEmpty() || end < quoted.length()) {
            parts.add(new Expr.Literal(quoted.substring(end), position));
        }
        return parts.size() == 1 ? parts.getFirst() : new Expr.Call("concat", parts, position);
    }
}
