package jsonload.planning.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Functions on text. Positions count characters, from 1. */
final class TextFunctions {
    private static final List<ExprType> TEXTS = List.of(ExprType.TEXT);

    private TextFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        addEdgesTo(catalog);
        catalog.add("concat", ExprType.TEXT, 1, FunctionCatalog.MANY, TEXTS, (values, row) -> join("", values, row));
        catalog.addLazy(
                "concat_ws",
                ExprType.TEXT,
                2,
                FunctionCatalog.MANY,
                List.of(ExprType.TEXT, ExprType.ANY),
                nodes -> row -> joinPresent(nodes, row));
        for (String name : List.of("substr", "substring")) {
            catalog.add(
                    name,
                    ExprType.TEXT,
                    2,
                    3,
                    List.of(ExprType.TEXT, ExprType.NUMBER),
                    (values, row) -> spent(
                            substring(
                                    Casts.text(values[0]),
                                    Casts.count(values[1]),
                                    values.length > 2 ? Casts.count(values[2]) : Integer.MAX_VALUE),
                            row));
        }
        catalog.add(
                "length",
                ExprType.NUMBER,
                1,
                1,
                TEXTS,
                (values, row) -> BigDecimal.valueOf(Casts.text(values[0]).getBytes(UTF_8).length));
        catalog.add(
                "lower",
                ExprType.TEXT,
                1,
                1,
                TEXTS,
                (values, row) -> spent(Casts.text(values[0]).toLowerCase(Locale.ROOT), row));
        catalog.add(
                "upper",
                ExprType.TEXT,
                1,
                1,
                TEXTS,
                (values, row) -> spent(Casts.text(values[0]).toUpperCase(Locale.ROOT), row));

        catalog.add(
                "replace",
                ExprType.TEXT,
                3,
                3,
                TEXTS,
                (values, row) -> replace(Casts.text(values[0]), Casts.text(values[1]), Casts.text(values[2]), row));
        catalog.add(
                "LIKE",
                ExprType.CONDITION,
                2,
                2,
                TEXTS,
                (values, row) -> like(Casts.text(values[0]), Casts.text(values[1]), row));
    }

    private static void addEdgesTo(FunctionCatalog catalog) {
        List<ExprType> counted = List.of(ExprType.TEXT, ExprType.NUMBER, ExprType.TEXT);
        catalog.add(
                "char_length",
                ExprType.NUMBER,
                1,
                1,
                TEXTS,
                (values, row) -> BigDecimal.valueOf(count(Casts.text(values[0]))));
        catalog.add(
                "left",
                ExprType.TEXT,
                2,
                2,
                counted,
                (values, row) -> spent(substring(Casts.text(values[0]), 1, Casts.count(values[1])), row));
        catalog.add(
                "right",
                ExprType.TEXT,
                2,
                2,
                counted,
                (values, row) -> spent(right(Casts.text(values[0]), Casts.count(values[1])), row));

        addTrim(catalog, "trim", (text, edge) -> trimEnd(trimStart(text, edge), edge));
        addTrim(catalog, "ltrim", TextFunctions::trimStart);
        addTrim(catalog, "rtrim", TextFunctions::trimEnd);
        catalog.add(
                "lpad",
                ExprType.TEXT,
                3,
                3,
                counted,
                (values, row) -> pad(values, (text, padding) -> padding + text, row));
        catalog.add("rpad", ExprType.TEXT, 3, 3, counted, (values, row) -> pad(values, String::concat, row));
    }

    /** As in Doris, the second argument is removed as a whole text, and is no set of characters. */
    private static void addTrim(FunctionCatalog catalog, String name, BinaryOperator<String> trim) {
        catalog.add(
                name,
                ExprType.TEXT,
                1,
                2,
                TEXTS,
                (values, row) ->
                        spent(trim.apply(Casts.text(values[0]), values.length > 1 ? Casts.text(values[1]) : " "), row));
    }

    private static String trimStart(String text, String edge) {
        int start = 0;
        while (!edge.isEmpty() && text.startsWith(edge, start)) {
            start += edge.length();
        }
        return text.substring(start);
    }

    private static String trimEnd(String text, String edge) {
        int end = text.length();
        while (!edge.isEmpty() && text.startsWith(edge, end - edge.length())) {
            end -= edge.length();
        }
        return text.substring(0, end);
    }

    private static int count(String text) {
        return text.codePointCount(0, text.length());
    }

    /** In Doris, a negative length is the position to start from. */
    private static String right(String text, int length) {
        return substring(text, -Math.min(length, count(text)), Integer.MAX_VALUE);
    }

    private static @Nullable String pad(Object[] values, BinaryOperator<String> join, Evaluation row) {
        String text = Casts.text(values[0]);
        String padding = Casts.text(values[2]);
        int length = Casts.count(values[1]);
        int missing = length - count(text);
        if (length < 0 || missing <= 0 || padding.isEmpty()) {
            return length < 0 ? null : missing <= 0 ? substring(text, 1, length) : "";
        }
        row.spend(length);
        return join.apply(text, substring(padding.repeat(missing / count(padding) + 1), 1, missing));
    }

    private static String spent(String text, Evaluation row) {
        row.spend(text.length());
        return text;
    }

    private static String join(String separator, Object[] values, Evaluation row) {
        String[] texts = new String[values.length];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = Casts.text(values[i]);
            row.spend((long) texts[i].length() + separator.length());
        }
        return String.join(separator, texts);
    }

    private static @Nullable String joinPresent(Node[] nodes, Evaluation row) {
        Object separator = nodes[0].compute(row);
        List<Object> present = new ArrayList<>(nodes.length);
        for (int i = 1; separator != null && i < nodes.length; i++) {
            Object value = nodes[i].compute(row);
            List<Object> elements = value instanceof Object[] array
                    ? Stream.of(array)
                            .map(element -> Casts.ofSlot(element, row.times.zone()))
                            .filter(Objects::nonNull)
                            .toList()
                    : value == null ? List.of() : JsonFunctions.elementsOf(value, row);
            if (elements != null) {
                present.addAll(elements);
            } else {
                present.add(value);
            }
        }
        return separator == null ? null : join(Casts.text(separator), present.toArray(), row);
    }

    private static String substring(String text, int position, int length) {
        int count = text.codePointCount(0, text.length());
        int skipped = position < 0 ? count + position : position - 1;
        if (skipped < 0 || skipped >= count || length <= 0) {
            return "";
        }
        int start = text.offsetByCodePoints(0, skipped);
        return text.substring(start, text.offsetByCodePoints(start, Math.min(length, count - skipped)));
    }

    private static String replace(String text, String wanted, String replacement, Evaluation row) {
        if (wanted.isEmpty()) {
            return text;
        }
        row.spendOnSearch(text, wanted);
        row.spend((long) StringUtils.countMatches(text, wanted) * replacement.length());
        return text.replace(wanted, replacement);
    }

    /** The match backtracks only to the latest %, so no pattern takes exponential time. */
    private static boolean like(String text, String pattern, Evaluation row) {
        int at = 0;
        int next = 0;
        int afterWildcard = -1;
        int retryAt = 0;
        while (at < text.length()) {
            int wanted = next < pattern.length() ? pattern.codePointAt(next) : -1;
            boolean escaped = wanted == '\\' && next + 1 < pattern.length();
            wanted = escaped ? pattern.codePointAt(next + 1) : wanted;
            int found = text.codePointAt(at);
            if (wanted == '%' && !escaped) {
                afterWildcard = ++next;
                retryAt = at;
            } else if (wanted == found || (wanted == '_' && !escaped)) {
                next += Character.charCount(wanted) + (escaped ? 1 : 0);
                at += Character.charCount(found);
            } else if (afterWildcard < 0) {
                return false;
            } else {
                row.spend(at - retryAt);
                retryAt += Character.charCount(text.codePointAt(retryAt));
                at = retryAt;
                next = afterWildcard;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '%') {
            next++;
        }
        return next == pattern.length();
    }
}
