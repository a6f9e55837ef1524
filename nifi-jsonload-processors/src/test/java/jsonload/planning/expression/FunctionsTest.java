package jsonload.planning.expression;

import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expected values follow the manuals of MySQL and Doris, except that what they turn into null or 0 is a bad row here. */
class FunctionsTest {
    private static final String ROW = "{'n':null,'word':'abc','num':'12','obj':{'a':1},'huge':1e999999999,'end':5}";
    private static final String TEXT = Trial.schema("{'name':'v','type':['null','string']}");

    static String compute(String expression) {
        Trial trial = Trial.of(
                ROW, TEXT, "Columns=n, word, num, obj, huge, end, v = " + expression, "Time Zone=Asia/Shanghai");
        return trial.bad().isEmpty()
                ? String.valueOf(trial.records().getFirst().getValue("v"))
                : "!" + trial.bad().getFirst().kind();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            1 + 2 * 3 - -4 → 11
            (1 + 2) * num → 36
            0.1 + 0.2 → 0.3
            3 / 5 → 0.6
            1000 / 10 → 100
            2 / 3 → 0.6666666666666666666666666666666667
            34.5 % 3 → 1.5
            -7 % 2 → -1
            9223372036854775807 + 1 → 9223372036854775808
            `end` + true → 6
            huge > 1 → true
            abs(-32) → 32
            round(-1.58) → -2
            round(2.5) → 3
            round(1.298, 1) → 1.3
            round(23.298, -1) → 20
            round(55, -2) → 100
            round(55, -99999999999) → 0
            round(1.5, 99999999999) → 1.5
            floor(-1.23) → -2
            ceil(-1.23) → -1
            CEIL(1.23) → 2
            '.01' = 0.01 → true
            'a' = 'A' → false
            word = 1 OR 1 IN (word) OR 200 = 'n/a' → false
            200 <> 'n/a' → true
            CAST(word AS JSON) → "abc"
            CAST('[1, 2]' AS JSON) → [1,2]
            '10' < '9' → true
            num >= 9 → true
            1 <> 1 OR 1 != 2 → true
            true = 'TRUE' → true
            1 AND n → null
            0 AND n → false
            1 OR n → true
            0 OR n → null
            NOT 1 = 2 AND 0 → false
            NOT 0 OR 1 AND 0 → true
            n IS NULL AND word IS NOT NULL → true
            2 IN (0, 3, 2) → true
            2 IN (1) OR 2 IN (2) AND 1 → true
            2 NOT IN (0, n) → null
            2 BETWEEN 1 AND 3 AND 1 = 1 → true
            2 NOT BETWEEN 3 AND n → true
            'David!' LIKE 'David_' → true
            'David!' LIKE '%D%v%' → true
            'David!' LIKE 'David\\_' → false
            '😀' LIKE '_' → true
            word LIKE 'a%' AND word NOT LIKE 'A%' → true
            CASE 1 WHEN 1 THEN 'one' WHEN 2 THEN 'two' ELSE 'more' END → one
            CASE n WHEN n THEN 1 END → null
            CASE WHEN n THEN 1 WHEN 1 > 0 THEN 2 END + 1 → 3
            CAST('1.005' AS DECIMAL(5, 2)) → 1.01
            CAST(num AS SIGNED) + 1 → 13
            CAST(1.50 AS VARCHAR(2)) → 1.50
            CAST('2026/3/9' AS DATETIME) → 2026-03-09 00:00:00
            CAST(3.12 AS INT) → !expression
            if(1 > 2, 1 / 0, 3) → 3
            if(n, 'yes', 'no') → no
            ifnull(n, 10) → 10
            ifnull(1, 0) → 1
            nullif(1, 1) → null
            nullif(1, n) → 1
            nullif(1, 'n/a') → 1
            coalesce(n, n, 1) → 1
            concat('My', "S", 'Q''L', 14.3) → MySQ'L14.3
            concat(obj) → {"a":1}
            concat_ws(',', 'First', n, '', 'Last') → First,,Last
            substr('Quadratically', 5) → ratically
            substring('Quadratically', 5, 6) → ratica
            substr('Sakila', -5, 3) → aki
            substr('a😀b', 2, 1) → 😀
            concat('<', substr(word, 0), substr(word, 4), substr(word, -4), substr(word, 1, -1), '>') → <>
            substr(word, 1.5) → !expression
            length('中国') → 6
            length('') → 0
            lower('QUADRATIC') → quadratic
            upper('hi') → HI
            concat('<', trim('  b r  '), '>') → <b r>
            replace('www.mysql.com', 'w', 'Ww') → WwWwWw.mysql.com
            replace(word, '', 'x') → abc
            from_unixtime(1196440219) → 2007-12-01 00:30:19
            from_unixtime(1196440219, 'yyyy-MM-dd') → 2007-12-01
            from_unixtime('1196440219.5', '%Y%m%d %f') → 20071201 500000
            from_unixtime(1196440219000) → !expression
            unix_timestamp('2007-11-30 10:30:19') → 1196389819
            unix_timestamp('2007-11-30 10:30-19', '%Y-%m-%d %H:%i-%s') → 1196389819
            unix_timestamp('1970-01-01T00:00:01.25Z') → 1.25
            str_to_date('01,5,2013', '%d,%m,%Y') → 2013-05-01
            str_to_date('May 1, 2013', '%M %d, %Y') → 2013-05-01
            str_to_date('2026030910', '%Y%m%d%H') → 2026-03-09 10:00:00
            str_to_date('09:30:17', '%h:%i:%s') → 09:30:17
            str_to_date('04/31/2004', '%m/%d/%Y') → !expression
            date_format('2009-10-04 22:23:00', '%W %M %Y') → Sunday October 2009
            date_format('1900-10-04 22:23:00', '%D %y %a %d %m %b %j') → 4th 00 Thu 04 10 Oct 277
            date_format('1997-10-04 22:23:00', '%H %k %I %r %T %S %w') → 22 22 10 10:23:00 PM 22:23:00 00 6
            date_format('1999-01-01', '%X %V %%') → 1998 52 %
            str_to_date('2026-03-09 30:15', '%Y-%m-%d %i:%s') → 2026-03-09 00:30:15
            date_format('2026-03-09', 'yyyy/MM/dd') → !expression
            date('2003-12-31 01:02:03') → 2003-12-31
            year('1987-01-01') → 1987
            month(20080203) → 2
            day('2026-03-09T20:00:00Z') → 10
            hour('10:05:03') → 10
            hour('2026-03-09') → 0
            year('10:05:03') → !expression
            date('2026-03-09 10:00:00') < '2026-03-09 00:00:01' → true
            unix_timestamp(now()) = unix_timestamp() AND year(now()) > 2025 → true
            1 / 0 → !expression
            1 % 0 → !expression
            huge + 1 → !expression
            """)
    void computes(String expression, String expected) {
        assertEquals(expected, compute(expression));
    }

    /** Each of these needs a number, a date or a condition at the ?. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "? + 1",
                "1 - ?",
                "? * 2",
                "? / 2",
                "2 % ?",
                "-?",
                "abs(?)",
                "round(?)",
                "round(1, ?)",
                "floor(?)",
                "ceil(?)",
                "? < 1",
                "? BETWEEN 1 AND 2",
                "NOT ?",
                "? AND 1",
                "? OR 0",
                "substr('a', ?)",
                "substring('a', 1, ?)",
                "CAST(? AS INT)",
                "from_unixtime(?)",
                "unix_timestamp(?)",
                "str_to_date(?, '%Y%m%d')",
                "date_format(?, '%Y')",
                "date(?)",
                "year(?)",
                "month(?)",
                "day(?)",
                "hour(?)"
            })
    void passesNullAndRejectsOtherText(String form) {
        assertEquals("null", compute(form.replace("?", "n")));
        assertEquals("!expression", compute(form.replace("?", "word")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "concat('a', ?)",
                "concat_ws(?, 'a')",
                "substr(?, 1)",
                "length(?)",
                "lower(?)",
                "upper(?)",
                "trim(?)",
                "replace('a', 'a', ?)",
                "? LIKE '%'",
                "nullif(?, 1)"
            })
    void passesNullAndRefusesAContainerColumn(String form) {
        assertEquals("null", compute(form.replace("?", "n")));
        assertFails(
                "found an object or array",
                () -> Trial.of(
                        ROW,
                        Trial.schema("{'name':'obj','type':{'type':'map','values':'int'}}"),
                        "Where=(" + form.replace("?", "obj") + ") IS NULL"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            uper(word) → the nearest is upper, at position 1
            1 + wrd → the nearest is word, at position 5
            abs(1, 2) → abs takes 1 arguments, not 2
            num + → position
            (num > 1 → never closed, at position 1
            'abc → never closed, at position 1
            num 1 → unexpected "1", at position 5
            num; DROP TABLE t → unexpected ";"
            num IN (SELECT 1) → position
            java.lang.System.exit(0) → for a nested value
            num + 'abc' → expected a number
            now() + 1 → expected a number, found a date or time
            date(word) → expected a condition
            CAST(num AS INTT) → the nearest is INT, at position 13
            CAST(num) → CAST(value AS type)
            """)
    void refuses(String where, String said) {
        assertFails(said, () -> Trial.of(ROW, "Where=" + where));
    }

    @Test
    void nothingRunsAway() {
        assertFails("nest at most", () -> compute("(".repeat(33) + "1" + ")".repeat(33)));
        assertFails("at most 256 operations", () -> compute("1" + "+1".repeat(300)));
        assertFails("at most 4096", () -> compute("1" + "+1".repeat(3000)));
        assertFails("longer than", () -> compute("'" + "x".repeat(70_000) + "'"));
        assertEquals("1", compute("if(1 > 0, CASE WHEN (".repeat(10) + "1" + ") > 0 THEN 1 END, 0)".repeat(10)));
        assertEquals("false", compute("'" + "a".repeat(5000) + "' LIKE '" + "%a".repeat(100) + "b'"));
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> "c" + (i + 1) + " = concat(c" + i + ", c" + i + ")")
                .collect(Collectors.joining(", "));
        assertEquals(
                "!expression", Trial.of("{'c0':'x'}", "Columns=" + doubling).shown());
        assertEquals(
                "!expression",
                Trial.of(
                                "{'c0':99}",
                                "Columns=" + doubling.replace("concat(", "(").replaceAll(", (c\\d+\\))", " * $1"))
                        .shown());
    }

    @Test
    void theManualListsEveryFunctionWithATrueExample() throws IOException {
        String page = Files.readString(Path.of("../docs/expressions.md"));
        FunctionCatalog.functionNames().forEach(name -> assertTrue(page.contains("| `" + name + "("), name));
        List<java.util.regex.MatchResult> examples = Pattern.compile("\\| `([^`]+)` \\| `([^`]+)` \\|\n")
                .matcher(page)
                .results()
                .toList();
        assertTrue(examples.size() >= FunctionCatalog.functionNames().size());
        examples.forEach(example -> assertEquals(example.group(2), compute(example.group(1)), example.group(1)));
    }

    @Test
    void aValueInAQuotedNameIsThatName() {
        String quoted = '"' + SqlTemplate.marker(0) + '"';
        List<String> arguments = new ArrayList<>();
        String sql = SqlTemplate.fill(
                SqlTemplate.Form.COLUMNS,
                "id, " + quoted + " = concat('a', " + quoted + ")",
                List.of("x\"y\\"),
                arguments);
        assertEquals("x\"y\\", ColumnList.parseColumns(sql).getLast().name());
        assertEquals(List.of("x\"y\\"), arguments);
        assertEquals(
                List.of("k"),
                ColumnList.parseNames(SqlTemplate.fill(SqlTemplate.Form.NAMES, quoted, List.of("k"), arguments)));
    }

    @Test
    void aNewValueInsideQuotesLeavesTheSqlAsItIs() {
        String template = "a = '" + SqlTemplate.marker(0) + "'";
        List<String> arguments = new ArrayList<>();
        assertEquals(
                SqlTemplate.fill(SqlTemplate.Form.COLUMNS, template, List.of("one"), new ArrayList<>()),
                SqlTemplate.fill(SqlTemplate.Form.COLUMNS, template, List.of("two'"), arguments));
        assertEquals(List.of("two'"), arguments);
    }
}
