package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.planning.load.Reject;
import jsonload.reading.input.Window;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

/** Each case is replayed with each of its bytes on the edge of the window. */
class RowsTest {
    private static final String IDS = Trial.schema("{'name':'id','type':'long'}");
    private static final long LARGE = 1 << 30;

    private static String outline(Trial trial) {
        return Stream.concat(
                        trial.records().stream().map(record -> String.valueOf(record.getValue("id"))),
                        trial.bad().stream().map(bad -> bad.kind() + "<" + bad.raw() + ">"))
                .collect(Collectors.joining(" "));
    }

    private static void check(String input, String expected, String... properties) {
        check(Trial.json(input).getBytes(UTF_8), Trial.json(expected), properties);
    }

    private static void check(byte[] input, String expected, String... properties) {
        for (String schema : List.of(IDS, "Columns=")) {
            Map<String, String> texts = Trial.texts(
                    Stream.concat(Stream.of(schema), Stream.of(properties)).toArray(String[]::new));
            Trial whole = Trial.of(new ByteArrayInputStream(input), input.length, Map.of(), texts);
            assertEquals(expected, outline(whole));
            for (int size = 1; size <= input.length; size++) {
                // A wrong hint of the length makes the window start this small, and grow in mid-row.
                Trial grown = Trial.of(new ByteArrayInputStream(input), size - 1, Map.of(), texts);
                assertEquals(expected, outline(grown));
                assertEquals(whole.bad(), grown.bad());
            }
            for (int edge = 0; edge <= input.length; edge++) {
                byte[] padded = new byte[Window.STREAMING_SIZE - edge + input.length];
                Arrays.fill(padded, (byte) '\n');
                System.arraycopy(input, 0, padded, Window.STREAMING_SIZE - edge, input.length);
                Trial shifted = Trial.of(new ByteArrayInputStream(padded), LARGE, Map.of(), texts);
                assertEquals(expected, outline(shifted), "with the edge at " + edge);
                for (int i = 0; i < whole.bad().size(); i++) {
                    Reject reject = whole.bad().get(i).reject();
                    long shift = Window.STREAMING_SIZE - edge;
                    assertEquals(
                            new Reject(
                                    reject.row(),
                                    reject.line() + (texts.containsKey("Line Delimiter") ? 0 : shift),
                                    reject.offset() + shift,
                                    null,
                                    reject.fault()),
                            shifted.bad().get(i).reject());
                }
            }
        }
    }

    @Test
    void layouts() {
        check("", "");
        check(" [] \n", "");
        check("{'id':1}{'id':2},\r\n[{'id':3} {'id':4},]\u001e\uFEFF{\n 'id': 5, 's':'北😀\\u00e9'\n}", "1 2 3 4 5");
        check("{'id':1}||{'id':2,'s':'||'}||oops||{'id':3}", "1 2 3 syntax<oops>", "Line Delimiter=||");
        check("{'id':\n1}\n{'id':2}", "2 syntax<{'id':> syntax<1}>", "Read JSON By Line=true");
        check("/* a */ {id:1, // b\n 'x':NaN,}", "1", "Lenient Syntax=true");
        check("null\n7\n'ping'\n[[1],{'id':1}]", "1 shape<null> shape<7> shape<'ping'> shape<[1]>");
    }

    @Test
    void roots() {
        check("{'n':[1],'data':[{'id':1},{'id':2}],'z':0}{'data':{'id':3}}", "1 2 3", "JSON Root=$.data");
        check(
                "[{'data':{'id':1}},{'Data':1},{'data':null},{'data':7}]",
                "1 missing<{'Data':1}> missing<{'data':null}> shape<{'data':7}>",
                "JSON Root=$.data");
        check("{'data':'[{\\'id\\':1},{\\'id\\':2}]'}", "1 2", "JSON Root=$.data");
        check("{'d':[{'g':[{'id':1}]},{'g':[]},{'g':[{'id':2}]}]}", "1 2", "JSON Root=$.d[*].g");
        check("[{'pages':1},[{'id':1}]]", "1", "JSON Root=$[1]");
        check(
                "{'data':{'id':1},'z':oops}\n{'data':{'id':2}}",
                "2 syntax<{'data':{'id':1},'z':oops}>",
                "JSON Root=$.data");
    }

    @Test
    void whereABadRowEnds() {
        check("{'id':1}{'id':oops,'s':'}'}{'id':3}", "1 3 syntax<{'id':oops,'s':'}'}>");
        check("[{'id':1},oops,{'id':2}]", "1 2 syntax<oops>");
        check("Error: x\n  at y\n{'id':1}", "1 syntax<Error: x\n  at y>");
        check("{'id':1,'v':[\n{'id':2}\n{'id':3}", "2 3 syntax<{'id':1,'v':[>");
        check(
                "[\n  {\n    'id': 1,\n    's': 'a\n  },\n  {\n    'id': 2\n  }\n]",
                "2 syntax<{\n    'id': 1,\n    's': 'a\n  }>");
        check("{'id':2},'z':3}\n{'id':4} tail\n", "4 syntax<{'id':2},'z':3}> syntax<tail>");
        check("{'id':1}\n{'id':2,'s':'ab", "1 truncated<{'id':2,'s':'ab>");
        check("[{'id':1},", "1 truncated<>");
    }

    @Test
    void damageThatRealSystemsMake() {
        check("[\n  {'id':1},\n[WARN] a, b\n  {'id':2}\n]", "1 2 syntax<[WARN] a, b>");
        check("{'id':1}\n\0\0\0{'id':2}\r{'id':\r{'id':3}\r\noops", "1 2 3 syntax<{'id':> syntax<oops>");
        check("{'d':[\n  {'id':1,'t':[\n  {'id':2}\n]}", "2 syntax<{'id':1,'t':[>", "JSON Root=$.d");
        check("{'d':[\n  {'id':1,'t':[\n  {'id':2}\n]}\n]}", "1", "JSON Root=$.d");
        check("{'d':[\n  {'id':1},\n  {'id':2,'t':[\n]}", "1 syntax<{'id':2,'t':[>", "JSON Root=$.d");
        check("[\n  7],\n    'a':1\n  },\n  {'id':2}\n]\n", "2 shape<7> syntax<'a':1\n  }> syntax<]>");
        check("[\n  {'id':1},\n[\n  {'id':2}\n]", "1 2 syntax<>");
        assertEquals(
                "{s=`あ`} {s=`b`} !encoding",
                Trial.of(Base64.getDecoder().decode("eyJzIjoipKIifQp7InMiOiKkCnsicyI6ImIifQo="), "Character Set=EUC-JP")
                        .shown());
    }

    @Test
    void aValueThatDamageHidesMakesItsRowsBad() {
        for (String rest : List.of(",'x':oops,'z':7}", ",'z':12x}", ",'z':12")) {
            assertEquals(
                    List.of(),
                    Trial.of("{'d':[{'id':1}]" + rest, "JSON Root=$.d", "Columns=z = ^.z")
                            .records(),
                    rest);
        }
        assertEquals(
                "{id=1,z=null}",
                Trial.of("{'d':[{'id':1}],'x':1}", "JSON Root=$.d", "Columns=z = ^.z")
                        .shown());
        check(
                "{\n'id':'x,\n'k':[\n{\n'id':9\n}\n]\n}\n{\n'id':3\n}",
                "3 syntax<{\n'id':'x,\n'k':[\n{\n'id':9\n}\n]\n}>");
    }

    @Test
    void rowsThatWouldNotFitInMemoryAreRefused() {
        String wide = IntStream.range(0, 200)
                .mapToObj(i -> "{'k" + i + "':1},")
                .collect(Collectors.joining("", "{'id':1,'a':[", "{},".repeat(300_000) + "{}]}"));
        assertFails("Max Row Size", () -> Trial.of(wide));
        assertEquals("{id=1}", Trial.of(wide, "Columns=id").shown());
        assertFails(
                "^ paths",
                () -> Trial.of(
                        "{'d':[" + "{'id':1},".repeat(50_000) + "{}]}", "JSON Root=$.d", "JSON Paths=^.d[*].id"));
    }

    @Test
    void badBytesCountInSkippedFieldsToo() {
        check(
                Trial.json("{'id':1,'s':'\u00c0\u0080'}\n{'id':2}").getBytes(ISO_8859_1),
                Trial.json("2 encoding<{'id':1,'s':'\uFFFD\uFFFD'}>"));
    }

    @Test
    void limitsOfARow() {
        assertEquals(
                "{id=1}",
                Trial.of("{'id':1,'v':" + "[".repeat(255) + "]".repeat(255) + "}", IDS)
                        .shown());
        assertEquals(
                "!limit",
                Trial.of("{'id':1,'v':" + "[".repeat(256) + "]".repeat(256) + "}", IDS)
                        .shown());
        assertEquals(
                "!limit", Trial.of("{'id':1,'v':" + "1".repeat(1001) + "}", IDS).shown());
        assertFails("Max Row Size", () -> Trial.of("{'id':1,'s':'" + "x".repeat(2000) + "'}", "Max Row Size=1 KB"));
        assertEquals(
                500,
                Trial.of("{'v':[\n" + "{'id':1},\n".repeat(500), "Max Row Size=1 KB")
                        .records()
                        .size());
    }

    @Test
    void whatLenientSyntaxWouldReadSaysSo() {
        Stream.of("{'id':NaN}", "{'id':1,}", "// note", "{id:1}")
                .forEach(row -> assertTrue(Trial.of(row + "\n").reason().contains("Lenient Syntax"), row));
        assertFalse(Trial.of("{'id':oops}\n").reason().contains("Lenient Syntax"));
    }

    @Test
    void rejectsNameTheirPlace() {
        Reject reject = Trial.of("{'id':1,'s':'é'}\r\n\r\n  {'id':'x'}", IDS)
                .bad()
                .getFirst()
                .reject();
        assertEquals(
                List.of(2L, 3L, 23L, "id"),
                List.of(
                        reject.row(),
                        reject.line(),
                        reject.offset(),
                        reject.fault().column()));
    }
}
