package jsonload.reading.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Reject;
import jsonload.planning.option.InputFormat;
import jsonload.reading.rows.Layout;
import jsonload.testing.Trial;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest {
    private static final String ARRAYS = "Row Layout=arrays";

    private static void check(String expected, String input, String... properties) {
        Trial trial = Trial.of(input, properties);
        assertEquals(expected, trial.shown(), trial.bad().toString());
    }

    @Test
    void keyedObjects() {
        check(
                "{_key=`a`,n=1} {_key=`b`,n=2} {_key=`b`,n=3} {_key=`e`,n=null} !shape !syntax",
                "{'a':{'n':1},'b':[{'n':2},{'n':3}],'c':7,'d':{'n':x},'e':{}}",
                "JSON Root=$.*");
        check(
                "{_key=`y`,n=1,day=`mo`}",
                "{'x':{'day':'mo','by':{'y':{'n':1}}}}",
                "JSON Root=$.*.by.*",
                "Columns=day = ^.*.day");
        check(
                "{_key=`a`,n=1} {_key=`c`,n=3} !syntax",
                "{\n  'a': {'n':1},\n  'b': {'n':\n  'c': {'n':3}\n}",
                "JSON Root=$.*");
    }

    @Test
    void arrays() {
        check("{c0=`a`,c1=1} {c0=`b`,c1=null} !shape", "['a',1]\n[]\n['b']\n{'a':1}", ARRAYS);
        check("{x=1,y=2} !shape", "[[1,2],[1,2,3]]", ARRAYS, "Columns=x, y");
        check("{c1=2}", "[[1,2]]", ARRAYS, "JSON Paths=$[1]");
        check("{x=1} {x=2}", "['x']\n[1]\n['x']\n[2]", ARRAYS, "Header=first-row");
        check(
                "{x=1,y=null} {x=null,y=2} !missing",
                "{'d':[[1]],'f':[{'name':'x'}]}{'f':['y'],'d':[[2]]}{'d':[[3]]}",
                ARRAYS,
                "JSON Root=$.d",
                "Header=^.f");
        check("{0=5,1=6} {0=0,1=1}", "[0,1]\n[5,6]\n[0,1]", ARRAYS, "Header=first-row");
        check(
                "{a=1,b=2} {a=4,b=3} {a=6,b=5}",
                "[['a','b'],[1,2]] [['b','a'],[3,4]] [[5,6]]",
                ARRAYS,
                "Header=first-row");
        check("{a=1,b=2} {a=3,b=4}", "['a','b']\n[1,2]\n[ 'b', 'a' ]\n[4,3]", ARRAYS, "Header=first-row");
        check(
                "{c=`x`,1=2,2=3} {c=`y`,1=4,2=5}",
                "['c',1,2]\n['x',2,3]\n[2,'c',1]\n[5,'y',4]",
                ARRAYS,
                "Header=first-row");
        check(
                "{a=1,b=2} {a=3,b=4}",
                "[{'name':'a'},{'name':'b'}]\n[1,2]\n[{'name':'b'},{'name':'a'}]\n[4,3]",
                ARRAYS,
                "Header=first-row");
        check("{a=`b`,b=`x`}", "['a','b']\n['b','x']", ARRAYS, "Header=first-row");
        check("{a=1,c=null} {a=3,c=2}", "[['a'],[1]] [['c','a'],[2,3]]", ARRAYS, "Header=first-row");
        assertFails("Header", () -> Trial.of("[['a','b'],[1,2]] [['x','b'],[3,4]]", ARRAYS, "Header=first-row"));
        assertFails(
                "Header", () -> Trial.of("['x',\n[1]\n[2]\n", ARRAYS, "Header=first-row", "Read JSON By Line=true"));
    }

    @Test
    void columnsValuesAndPrefixes() {
        check(
                "{t=1,v=5} {t=2,v=6} !shape !shape",
                "{'t':[1,2],'v':[5,6]}{'t':[1],'v':[]}{'t':1}{}",
                "Row Layout=columns");
        check("{_key=`0`,t=1,v=null} {_key=`1`,t=2,v=6}", "{'t':{'0':1,'1':2},'v':{'1':6}}", "Row Layout=columns");
        check(
                "{value=`red`} {value=`1`} {value=null} {value=`[2]`} !syntax",
                "['red',1,oops,null,[2]]",
                "Row Layout=values");
        check(
                "{_prefix=`data:`,n=1} {_prefix=``,n=2} !syntax !syntax",
                "data: {'n':1}\r\n\ndata: [DONE]\n{'n':2}\nx {'n':\n",
                "Line Prefix=true");
        check("{value=10} !truncated", "[10,2", "Row Layout=values");
        check("{a=true,b=null,c=`[false]`}", "{a:True,b:None,c:[False]}", "Lenient Syntax=true", "Nested Values=json");
    }

    /** Each input has one bad value, which is then fixed in its replay text. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'k':{'n':1},'l':[{'n':'bad'}]} | JSON Root=$.* | {_key=`l`,n=2}
            ['s','n'] ['a',1] ['b','bad'] | Row Layout=arrays;Header=first-row | {s=`b`,n=2}
            {'d':[[1],['bad']],'h':['n']} | Row Layout=arrays;Header=^.h;JSON Root=$.d | {n=2}
            {'s':['a','b'],'n':[1,'bad']} | Row Layout=columns | {s=`b`,n=2}
                        [{'p':3},[{'n':'bad'}],0,{'q':4}] | JSON Root=$[1];Columns=p = ^[0].p, q = ^[3].q | {n=2,p=3,q=4}
INFO {'n':'bad'} | Line Prefix=true | {_prefix=`INFO`,n=2}
            INFO {'d':[{'n':'bad'}]} | Line Prefix=true;JSON Root=$.d | {_prefix=`INFO`,n=2}
            [0,{'d':[{'g':[{'n':'bad'}],'x':5}],'y':6}] | JSON Root=$[1].d[*].g;Columns=x = ^[1].d[*].x, y = ^[1].y | {n=2,x=5,y=6}
            """)
    void aReplayedRowLoadsWithTheSameProperties(String input, String settings, String expected) {
        String[] properties = (settings + ";Column Types=n INT").split(";", -1);
        assertEquals(
                expected,
                Trial.of(Trial.of(input, properties).bad().getFirst().replay().replace("\"bad\"", "2"), properties)
                        .shown());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            { | 'k%s': {'id':%<s,'o':{'id':99},'s':'}'} | , | } | JSON Root=$.*
            [ | [%s,[99],']'] | , | ] | Row Layout=arrays;Columns=id, o, s
            ~~ | [%s,[99],']'] | ~~ | ~~ | Row Layout=arrays;Columns=id, o, s
            ~~ | {'id':[%s],'o':[{'id':[99]}]} | ~~ | ~~ | Row Layout=columns
            [ | {'n':%s,'o':{'n':99}} | , | ] | Row Layout=values;Columns=id = $.value.n
            ~~ | [I] {'id':%s,'o':{'id':99}} | ~~ | ~~ | Line Prefix=true
            """)
    void aCutRowOrAForeignLineCostsOneRow(String open, String pattern, String comma, String close, String settings) {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int victim = 1 + random.nextInt(3);
            StringJoiner input = new StringJoiner("\n", open + "\n", "\n" + close + "\n");
            for (int id = 0; id < 5; id++) {
                String row = pattern.formatted(id);
                input.add("  "
                        + (id != victim
                                ? row + (id < 4 ? comma : "")
                                : round % 4 == 0
                                        ? "[WARN] it is 5' long"
                                        : row.substring(0, 2 + random.nextInt(row.length() - 2))));
            }
            Trial trial = Trial.of(input.toString(), settings.split(";", -1));
            assertEquals(
                    LongStream.range(0, 5).filter(id -> id != victim).boxed().toList(),
                    trial.records().stream()
                            .map(record -> record.getAsLong("id"))
                            .toList(),
                    input + "" + trial.bad());
            assertEquals(1, trial.bad().size(), input + "" + trial.bad());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [['a',1],['b',2]] | Row Layout = arrays
            [['s','n'],['b',2]] | Row Layout = arrays, with Header = first-row
            ['a',1] ['b',2] | Row Layout = arrays
            ['a','b'] | Row Layout = values
            {'t':[1,2],'v':[3,4]} | Row Layout = columns
            {'t':{'0':1,'1':2},'v':{'0':3,'1':4}} | Row Layout = columns
            {'0':{'t':1},'1':{'t':2}} | JSON Root = $.*
            {'n':2,'r':{'items':[{'a':1},{'a':2}]}} | JSON Root = $.r.items
            {'columns':['s','n'],'index':[0,1],'data':[['a',1],['b',2]]} | JSON Root = $.data and Row Layout = arrays, with Header = ^.columns
            2026-03-09 INFO {'a':1} | Line Prefix = true
            [pod] {'a':1} | Line Prefix = true
            {'id':1,'tags':['a']} |
            a,b |
            """)
    void theHintNamesTheSetting(String input, String settings) {
        assertEquals(
                settings == null ? "" : ". For a table of this input, try " + settings,
                LayoutHint.sentenceFor(LayoutHint.of(
                        Trial.json(input).getBytes(UTF_8),
                        InputFormat.of(Map.of()).layout())));
    }

    private static byte[] archive(String format) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (org.apache.commons.compress.archivers.ArchiveOutputStream<ArchiveEntry> out =
                new org.apache.commons.compress.archivers.ArchiveStreamFactory()
                        .createArchiveOutputStream(format, bytes)) {
            for (String file : List.of(
                    "a.json={'n':1}\n{'n':", "d/=", "__MACOSX/x=junk", "d/._b=junk", "d/b.json=\n[{'n':2},oops]")) {
                byte[] content =
                        Trial.json(StringUtils.substringAfter(file, "=")).getBytes(UTF_8);
                TarArchiveEntry tar = new TarArchiveEntry(StringUtils.substringBefore(file, "="));
                tar.setSize(content.length);
                out.putArchiveEntry(format.equals("zip") ? new ZipArchiveEntry(tar.getName()) : tar);
                out.write(content);
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"zip,", "tar,", "tar,gz", "tar,snappy-framed"})
    void archivesAreReadFileByFileAndFailWhenCutOff(String format, String codec) throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = codec == null
                ? packed
                : new org.apache.commons.compress.compressors.CompressorStreamFactory()
                        .createCompressorOutputStream(codec, packed)) {
            out.write(archive(format));
        }
        Trial trial = Trial.of(packed.toByteArray());
        assertEquals("{n=1} {n=2} !truncated !syntax", trial.shown());
        assertEquals(
                2,
                Trial.of(packed.toByteArray(), "Columns=file = source_member()").records().stream()
                        .map(record -> record.getAsString("file"))
                        .distinct()
                        .count());
        assertFails("more data follows", () -> Trial.of(ArrayUtils.addAll(archive(format), archive(format))));
        Reject last = trial.bad().getLast().reject();
        assertEquals(List.of(4L, 2L, "d/b.json"), List.of(last.row(), last.line(), last.member()));
        for (int length = format.equals("tar") && codec == null ? 512 : 10; length < packed.size(); length++) {
            try {
                assertEquals(
                        codec != null && length == 10 ? "" : trial.shown(),
                        Trial.of(Arrays.copyOf(packed.toByteArray(), length)).shown(),
                        "cut at " + length);
            } catch (LoadFailure e) {
                assertTrue(e.getMessage().contains("cannot be"), e.getMessage());
            }
        }
    }

    @Test
    void wherePathsReadValuesTheDollarIsTheValue() {
        check(
                "{value=`a`,_key=`k`}",
                "{'k':['a']}",
                "Row Layout=values",
                "JSON Root=$.*",
                "JSON Paths=[\"$\",\"$._key\"]");
        check(
                "{n=1,value=1}",
                "[{'n':1}]",
                "Row Layout=values",
                "JSON Paths=[\"$.n\",\"$.value.n\"]",
                "Columns=n, value");
        check("{value=`s`} {value=null} {value=`true`} !syntax", "'s' null true\n'a' note", "Row Layout=values");
    }

    @Test
    void aCutRowThatHasTheRootsKeyIsNoEnvelope() {
        check(
                "{n=1} {n=3} {n=4} !syntax",
                "{'d':[{'n':1},\n{'n':2,'d':[{'n':9}],\n{'n':3},\n{'n':4}]}",
                "JSON Root=$.d");
        check("{n=1} !truncated", "{'n':0,'d':[{'n':1},\n{'n':2,'d':[{'n':8},{'n':9},{'n", "JSON Root=$.d");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"JSON Paths|^.x.*.*", "Where|^.x.*.a = 1", "Columns|v = ^.x.*.a", "Header|^.x.*.a"})
    void aWildcardThatTheRootLacksIsTheFaultOfThePathsProperty(String property, String text) {
        String layout = property.equals("Header") ? ARRAYS : "Row Layout=objects";
        BadSetting fault = assertThrows(
                BadSetting.class, () -> Trial.of("{'d':[]}", "JSON Root=$.d", layout, property + "=" + text));
        assertEquals(property, fault.property());
        assertTrue(fault.reason().contains("wildcard for keys"), fault.reason());
    }

    @Test
    void theWholeValueIsAnOperand() {
        check(
                "{value=`red`,v=`RED`}",
                "['red','green']",
                "Row Layout=values",
                "Columns=v = upper($)",
                "Where=$ = 'red'");
    }

    @Test
    void envelopesThatAreEachCutAfterARowGiveAllTheirRows() {
        check("{n=1} {n=2} {n=3} !syntax !syntax", "{'d':[{'n':1},\n{'d':[{'n':2},\n{'d':[{'n':3}]}", "JSON Root=$.d");
    }

    @Test
    void aDocumentOfColumnsByIndexHasTheSameLimitAsOneOfArrays() {
        String cells = IntStream.range(0, 1_500_000)
                .mapToObj(i -> "\"" + i + "\":" + i % 10)
                .collect(Collectors.joining(",", "{", "}"));
        Trial trial = Trial.of(
                ("{\"a\":" + cells + ",\"b\":{\"7\":1,\"new\":2}}").getBytes(UTF_8),
                "Row Layout=columns",
                "Where=b IS NOT NULL");
        assertEquals("{_key=`7`,a=7,b=1} {_key=`new`,a=null,b=2}", trial.shown());
        check("!shape", "{'a':{'0':1,'1':2,'0':3}}", "Row Layout=columns");
    }

    /** As Python's zipfile writes to a pipe: the checksum and the sizes come after each file. */
    private static byte[] streamedZip(boolean wide, String... files) {
        ByteBuffer zip = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        for (String file : files) {
            byte[] content = Trial.json(file).getBytes(UTF_8);
            CRC32 checksum = new CRC32();
            checksum.update(content);
            zip.putInt(0x04034B50)
                    .putShort((short) 20)
                    .putShort((short) 8)
                    .put(new byte[18])
                    .putInt(1)
                    .put((byte) 'f')
                    .put(content);
            zip.putInt(0x08074B50).putInt((int) checksum.getValue());
            for (int size = 0; size < 2; size++) {
                zip.putInt(content.length).put(new byte[wide ? 4 : 0]);
            }
        }
        for (int i = 0; i < files.length; i++) {
            zip.putInt(0x02014B50).put(new byte[24]).putInt(1).put(new byte[14]).put((byte) 'f');
        }
        zip.putInt(0x06054B50).put(new byte[18]);
        return Arrays.copyOf(zip.array(), zip.position());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aZipThatWasStreamedWithoutCompressionIsRead(boolean wide) {
        for (int padding = 32_700; padding < 32_800; padding++) {
            byte[] zip = streamedZip(wide, "{'n':1}" + " ".repeat(padding), "", "{'n':2}");
            assertEquals("{n=1} {n=2}", Trial.of(zip).shown());
            assertFails("cut off", () -> Trial.of(Arrays.copyOf(zip, 32_000)));
            assertFails("more data follows", () -> Trial.of(ArrayUtils.addAll(zip, zip)));
            zip[100] = '\n';
            assertFails("checksum", () -> Trial.of(zip));
        }
    }

    @Test
    void aHintIsMadeOfATextThatIsCutAnywhere() {
        Layout layout = InputFormat.of(Map.of()).layout();
        String text = Trial.json("{'name':'some customer name','data':["
                + "{'id':123456,'price':45.25,'ok':true,'n':'é'},".repeat(5) + "{}]}");
        byte[] bytes = text.getBytes(UTF_8);
        for (int length = 0; length <= bytes.length; length++) {
            String hint = LayoutHint.sentenceFor(LayoutHint.of(Arrays.copyOf(bytes, length), layout));
            assertTrue(length < 100 || hint.contains("JSON Root = $.data"), length + hint);
        }
    }

    @Test
    void aRowKnowsWhereItCameFrom() {
        check(
                "{id=1,line=1,row=1} {id=3,line=4,row=3} !syntax",
                "{'id':1}\n{'id':}\n\n{'id':3}",
                "Columns=line = source_line(), row = source_row()");
    }
}
