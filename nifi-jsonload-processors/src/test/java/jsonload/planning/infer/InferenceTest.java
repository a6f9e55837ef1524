package jsonload.planning.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.Load;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.testing.Trial;
import jsonload.writing.record.RecordLoader;
import org.apache.nifi.serialization.record.RecordSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1 ; -2                                      | LONG
            1 ; 9223372036854775808                     | DECIMAL(19,0)
            1 ; 2.5                                     | DOUBLE
            9007199254740993 ; 0.5                      | DECIMAL(17,1)
            0.12345678901234567890                      | DECIMAL(20,20)
            0.30000000000000004 ; 48.85661400000001     | DOUBLE
            0.30000000000000001                         | DECIMAL(17,17)
            123456789012345678901234567890123456789     | STRING
            1e999                                       | STRING
            1 ; 'x'                                     | STRING
            null                                        | STRING
            true ; null                                 | BOOLEAN
            '2026-03-09'                                | STRING
            [] ; [1, null]                              | [LONG]
            {'a':1} ; {'b':[{'c':true}]}                | {a LONG,b [{c BOOLEAN}]}
            {'a':1} ; [1]                               | STRING
            """)
    void types(String values, String expected) {
        String input =
                Stream.of(values.split(";")).map(value -> "{'v':" + value + "}").collect(Collectors.joining("\n"));
        assertEquals("{v " + expected + "}", Trial.of(input).types());
        assertEquals("{v " + expected + "}", Trial.of(input, "JSON Paths=$.v").types());
    }

    @Test
    void options() {
        assertEquals("{v=`1.50`}", Trial.of("{'v':1.50}", "Num As String=true").shown());
        assertEquals(
                "{v=`{'a':1}`} {v=`'x'`}",
                Trial.of("{'v':{'a': 1}}{'v':'x'}", "Nested Values=json").shown());
        assertEquals(
                "{a DATE,b STRING}",
                Trial.of("{'a':'09/03/2026','b':'09/03/2026'}{'b':'soon'}", "Date Format=dd/MM/yyyy")
                        .types());
        assertEquals(
                "{b LONG,a INT,c DATE}",
                Trial.of("{'b':1,'a':'2'}", "Column Types=c DATE, a INT").types());
    }

    @Test
    void aBadRowLeavesNoTraceAndKeepsItsOwnReason() {
        Trial trial = Trial.of("{'a':'x','new':1,oops}\n{'a':'x','k':1,'k':2}\n{'a':'x','other':1},'z':1}\n{'a':1}");
        assertEquals("{a=1} !syntax !duplicate !syntax", trial.shown());
        assertEquals(
                "{a=1,n=2} !type",
                Trial.of("{'a':'x','n':'many'}{'a':1,'n':2}", "Column Types=n INT")
                        .shown());
        assertEquals("{a=2}", Trial.of("{'a':'x','a':2}", "Duplicate Keys=last").shown());
    }

    @Test
    void anEarlierMessageNeverChangesTheSchemaOfALaterOne() {
        List<String> values = List.of(
                "1",
                "12345678901234567890",
                "1.5",
                "0.30000000000000001",
                "1e999",
                "'x'",
                "'\\ud800'",
                "true",
                "false",
                "null",
                "[]",
                "[1]",
                "[1,2]",
                "[1,'x']",
                "[null]",
                "{}",
                "{'a':1}",
                "{'a':1,'a':1}",
                "{'b':1}",
                "{'a':1,'b':1}",
                "1,'w':2",
                "1}{'v':2.5",
                "1} oops");
        Map<String, String> texts = Trial.texts();
        for (String earlier : values) {
            for (String later : values) {
                RecordLoader plan = RecordLoader.inferring(ColumnOptions.of(texts));
                List<RecordSchema> schemas = Stream.of(earlier, later)
                        .map(value -> Trial.json("{'v':" + value + "}").getBytes(UTF_8))
                        .map(bytes -> plan.open(
                                        new Input(new ByteArrayInputStream(bytes), bytes.length, InputFormat.of(texts)),
                                        RowAccounting.of(Limits.NONE),
                                        false)
                                .schema())
                        .toList();
                assertEquals(
                        Trial.of("{'v':" + later + "}").schema().getFields(),
                        schemas.getLast().getFields(),
                        later + " after " + earlier);
            }
        }
    }

    @Test
    void aColumnIsDoubleExactlyWhenItsNumberComesBack() {
        Random random = new Random(1);
        try (RowParser parser = Syntax.STRICT.newParser()) {
            for (int i = 0; i < 300_000; i++) {
                BigDecimal printed = BigDecimal.valueOf(
                        i % 9 == 0
                                ? Math.scalb(1.0, random.nextInt(58))
                                : random.nextDouble() * Math.pow(10, random.nextInt(18)));
                BigDecimal number = printed.add(printed.ulp()
                        .multiply(BigDecimal.valueOf(random.nextInt(21) - 10, random.nextInt(2)))
                        .multiply(BigDecimal.valueOf(i % 3)));
                byte[] text = (number.toPlainString() + " ").getBytes(UTF_8);
                double nearest = Double.parseDouble(number.toString());
                assertEquals(nearest, parser.open(text, 0, text.length).number().toDouble(), number::toString);
                assertEquals(
                        BigDecimal.valueOf(nearest).compareTo(number) == 0,
                        parser.number().doubleGivesBack(),
                        number::toString);
            }
        }
    }

    @Test
    void aRowThatWhereCannotJudgeLeavesNoTrace() {
        assertEquals(
                "{a=1} {a=2} !expression",
                Trial.of("{'a':1}{'a':'x','junk':1}{'a':2}", "Where=a > 0").shown());
        assertEquals(
                "{a=`200`,more=1}",
                Trial.of("{'a':200,'more':1}{'a':'ok'}", "Where=a <> 'ok'").shown());
    }

    @Test
    void aComputedNumberKeepsEveryDigit() {
        assertEquals(
                "{a STRING,x STRING}",
                Trial.of("{'a':0.25}{'a':" + "7".repeat(37) + "}", "Columns=x = a")
                        .types());
        assertEquals(
                "{a DOUBLE,x STRING}",
                Trial.of("{'a':1e-20}{'a':1e15}", "Columns=x = a / 3").types());
        assertEquals(
                "{a LONG,x DECIMAL(35,34),y DOUBLE}",
                Trial.of("{'a':1}{'a':10}", "Columns=x = a / 3, y = round(x, 2)")
                        .types());
        assertEquals(
                "{a=1,x=`0." + "3".repeat(34) + "`}",
                Trial.show(Trial.of("{'a':1}{'a':1000000000}", "Columns=x = a / 3")
                        .records()
                        .getFirst()));
    }

    @Test
    void aRowThatIsBadStaysOutWhateverTheSchemaWouldMakeOfIt() {
        assertEquals(
                "{n=12345678901234567890m,b=null} !duplicate",
                Trial.of("{'n':0.75,'b':{'x':1,'x':2}}{'n':12345678901234567890,'b':null}")
                        .shown());
        assertEquals(
                "{a=1,zip=1} !expression",
                Trial.of("{'a':1,'zip':1}{'a':'','zip':'00742'}", "Where=a > 0").shown());
        assertEquals(
                "{a=`10`,b=`9`}",
                Trial.of("{'a':10,'b':9}{'a':'x','b':'y'}", "Where=a > b").shown());
        assertEquals(
                "{d=2026-03-09}",
                Trial.of("{'d':'31/12/2025'}{'d':'09/03/2026'}", "Where=d > '2026-01-01'", "Date Format=dd/MM/yyyy")
                        .shown());
    }

    @Test
    void stringsAmongNestedValuesStayStrings() {
        assertEquals(
                "{a=`[1]`} {a=`''`} {a=`'[1]'`}",
                Trial.of("{'a':[1]}{'a':''}{'a':'[1]'}", "Nested Values=json").shown());
    }

    @Test
    void aValueThatDoesNotFitItsInferredTypeIsLoud() {
        ColumnOptions options = ColumnOptions.of(Map.of());
        RowPlan plan = RowPlan.of(options, Projections.untyped(options));
        for (ColumnType type :
                List.of(ColumnType.LONG, ColumnType.BOOLEAN, ColumnType.DOUBLE, new ColumnType.Decimal(20, 0, false))) {
            InferredRows rows = new InferredRows(
                    plan, new InferredType(new ColumnType.Struct(List.of(new Column("v", type))), List.of()));
            ImmediateSink sink = row -> {
                rows.slotsOf(row);
                return null;
            };
            for (String row : List.of("{'v':0.30000000000000001}", "{'v':'00742'}")) {
                Input input = new Input(
                        new ByteArrayInputStream(Trial.json(row).getBytes(UTF_8)), -1, InputFormat.of(Map.of()));
                assertFails("a bug", () -> new Load(plan, input, RowAccounting.of(Limits.NONE), sink).run());
            }
        }
    }

    @Test
    void itIsLoudInARoutedRowWithoutStrictModeToo() {
        ColumnOptions options = ColumnOptions.of(Map.of("Strict Mode", "false"));
        RowPlan plan = RowPlan.of(options, Projections.untyped(options));
        ColumnType.Struct type =
                new ColumnType.Struct(List.of(new Column("v", new ColumnType.ArrayOf(ColumnType.LONG, true))));
        InferredRows rows = new InferredRows(plan, new InferredType(type, List.of()));
        ImmediateSink sink = new ImmediateSink() {
            @Override
            public Fault write(AcceptedRow row) {
                rows.slotsOf(row);
                return null;
            }

            @Override
            public Route routeOfMember(String key, int firstSlot) {
                return rows.routeOf(key, firstSlot);
            }

            @Override
            public int memberSlotCount() {
                return rows.width();
            }
        };
        byte[] text = Trial.json("{'v':[1]}\n".repeat(20) + "{'v':[1.5]}").getBytes(UTF_8);
        Input input = new Input(new ByteArrayInputStream(text), -1, InputFormat.of(Map.of()));
        assertFails("a bug", () -> new Load(plan, input, RowAccounting.of(Limits.NONE), sink).run());
    }

    private static String keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> "'k" + i + "':1").collect(Collectors.joining(",", "{", "}"));
    }

    @Test
    void manyKeys() {
        assertTrue(Trial.of("{'v':" + keys(200) + "}").types().startsWith("{v {k0 LONG"));
        assertEquals("{v <LONG>}", Trial.of("{'v':" + keys(201) + "}").types());
        assertEquals(10_000, Trial.of(keys(10_000)).schema().getFieldCount());
        assertFails("ConvertJsonToKeyValue", () -> Trial.of(keys(10_001)));
    }
}
