package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.model.value.Slots;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.time.TimeRules;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.input.Padded;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

class RouterTest {
    private final RowParser parser = Syntax.LENIENT.newParser();
    private final Decoder text = new Decoders(
                    new TimeRules(List.of(), List.of(), List.of(), ZoneOffset.UTC, null), DuplicateKeys.REJECT, false)
            .of(ColumnType.TEXT);
    private final Router router = new Router(
            Route.ofObjects(key -> key.equalsIgnoreCase("a") ? text.routeTo(0) : Route.SKIP),
            1,
            new DecodeContext(true, RawValues.NONE));

    /** What the router has read of the key a, or "tokenized". */
    private String read(String row) {
        byte[] bytes = row.getBytes(UTF_8);
        Object[] slots = router.slotsOf(parser.open(bytes, 0, bytes.length));
        assertEquals(bytes.length, parser.end());
        if (slots == null) {
            router.learn(parser);
        }
        return slots == null ? "tokenized" : String.valueOf(Slots.unwrap(slots[0]));
    }

    private void learn(String... rows) {
        for (int i = 0; i < 5; i++) {
            List.of(rows).forEach(row -> read(Trial.json(row)));
        }
    }

    @Test
    void stepsOfDifferentRowsJoinUp() {
        learn("{'x':1,'a':'s','y':[1,2]}", "{'a':null,'y':[]}", "{'a':[1]}");
        assertEquals("é\n", read(Trial.json("{'x':25.5,'a':'é\\n','y':[]}")));
        assertEquals("null", read(Trial.json("{'a':null,'y':[1,2,3,4]}")));
        assertEquals("[{}]", read(Trial.json("{'a':[ {} ]}")));
        assertEquals("tokenized", read(Trial.json("{'z':1}")));
    }

    @Test
    void aStringIsDecodedAsItIsChecked() {
        String[][] parts = {
            {"abc", "abc"},
            {"é", "é"},
            {"数", "数"},
            {"😀", "😀"},
            {"\uFFFD", "\uFFFD"},
            {"\\n", "\n"},
            {"\\\"", "\""},
            {"\\\\", "\\"},
            {"\\u0000", "\0"},
            {"\\u00E9", "é"},
            {"\\u6570", "数"},
            {"\\ud83d\\ude00", "😀"}
        };
        Random random = new Random(1);
        learn("{'a':'s'}");
        for (int i = 0; i < 20_000; i++) {
            // The long ones end on both sides of the end of the router's buffer.
            StringBuilder written = new StringBuilder("x".repeat(i % 10 == 0 ? random.nextInt(4070, 4120) : i % 9));
            StringBuilder meant = new StringBuilder(written);
            for (int count = random.nextInt(5); count > 0; count--) {
                String[] part = parts[random.nextInt(parts.length)];
                written.append(part[0]);
                meant.append(part[1]);
            }
            assertEquals(meant.toString(), read("{\"a\":\"" + written + "\"}"));
        }
    }

    @Test
    void aStringThatIsNotValidIsNotRouted() {
        for (String before : List.of("", "\\n", "\\u00e9", "\u00c3\u00a9")) {
            // Each character stands for a byte.
            for (String bad : List.of(
                    "\u00c3",
                    "\u00a9",
                    "\u00c3\\n\u00a9",
                    "\u00c0\u0080",
                    "\u00ed\u00a0\u0080",
                    "\u00f4\u0090\u0080\u0080",
                    "\\x",
                    "\\u00g0",
                    "\\ud83d",
                    "\\ude00\\ud83d",
                    "\t",
                    "\\")) {
                byte[] row = ("{\"a\":\"" + before + bad + "\"}").getBytes(ISO_8859_1);
                learn("{'a':'s'}");
                assertEquals(-1, router.read(Padded.copyOf(row, row.length), 0, row.length), before + bad);
                assertEquals("s", read("{\"a\":\"s\"}"));
            }
        }
    }

    @Test
    void noWayThroughTheStepsHasAKeyTwice() {
        learn("{'x':1,'y':2}", "{'y':1,'z':2}", "{'z':1,'x':2}", "{'a':1,'A':2}");
        assertEquals("null", read(Trial.json("{'x':1,'y':2,'z':3}")));
        assertEquals("tokenized", read(Trial.json("{'x':1,'y':2,'z':3,'x':4}")));
        assertEquals("tokenized", read(Trial.json("{'a':1,'A':2}")));
    }

    @Test
    void pythonsRowsAreRouted() {
        for (int i = 0; i < 5; i++) {
            read("{'b': None, 'a': 'x', 'c': True}");
        }
        assertEquals("\"é\"", read("{'b': None, 'a': '\"é\"', 'c': True}"));
        assertEquals("tokenized", read("{'b': None, 'a': 'it\\'s', 'c': True}"));
    }

    @Test
    void aRoutedRowStillHasItsTokens() {
        learn("{'a':1,'b':{'c':true}}");
        assertEquals("2", read(Trial.json("{'a':2,'b':{'c':false}}")));
        assertEquals(List.of("a", "b"), UnknownMember.keysOf(parser.rewind()));
    }

    @Test
    void aContainerThatIsReadWholeCountsTowardsTheDepth() {
        learn("{'a':[1]}");
        assertThrows(
                MalformedJson.class,
                () -> read("{\"a\":" + "[".repeat(Syntax.MAX_DEPTH) + "]".repeat(Syntax.MAX_DEPTH) + "}"));
    }
}
