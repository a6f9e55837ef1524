package jsonload.planning.decode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.testing.Trial;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.junit.jupiter.api.Test;

/** Each case is replayed as a column, and inside an array, a map and a record. */
class ValuesTest {
    private static final String DECIMAL = "{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}";
    private static final String DATE = "{'type':'int','logicalType':'date'}";
    private static final String TIME = "{'type':'int','logicalType':'time-millis'}";
    private static final String TIMESTAMP = "{'type':'long','logicalType':'timestamp-micros'}";
    private static final String BAD = "!type";

    private static void check(String type, String value, String expected, String... properties) {
        String nullable = type.startsWith("[") ? type : "['null'," + type + "]";
        for (List<String> setting : List.of(
                List.of("%s", "%s", "%s"),
                List.of("{'type':'array','items':%s}", "[%s]", "[%s]"),
                List.of("{'type':'map','values':%s}", "{'k':%s}", "<k:%s>"),
                List.of("{'type':'record','name':'r','fields':[{'name':'k','type':%s}]}", "{'k':%s}", "{k=%s}"))) {
            String schema = Trial.schema("{'name':'v','type':" + setting.get(0).formatted(nullable) + "}");
            Trial trial = Trial.of(
                    "{'v':" + setting.get(1).formatted(value) + "}",
                    Stream.concat(Stream.of(schema), Stream.of(properties)).toArray(String[]::new));
            assertEquals(
                    expected.startsWith("!") ? expected : "{v=" + setting.get(2).formatted(expected) + "}",
                    trial.shown(),
                    value + " as " + type);
        }
    }

    private static void instant(String value, String expected, String... properties) {
        check(TIMESTAMP, value, Timestamp.from(Instant.parse(expected)).toString(), properties);
    }

    @Test
    void wholeNumbers() {
        Map.of(
                        "1.0",
                        "1",
                        "1e3",
                        "1000",
                        "' 12 '",
                        "12",
                        "true",
                        "1",
                        "-2147483648",
                        "-2147483648",
                        "''",
                        "null",
                        "0e999999999",
                        "0")
                .forEach((value, expected) -> check("'int'", value, expected));
        Stream.of("3.12", "2147483648", "1e999999999", "1e-999999999", "'1,000'", "[1]", "'0x10'", "'-'", "'.'", "'1e'")
                .forEach(value -> check("'int'", value, BAD));
        check("'long'", "-9223372036854775808", "-9223372036854775808");
        check("'long'", "9223372036854775808", BAD);
    }

    @Test
    void fractions() {
        check("'double'", "0.1", "0.1d");
        check("'double'", "-0.0", "-0.0d");
        check("'double'", "'-0.0'", "-0.0d");
        check("'float'", "' -0 '", "-0.0f");
        check("'double'", "1e400", BAD);
        check("'double'", "NaN", "NaNd", "Lenient Syntax=true");
        check("'float'", "1.00000017881393421514957253748434595763683319091796875001", "1.0000001f");
        check("'float'", "1e39", BAD);
        Map.of(
                        "1.005",
                        "1.01m",
                        "-1.005",
                        "-1.01m",
                        "'99.994'",
                        "99.99m",
                        "99.995",
                        BAD,
                        "1e-999999999",
                        "0.00m",
                        "7",
                        "7.00m")
                .forEach((value, expected) -> check(DECIMAL, value, expected));
    }

    @Test
    void everyDoubleIsTheNearestOne() {
        Random random = new Random(1);
        List<String> numbers = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(25))
                                .toPlainString())
                .limit(50_000)
                .toList();
        Trial trial = Trial.of(
                numbers.stream().map(number -> "{'v':" + number + "}").collect(Collectors.joining()),
                "Column Types=v DOUBLE");
        assertEquals(
                numbers.stream().map(Double::valueOf).toList(),
                trial.records().stream().map(record -> record.getValue("v")).toList());
    }

    @Test
    void booleansAndStrings() {
        Map.of("'TRUE'", "true", "0", "false", "'1'", "true", "2", BAD, "'yes'", BAD)
                .forEach((value, expected) -> check("'boolean'", value, expected));
        Map.of(
                        "10.50",
                        "`10.50`",
                        "1E+2",
                        "`1E+2`",
                        "true",
                        "`true`",
                        "''",
                        "``",
                        "{ 'a' : [1.0, 'x y'] }",
                        "`{'a':[1.0,'x y']}`",
                        "'\\ud83d\\ude00'",
                        "`😀`",
                        "'\\ud83d'",
                        "!encoding")
                .forEach((value, expected) -> check("'string'", value, expected));
    }

    @Test
    void datesAndTimes() {
        Stream.of("'2026-03-09'", "'2026/3/9'", "'2026-3-9'", "'20260309'", "20260309", "'2026-03-09T23:30:00-08:00'")
                .forEach(value -> check(DATE, value, "2026-03-09"));
        Stream.of("'2026-02-30'", "'03/04/2026'", "'1582-10-10'").forEach(value -> check(DATE, value, BAD));
        check(DATE, "'0001-01-01'", "0001-01-01");
        check(DATE, "'9 March 2026'", "2026-03-09", "Date Format=dd/MM/yyyy\nd MMMM yyyy");
        check(DATE, "'31/04/2026'", BAD, "Date Format=dd/MM/yyyy");
        check(TIME, "'10:05:07'", "10:05:07");
        check(TIME, "'25:00:00'", BAD);
    }

    @Test
    void timestamps() {
        instant("'2026-03-09T10:00:00.123456789+01:00'", "2026-03-09T09:00:00.123456789Z");
        instant("'20260309100000'", "2026-03-09T02:00:00Z", "Time Zone=Asia/Shanghai");
        instant("'2026-10-25 02:30:00'", "2026-10-25T00:30:00Z", "Time Zone=Europe/Paris");
        instant(
                "'2026-10-25 02:30:00'",
                "2026-10-25T00:30:00Z",
                "Time Zone=Europe/Paris",
                "Timestamp Format=yyyy-MM-dd HH:mm:ss");
        instant("1773050400123", "2026-03-09T10:00:00.123Z");
        instant("253402300799999", "9999-12-31T23:59:59.999Z", "Epoch Unit=millis", "Time Zone=UTC");
        check(TIMESTAMP, "253402300800000", BAD, "Epoch Unit=millis", "Time Zone=UTC");
        instant("'1773050400.5'", "2026-03-09T10:00:00.5Z", "Epoch Unit=seconds");
        check(TIMESTAMP, "'2026-03-29 02:30:00'", BAD, "Time Zone=Europe/Paris");
        check(TIMESTAMP, "'2026-02-30 02:30:00'", BAD, "Timestamp Format=yyyy-MM-dd HH:mm:ss");
        assertTrue(Trial.of("{'v':1773050400}", "Column Types=v TIMESTAMP")
                .reason()
                .contains("Epoch Unit"));
    }

    @Test
    void theNameOfAZone() {
        String format = "Timestamp Format=d MMM yyyy HH:mm z";
        instant("'12 Jan 2026 18:00 CST'", "2026-01-12T10:00:00Z", format, "Time Zone=Asia/Shanghai");
        instant("'12 Jan 2026 04:00 CST'", "2026-01-12T10:00:00Z", format, "Time Zone=America/Chicago");
        instant("'1 Jul 2026 11:00 BST'", "2026-07-01T10:00:00Z", format, "Time Zone=Europe/London");
        instant("'1 Nov 2026 01:30 EST'", "2026-11-01T06:30:00Z", format, "Time Zone=America/New_York");
        instant("'1 Nov 2026 01:30 EDT'", "2026-11-01T05:30:00Z", format, "Time Zone=America/New_York");
        instant("'1 Jul 2026 12:00 CEST'", "2026-07-01T10:00:00Z", format, "Time Zone=UTC");
        instant("'1 Jul 2026 12:00 GMT+02:00'", "2026-07-01T10:00:00Z", format, "Time Zone=UTC");
        instant("'1 Jul 2026 12:00 Europe/Paris'", "2026-07-01T10:00:00Z", format, "Time Zone=UTC");
        instant(
                "'1 Jul 2026 05:00 Eastern Standard Time'",
                "2026-07-01T10:00:00Z",
                format + "zzz",
                "Time Zone=America/New_York");
        check(TIMESTAMP, "'12 Jan 2026 15:30 IST'", BAD, format, "Time Zone=UTC");
    }

    @Test
    void numbersAsDatesAndTimes() {
        check(DATE, "20521", BAD, "Epoch Unit=millis");
        check(DATE, "'-5'", BAD, "Epoch Unit=seconds");
        check(DATE, "0", "1970-01-01", "Time Zone=UTC");
        check(DATE, "'09/03/85'", "1985-03-09", "Date Format=dd/MM/yy");
        check(DATE, "'29/02/00'", "2000-02-29", "Date Format=dd/MM/yy");
        check(DATE, "'1/3/69'", "2069-03-01", "Date Format=d/M/uu");
        check(TIME, "123000", "00:02:03", "Epoch Unit=millis");
        check(TIME, "86400", BAD, "Epoch Unit=seconds");
        check(TIME, "'10:00:00+08:00'", "10:00:00", "Time Zone=Asia/Singapore");
        instant("20260309100000", "2026-03-09T10:00:00Z", "Epoch Unit=millis", "Time Zone=UTC");
        instant(
                "'20260309100000.5'",
                "2026-03-09T10:00:00.5Z",
                "Epoch Unit=micros",
                "Time Zone=UTC",
                "Timestamp Format=dd/MM/yyyy HH");
    }

    @Test
    void declaredTypes() {
        assertEquals(
                "{a=7m} !type",
                Trial.of("{'a':7.0}{'a':7.5}", "Column Types=a LARGEINT").shown());
        assertEquals(
                "{a=`[1]`} {a=null} !duplicate",
                Trial.of("{'a':'[1]'}{'a':''}{'a':{'k':1,'k':2}}", "Column Types=a JSON")
                        .shown());
        assertEquals(
                "{a=`{'k':1}`}",
                Trial.of("{'b':{'k':1}}", "Column Types=a JSON", "Columns=a = b")
                        .shown()
                        .replace("b={k=1},", ""));
    }

    @Test
    void rescueKeepsTheGivenAvroTypes() {
        String text = Trial.of(
                        "{'v':0,'x':1}", Trial.schema("{'name':'v','type':" + TIMESTAMP + "}"), "Unknown Fields=rescue")
                .schema()
                .getSchemaText()
                .orElseThrow();
        assertTrue(text.contains("timestamp-micros") && text.contains("_rescued"), text);
    }

    @Test
    void otherTypes() {
        check("{'type':'enum','name':'e','symbols':['A']}", "'a'", BAD);
        check("'bytes'", "'AP8='", "[0,-1]");
        check("{'type':'array','items':'int'}", "'[1, 2]'", "[1,2]");
        check("{'type':'array','items':'int'}", "1", BAD);
        Map.of("1", "1", "1.5", "1.5d", "'1'", "`1`", "null", "null")
                .forEach((value, expected) -> check("['null','string','double','long']", value, expected));
    }

    @Test
    void withoutStrictModeAMisfitIsNullAndCounted() {
        check("'int'", "'x'", "null", "Strict Mode=false");
        Trial trial =
                Trial.of("{'a':'x','b':1}{'a':'x','b':'x'}", "Strict Mode=false", "Column Types=a INT, b INT NOT NULL");
        assertEquals("{a=null,b=1} !type", trial.shown());
        assertEquals(1, trial.counts().nulled());
    }

    @Test
    void aRecordsMapIsAFullMap() {
        Map<String, Object> expected = new HashMap<>(Map.of("a", 1L));
        expected.put("b", null);
        Record record = Trial.of("{'a':1,'b':null}{'c':2}").records().getFirst();
        assertEquals(expected, record.toMap());
        record.setValue("new", 3);
        record.remove(new RecordField("a", RecordFieldType.LONG.getDataType()));
        assertEquals(Set.of("b", "new"), record.getRawFieldNames());
    }
}
