package jsonload.planning.expression;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Functions that look for text in text. Regular expressions are RE2's, whose time is linear. */
final class SearchFunctions {
    private static final List<ExprType> TEXTS = List.of(ExprType.TEXT);
    private static final List<ExprType> TEXTS_AND_NUMBER = List.of(ExprType.TEXT, ExprType.TEXT, ExprType.NUMBER);
    private static final int MAX_PATTERN_LENGTH = 4096;

    /** RE2/J expands a counted repetition such as a{100} into copies, and nested counts multiply, so their product is limited. */
    private static final int MAX_REPETITIONS = 100_000;

    private static final java.util.regex.Pattern REPETITION =
            java.util.regex.Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?}");

    private interface Body {
        Object apply(com.google.re2j.Matcher matcher, Object[] values, Evaluation row);
    }

    /** Charges each character that is read. One search is linear, but each of many matches may read to the end. */
    private record Metered(String text, int cost, Evaluation row) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            row.spend(cost);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }
    }

    private SearchFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        catalog.add(
                "starts_with",
                ExprType.CONDITION,
                2,
                2,
                TEXTS,
                (values, row) -> Casts.text(values[0]).startsWith(Casts.text(values[1])));
        catalog.add(
                "ends_with",
                ExprType.CONDITION,
                2,
                2,
                TEXTS,
                (values, row) -> Casts.text(values[0]).endsWith(Casts.text(values[1])));
        catalog.add(
                "instr",
                ExprType.NUMBER,
                2,
                2,
                TEXTS,
                (values, row) -> locate(Casts.text(values[1]), Casts.text(values[0]), 1, row));
        catalog.add(
                "locate",
                ExprType.NUMBER,
                2,
                3,
                TEXTS_AND_NUMBER,
                (values, row) -> locate(
                        Casts.text(values[0]),
                        Casts.text(values[1]),
                        values.length > 2 ? Casts.count(values[2]) : 1,
                        row));
        catalog.add(
                "split_part",
                ExprType.TEXT,
                3,
                3,
                TEXTS_AND_NUMBER,
                (values, row) -> splitPart(Casts.text(values[0]), Casts.text(values[1]), Casts.count(values[2]), row));
        matching(catalog, "REGEXP", ExprType.CONDITION, TEXTS, 2, (matcher, values, row) -> matcher.find());
        matching(
                catalog,
                "regexp_extract",
                ExprType.TEXT,
                TEXTS_AND_NUMBER,
                3,
                (matcher, values, row) -> matcher.find() ? group(matcher, Casts.count(values[2])) : "");
        matching(
                catalog,
                "regexp_replace",
                ExprType.TEXT,
                TEXTS,
                3,
                (matcher, values, row) -> replace(matcher, Casts.text(values[0]), Casts.text(values[2]), row));
    }

    private static BigDecimal locate(String wanted, String text, int from, Evaluation row) {
        row.spendOnSearch(text, wanted);
        int index = from < 1 || from - 1 > text.codePointCount(0, text.length())
                ? -1
                : text.indexOf(wanted, text.offsetByCodePoints(0, from - 1));
        return BigDecimal.valueOf(index < 0 ? 0 : text.codePointCount(0, index) + 1);
    }

    /** As in Doris, a text without the separator has no parts. */
    private static @Nullable String splitPart(String text, String separator, int number, Evaluation row) {
        row.spendOnSearch(text, separator);
        if (separator.isEmpty()) {
            return number == 0 ? null : "";
        }
        String[] parts = StringUtils.splitByWholeSeparatorPreserveAllTokens(text, separator);
        int index = number > 0 ? number - 1 : parts.length + number;
        return parts.length < 2 || index < 0 || index >= parts.length ? null : parts[index];
    }

    private static void matching(
            FunctionCatalog catalog, String name, ExprType result, List<ExprType> parameters, int count, Body body) {
        catalog.addLazy(name, result, count, count, parameters, nodes -> {
            Function<String, com.google.re2j.Pattern> patterns = FunctionCatalog.keepingLast(SearchFunctions::compile);
            return FunctionCatalog.passingNull(nodes, (values, row) -> {
                String text = Casts.text(values[0]);
                com.google.re2j.Pattern pattern = patterns.apply(Casts.text(values[1]));
                return body.apply(pattern.matcher(new Metered(text, 1 + pattern.programSize() / 16, row)), values, row);
            });
        });
    }

    private static com.google.re2j.Pattern compile(String pattern) {
        // Only a repeated group can hold other repetitions.
        DoubleStream counts = REPETITION
                .matcher(pattern)
                .results()
                .mapToDouble(count -> Math.max(Integer.parseInt(count.group(1)), 1));
        double repetitions = pattern.contains("){") ? counts.reduce(1, (a, b) -> a * b) : counts.sum();
        if (pattern.length() > MAX_PATTERN_LENGTH || repetitions > MAX_REPETITIONS) {
            throw Uncomputable.expected("a smaller regular expression", pattern);
        }
        try {
            return com.google.re2j.Pattern.compile(pattern, com.google.re2j.Pattern.DOTALL);
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw Uncomputable.expected("a regular expression (" + e.getDescription() + ")", pattern);
        }
    }

    private static String group(com.google.re2j.Matcher matcher, int group) {
        return group < 0 || group > matcher.groupCount() ? "" : Objects.toString(matcher.group(group), "");
    }

    /** In the replacement, \1 is a group. */
    private static String replace(com.google.re2j.Matcher matcher, String text, String replacement, Evaluation row) {
        StringBuilder result = new StringBuilder();
        int end = 0;
        while (matcher.find()) {
            // After an empty match, RE2/J steps on by one char, which may be half a character.
            if (matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()))) {
                continue;
            }
            int before = result.length();
            result.append(text, end, matcher.start());
            for (int i = 0; i < replacement.length(); i++) {
                boolean escape = replacement.charAt(i) == '\\' && i + 1 < replacement.length();
                char c = replacement.charAt(escape ? ++i : i);
                result.append(escape && c >= '0' && c <= '9' ? group(matcher, c - '0') : c);
                row.spend(result.length() - before);
                before = result.length();
            }
            end = matcher.end();
        }
        return result.append(text, end, text.length()).toString();
    }
}
