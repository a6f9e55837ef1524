package jsonload.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.testing.Trial;
import jsonload.writing.keyvalue.KeyValueLoader;
import jsonload.writing.lines.JsonLines;
import jsonload.writing.lines.JsonLinesLoader;
import jsonload.writing.record.GivenSchemas;
import jsonload.writing.record.RecordLoad;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.record.Records;
import jsonload.writing.split.Splitter;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;

/** Any bytes give the same results with the fast path as with Jackson alone. The first two bytes pick the properties. */
public final class FastPathTarget {
    public static final List<String> LAYOUTS = List.of(
            "JSON Root=",
            "Read JSON By Line=true",
            "Line Delimiter=||",
            "Lenient Syntax=true",
            "JSON Root=$.data",
            "JSON Root=$.a[*].b",
            "JSON Root=$.*",
            "Row Layout=arrays",
            "Row Layout=columns",
            "Row Layout=values",
            "Line Prefix=true",
            "Max Row Size=60 B");

    public static final List<String> SHAPINGS = List.of(
            "Columns=",
            "Duplicate Keys=last",
            "Duplicate Keys=first",
            "JSON Paths=[\"$.a\",\"^.b\",\"$.a[*].b\",\"$.b[-1]\",\"$\"]",
            "JSON Paths=[\"$.a.b\",\"$.b[1]\",\"$.data\",\"$.b[0].a\",\"$.A.A\"]",
            Trial.schema(
                    "{'name':'a','type':{'type':'record','name':'n','fields':[{'name':'b','type':['null','string']},{'name':'a','type':['null','n']}]},'default':{}},"
                            + "{'name':'b','type':['null',{'type':'array','items':['null','double']}]},{'name':'data','type':['null','string']}"),
            "Column Types=a DECIMAL(25,2), b TIMESTAMP, A JSON",
            "Column Types=a SMALLINT, b DOUBLE, A STRING, data BOOLEAN",
            "Columns=a = json_length(b), data = $.a.a",
            "Where=b IS NOT NULL",
            "Nested Values=json",
            "Nested Values=flatten",
            "Column Names=sql",
            "Num As String=true",
            "Columns=x = $.a.b, y = json_length($.b), b = 1",
            Trial.schema(
                    "{'name':'a','type':['null','double','string',{'type':'array','items':['null','long','string']}],'default':null},"
                            + "{'name':'b','type':['null',{'type':'map','values':'string'},'string'],'default':null}"));

    private FastPathTarget() {}

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length >= 2) {
            // A router learns only from the later rows of an input.
            compare(
                    (new String(data, 2, data.length - 2, ISO_8859_1) + "\n")
                            .repeat((data[0] & 0x80) == 0 ? 1 : 6)
                            .getBytes(ISO_8859_1),
                    LAYOUTS.get((data[0] & 0xFF) % LAYOUTS.size()),
                    SHAPINGS.get((data[1] & 0xFF) % SHAPINGS.size()));
        }
    }

    /** The fast path reads the input twice over, the second time by the shape that it has learnt. */
    public static void compare(byte[] input, String... properties) {
        Map<String, String> texts = Trial.texts(properties);
        texts.put("Compression", "plain");
        InputFormat fast = InputFormat.of(texts);
        texts.put("Fuzzy Parse", "false");
        String expected = outcomes(input, InputFormat.of(texts), texts);
        assertEquals(expected, outcomes(input, fast, texts));
        assertEquals(expected, outcomes(input, fast, texts));
    }

    /** What each sink makes of an input, with every reject's place, reason and text. */
    private static String outcomes(byte[] bytes, InputFormat format, Map<String, String> texts) {
        ColumnOptions options = ColumnOptions.of(texts);
        RecordLoader loader = texts.containsKey("Schema Text")
                ? RecordLoader.given(options, GivenSchemas.SCHEMA_TEXT.get(texts))
                : RecordLoader.inferring(options);
        StringBuilder shown = new StringBuilder();
        List<BiConsumer<Input, RowAccounting>> sinks = List.of(
                (input, accounting) -> showRecords(loader.open(input, accounting), shown),
                (input, accounting) -> {
                    RecordLoad records = loader.open(input, accounting);
                    records.keep(true, true);
                    showRecords(records, shown);
                },
                (input, accounting) ->
                        showLines(new JsonLinesLoader(loader.plan(), loader.givenColumns()), input, accounting, shown),
                (input, accounting) -> showLines(new KeyValueLoader(texts), input, accounting, shown),
                (input, accounting) -> shown.append(Splitter.cut(input, Map.of("Rows Per Split", "2"))));
        for (BiConsumer<Input, RowAccounting> sink : sinks) {
            try (Input input = new Input(new ByteArrayInputStream(bytes), bytes.length, format)) {
                RowCounts counts = new RowCounts();
                sink.accept(
                        input,
                        new RowAccounting(
                                counts,
                                Limits.NONE,
                                (reject, row) -> shown.append(Reject.toJson(List.of(reject)))
                                        .append(new String(row.raw(), ISO_8859_1))));
                shown.append(counts.nulled());
            } catch (LoadFailure e) {
                shown.append(e.getMessage());
            }
            shown.append('\n');
        }
        return shown.toString();
    }

    private static void showRecords(Records records, StringBuilder shown) {
        shown.append(records.schema().getFields().stream()
                .map(RecordField::getDataType)
                .toList());
        for (Record record = records.next(); record != null; record = records.next()) {
            shown.append(Trial.show(record));
        }
    }

    private static void showLines(JsonLines.Source source, Input input, RowAccounting accounting, StringBuilder shown) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JsonLines lines = new JsonLines(() -> out);
        source.write(input, accounting, lines);
        lines.flush();
        shown.append(out.toString(ISO_8859_1));
    }
}
