package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.fuzz.FastPathTarget;
import jsonload.testing.AlikeRows;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Results are the same with the fast path as with Jackson alone, whatever it has learnt and however little room it has left. */
class FastPathTest {
    private final Random random = new Random(Long.getLong("seed", 1));

    private static void compare(String input, String... properties) {
        FastPathTarget.compare(Trial.json(input).getBytes(UTF_8), properties);
    }

    private static String joined(int count, IntFunction<String> part, String between) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(between));
    }

    @Test
    void rowsThatAreAlikeInEveryLayoutAndSink() {
        for (int i = 0; i < 700; i++) {
            RandomJson.Arrangement layout = RandomJson.ARRANGEMENTS.get(random.nextInt(RandomJson.ARRANGEMENTS.size()));
            String text = new String(
                    layout.join(Stream.generate(new AlikeRows(random)::next)
                            .limit(24)
                            .toList()),
                    UTF_8);
            String written =
                    i % 5 == 0 ? text.replace('"', '\'').replace("true", "True").replace("null", "None") : text;
            String input = i % 4 == 0 ? RandomJson.harm(written, random) : written;
            String[] properties = {
                i % 3 == 0 ? FastPathTarget.LAYOUTS.get(i / 3 % FastPathTarget.LAYOUTS.size()) : layout.property(),
                FastPathTarget.SHAPINGS.get(random.nextInt(FastPathTarget.SHAPINGS.size())),
                "Strict Mode=" + random.nextBoolean(),
                i % 5 == 0 ? "Lenient Syntax=true" : "Time Zone=UTC"
            };
            assertDoesNotThrow(
                    () -> FastPathTarget.compare(input.getBytes(UTF_8), properties), () -> List.of(properties) + input);
        }
    }

    @Test
    void aRepeatedKeyIsFoundInAnyOrderAndSpelling() {
        String learnt = "{'a':1,'b':{'a':2,'b':3}}{'b':{'b':3,'a':2},'a':1}";
        for (String row : List.of(
                "{'a':1,'a':1}",
                "{'a':1,'b':{},'a':1}",
                "{'b':{'b':3,'a':2,'b':3}}",
                "{'a':1,'\\u0061':1}",
                "{'\\u0062':1,'b':1}")) {
            Trial trial = Trial.of(learnt + row + row);
            assertEquals(
                    List.of("duplicate", "duplicate"),
                    trial.bad().stream().map(Trial.Bad::kind).toList(),
                    row);
        }
    }

    @Test
    void keysThatAreDataFillTheShapeAndAreStillRead() {
        String rows = joined(
                15_000,
                i -> "{'k" + i + "':{'x" + i + "':[{'y':[" + i + "]}]},'a':'" + i + "'"
                        + (i % 1000 == 999 ? ",'a':0}" : "}"),
                "\n");
        compare(rows, "Columns=a");
        Trial trial = Trial.of(rows, "Columns=a");
        assertEquals(15, trial.bad().size());
        assertEquals("{a=`14998`}", Trial.show(trial.records().getLast()));
    }

    @Test
    void aRowWithMoreTokensThanAreHeldAtOnce() {
        String row = "{'a':[" + joined(30_000, i -> "{'b':" + i + "}", ",") + "],'b':[1,{'c':[]},'last']}";
        for (String shaping : List.of("Columns=", "JSON Paths=[\"$.a[*].b\",\"$.b[-1]\"]", "Nested Values=flatten")) {
            compare(row + "\n" + row.replace("'last'", "x") + "\n" + row, shaping);
        }
        assertEquals(
                "{b=29999,c=`last`}",
                Trial.of(row, "JSON Paths=[\"$.a[-1].b\",\"$.b[2]\"]", "Columns=b,c")
                        .shown());
    }

    @Test
    void longKeysAndIndents() {
        for (int length : new int[] {11, 12, 13, 14, 20, 21, 22, 254, 255, 600}) {
            String key = "k".repeat(length);
            compare(joined(4, i -> "{'" + key + i / 2 + "':" + i + "," + " ".repeat(length) + "'a':" + i + "}", "\n"));
        }
    }

    @Test
    void pythonsWordsAreReadWhereverTheyStand() {
        for (int length = 0; length < 70; length++) {
            String text = "x".repeat(length);
            assertEquals(
                    "{s=`" + text + "`,a=false,True=`None`,n=null,t=true}",
                    Trial.of("{'s':'" + text + "','a':False,True:'None','n':None,'t':True}", "Lenient Syntax=true")
                            .shown());
        }
        assertEquals(
                "{_key=`is False`,a=3}",
                Trial.of("{'is False':{a:3}}".getBytes(UTF_8), "Lenient Syntax=true", "JSON Root=$.*")
                        .shown());
        assertEquals(
                "{a=1}",
                Trial.of("{null:[{a:2}],None:[{a:1}]}", "Lenient Syntax=true", "JSON Root=$.None")
                        .shown());
        assertEquals(
                "!syntax", Trial.of("{'s':'\\True'}", "Lenient Syntax=true").shown());
    }

    /** The time limit only ends a search that has become quadratic. */
    @Test
    @Timeout(60)
    void aLongLineOfSingleQuotedStrings() {
        assertEquals(
                "{b=1}",
                Trial.of(
                                "{'a':[#],'b':1}"
                                        .replace("'", "\"")
                                        .replace("#", "'x',".repeat(2_000_000))
                                        .getBytes(UTF_8),
                                "Lenient Syntax=true",
                                "Columns=b")
                        .shown());
    }

    @Test
    void aKeyKeepsItsSpellingWhereverTheTextIsCut() {
        String text = "{'True':1, /*/ , */ \"None\":22,// x\r\n False:None}";
        for (int length = 1; length <= text.length(); length++) {
            String shown = Trial.of(
                            text.substring(0, length).getBytes(UTF_8),
                            "Lenient Syntax=true",
                            "JSON Root=$.*",
                            "Row Layout=values")
                    .shown();
            assertFalse(shown.matches(".*`(true|null|false)`.*"), shown);
            assertEquals(length >= text.length() - 1, shown.contains("`False`"), shown);
        }
    }

    @Test
    void valuesAreCountedOnceBesideARepeatedKey() {
        String row = "{'m':[" + "null,".repeat(1_100_000) + "{'a':1,'a':2}]}";
        assertEquals(1, Trial.of(row, "Duplicate Keys=last").records().size());
    }

    @Test
    void aParserIsLentToOneReaderAtATimeAndKeptForTheNext() {
        Parsers parsers = new Parsers(Syntax.STRICT, true, 1);
        Parsers.Loan first = parsers.lend();
        assertNotSame(first.parser(), parsers.lend().parser());
        first.close();
        assertSame(first.parser(), parsers.lend().parser());
        first.close();
        assertNotSame(first.parser(), parsers.lend().parser());
    }

    /** An escape keeps a text from the shortcuts for times. */
    @Test
    void theShortcutsForTimesGiveWhatTheGeneralWayDoes() {
        for (String format :
                List.of("Timestamp Format=", "Timestamp Format=yyyy-MM-dd HH:mm:ss", "Date Format=yyyy-MM-dd")) {
            for (String zone : List.of("Time Zone=UTC", "Time Zone=+05:30", "Time Zone=Europe/Berlin")) {
                String rows = joined(1500, i -> "{'t':'%s','d':'%<s'}".formatted(time()), "\n");
                String[] properties = {format, zone, "Column Types=t TIMESTAMP, d DATE", "Strict Mode=false"};
                assertEquals(
                        Trial.of(rows.replace("-", "\\u002d"), properties).shown(),
                        Trial.of(rows, properties).shown());
            }
        }
    }

    private String time() {
        int year = List.of(0, 1582, 1899, 1900, 1970, 2024, 2026, 2100, 2199, 2200, 9999)
                .get(random.nextInt(11));
        String date = String.format(
                Locale.ROOT,
                "%04d-%02d-%02d",
                year,
                random.nextInt(14),
                random.nextBoolean() ? random.nextInt(28, 33) : random.nextInt(28));
        return random.nextInt(8) == 0
                ? date
                : date
                        + String.format(
                                Locale.ROOT,
                                "%s%02d:%02d:%02d%s%s",
                                random.nextBoolean() ? "T" : " ",
                                random.nextInt(25),
                                random.nextInt(61),
                                random.nextInt(61),
                                List.of("", "", ".120", ".123456", ".123456789").get(random.nextInt(5)),
                                List.of("", "", "Z", "+00:00").get(random.nextInt(4)));
    }

    @Test
    void whatARouterHasReadCountsTowardsTheLimitOnValues() {
        String wide = "{'type':'record','name':'n','fields':["
                + joined(100, i -> "{'name':'c" + i + "','type':['null','long'],'default':null}", ",") + "]}";
        String schema = Trial.schema(
                "{'name':'a','type':{'type':'array','items':" + wide
                        + "}},{'name':'w','type':{'type':'record','name':'w','fields':[{'name':'a','type':{'type':'array','items':'n'}}]}}");
        String rows = "{'a':[{},{}]}\n".repeat(10) + "{'a':[" + "{},".repeat(200_000) + "{}]}";
        Trial.assertFails(
                "more values than fit", () -> Trial.of(rows, schema, "JSON Paths=[\"$.a\",\"$\"]", "Where=1 = 0"));
    }

    @Test
    void anUnknownOperandIsNamedAfterTheRowsHaveLeftTheWindow() {
        String input =
                "{'r':[" + joined(21, i -> "{'a':1,'b':2}", ",") + "],'t':[" + "'xxxxxxx',".repeat(600_000) + "1]}";
        Trial.assertFails("no field \"nosuch\"", () -> Trial.of(input, "JSON Root=$.r", "Columns=x = nosuch + 1"));
    }
}
