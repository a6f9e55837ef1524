package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Makes the damage that real systems make. No untouched row may be lost, and no nested object may become a row. */
class DamageTest {
    private static final int ROWS = 8;
    private static final List<String> NOTES =
            List.of("plain", "a } b", "x],[y", "say \"hi\"", "back\\", "{\"id\":99}", "北京");
    private static final List<String> FOREIGN = List.of(
            "Warning: slow, again",
            "[WARN] retry 2 of 5",
            "[2026-03-09 10:00:00,123] \"a\" is full",
            "[Errno 2 no file",
            "[1] note",
            "   error: expected }",
            "it's 5\" long",
            "{main} started",
            "INFO got {\"id\":99}");

    enum Harm {
        FOREIGN_LINE,
        CUT_TAIL,
        CUT_AND_APPEND,
        TWO_WRITERS,
        LOST_HEAD,
        NUL_BLOCK,
        NUL_OVER_TAIL
    }

    /** In each, a row starts a line. A negative indent keeps it on that line. */
    enum Shape {
        LINES("", "\n", "\n", -1),
        CR_LINES("", "\r", "\r", -1),
        LINES_WITH_COMMAS("", ",\r\n", "\r\n", -1),
        BY_LINE("", "\n", "\n", -1, "Read JSON By Line=true"),
        ARRAY("[\n", ",\n", "\n]\n", -1),
        INDENTED_ARRAY("[\n  ", ",\n  ", "\n]\n", 2),
        INDENTED_OBJECTS("", "\n", "\n", 0),
        ENVELOPE("{\"data\":[\n", ",\n", "\n]}\n", -1, "JSON Root=$.data"),
        INDENTED_ENVELOPE("{\n  \"data\": [\n    ", ",\n    ", "\n  ]\n}\n", 4, "JSON Root=$.data"),
        FAN_OUT("{\"d\":[{\"data\":[\n  ", ",\n  ", "\n]},\n{\"data\":[]}]}\n", -1, "JSON Root=$.d[*].data"),
        ROW_IN_EACH_DOCUMENT("", "\n", "\n", -1, "JSON Root=$.row");

        final String open;
        final String between;
        final String close;
        final int indent;
        final String[] properties;

        Shape(String open, String between, String close, int indent, String... properties) {
            this.open = open;
            this.between = between;
            this.close = close;
            this.indent = indent;
            this.properties = properties;
        }

        String render(int id, Random random) {
            ObjectNode row = RandomJson.MAPPER
                    .createObjectNode()
                    .put("id", id)
                    .put("note", NOTES.get(random.nextInt(NOTES.size())));
            row.putObject("data").put("id", 100);
            row.putArray("items").add(row.get("data")).add(row.get("data"));
            String text = indent < 0
                    ? row.toString()
                    : row.toPrettyString()
                            .replace("[ {", "[\n  {")
                            .replace("}, {", "},\n  {")
                            .replace("\n", "\n" + " ".repeat(indent));
            return switch (this) {
                case ROW_IN_EACH_DOCUMENT -> "{\"row\":" + text + "}";
                default -> text;
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void damageCostsOnlyTheRowsThatItTouches(Shape shape) {
        Random random = new Random(shape.ordinal());
        for (int round = 0; round < 700; round++) {
            Harm harm = Harm.values()[round % Harm.values().length];
            List<String> rows = IntStream.range(0, ROWS)
                    .mapToObj(id -> shape.render(id, random))
                    .toList();
            int victim = 1 + random.nextInt(ROWS - 2);
            String input = harmed(shape, harm, rows, victim, random);
            Trial trial = Trial.of(
                    input.getBytes(UTF_8),
                    ArrayUtils.add(shape.properties, Trial.schema("{'name':'id','type':'long'}")));
            boolean untouched = harm == Harm.FOREIGN_LINE || harm == Harm.NUL_BLOCK;
            List<Long> expected = LongStream.range(0, ROWS)
                    .filter(id -> untouched || (id != victim && !(harm == Harm.TWO_WRITERS && id == victim + 1)))
                    .boxed()
                    .toList();
            List<Long> loaded = new ArrayList<>(trial.records().stream()
                    .map(record -> record.getAsLong("id"))
                    .toList());
            if (harm == Harm.TWO_WRITERS) {
                loaded.remove(Long.valueOf(victim + 1));
            }
            assertEquals(expected, loaded, () -> harm + "\n" + input + trial.bad());
            if (harm != Harm.TWO_WRITERS && harm != Harm.CUT_AND_APPEND) {
                assertEquals(
                        harm == Harm.NUL_BLOCK ? 0 : 1, trial.bad().size(), () -> harm + "\n" + input + trial.bad());
            }
            assertFalse(trial.counts().isTruncated(), () -> harm + "\n" + input + trial.bad());
        }
    }

    private static String harmed(Shape shape, Harm harm, List<String> rows, int victim, Random random) {
        String before = shape.open + String.join(shape.between, rows.subList(0, victim)) + shape.between;
        String row = rows.get(victim);
        String after = String.join(shape.between, rows.subList(victim + 1, ROWS)) + shape.close;
        String head = row.substring(0, 2 + random.nextInt(row.length() - 2));
        String lineBreak = shape.between.replace(",", "");
        int inNote = row.indexOf("ote\"");
        return before
                + switch (harm) {
                    case FOREIGN_LINE ->
                        lineBreak.replace(" ", "")
                                + FOREIGN.get(random.nextInt(FOREIGN.size()))
                                + lineBreak
                                + row
                                + shape.between
                                + after;
                    case CUT_TAIL -> head + lineBreak + after;
                    case CUT_AND_APPEND -> head + lineBreak.replace(" ", "") + shape.open + after;
                    case TWO_WRITERS ->
                        row.substring(0, inNote)
                                + rows.get(victim + 1)
                                + lineBreak
                                + row.substring(inNote)
                                + shape.between
                                + String.join(shape.between, rows.subList(victim + 2, ROWS))
                                + shape.close;
                    case LOST_HEAD ->
                        row.substring(row.indexOf(random.nextBoolean() ? "ote\"" : "tems\"")) + shape.between + after;
                    case NUL_BLOCK -> "\0".repeat(1 + random.nextInt(5000)) + row + shape.between + after;
                    case NUL_OVER_TAIL -> head + "\0".repeat(512) + after;
                };
    }
}
