package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.planning.option.InputFormat;
import jsonload.reading.input.Window;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** The guesses alone, without a scanner or a parser. */
class RecoveryTest {
    private static Recovery recoveryOf(String input) {
        Lookahead text = new Lookahead(
                new Window(Trial.json(input).getBytes(UTF_8)),
                InputFormat.of(Map.of()).layout(),
                Origin.START);
        text.lookFrom(0);
        return new Recovery(text);
    }

    private static Frame sequence(boolean inArray) {
        Frame input = new Frame(Frame.Kind.INPUT, null, 0);
        Frame sequence = inArray ? new Frame(Frame.Kind.ROWS, input, 0) : input;
        sequence.beginElement(-1, 0);
        sequence.beginElement(-1, 0);
        return sequence;
    }

    /** A bar marks the end. */
    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "{'a':oops,'s':'}'}|{'a':1}",
                "{'a':[|\n{'a':1}\n{'a':2}",
                "{'a':oops,'t':[\n{'a':1},\n{'a':2}\n]}|\n{'a':3}",
                "{\n  'a': 1,\n[WARN] it's 5' long\n  't': [\n    {'a': 2}\n  ]\n}|\n{}",
                "{'a':'b|\0\0\0\0{'a':1}",
                "Error: x\n    at y|\n  {'a':1}",
                "{'a':1},{'a':2}],'e':1}|\n{}"
            })
    void findsTheEndOfABadRow(String marked) {
        assertEquals(
                marked.indexOf('|'),
                recoveryOf(marked.replace("|", ""))
                        .endOfRow(0, 0, sequence(false))
                        .end());
    }

    @Test
    void tellsALogLineFromAnArray() {
        Stream.of("[WARN] x", "[1] note", "[Errno 2", "[INFO] {'a':1}", "[12:00] x", "{main} x")
                .forEach(line -> assertTrue(recoveryOf(line).isForeignLine(0), line));
        Stream.of("[1,2]", "[oops,{'a':1}]", "[null,\n{}]", "[1] [2]", "[]", "['a'", "{a:1}")
                .forEach(line -> assertFalse(recoveryOf(line).isForeignLine(0), line));
    }

    @Test
    void seesTheTailOfARow() {
        for (boolean inArray : List.of(true, false)) {
            Stream.of("{},'z':3}", "{}}", "{} x','q':5}", "{},{}],'e':1}")
                    .forEach(line -> assertTrue(recoveryOf(line).closedTooEarly(0, 2, sequence(inArray)), line));
            Stream.of("{},{}", "{} tail", "{},'a}b',{}", "{},{'s':'a},{'t':'}'}")
                    .forEach(line -> assertFalse(recoveryOf(line).closedTooEarly(0, 2, sequence(inArray)), line));
        }
    }
}
