package jsonload.writing.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Input;
import jsonload.planning.load.Reject;
import jsonload.planning.option.InputFormat;
import jsonload.reading.rows.Layout;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

class SplitterTest {
    private static final String SCHEMA =
            Trial.schema("{'name':'id','type':'long'},{'name':'a','type':['null','string']}");

    private static List<Piece> cut(byte[] bytes, Map<String, String> texts) {
        try (Input input = new Input(new ByteArrayInputStream(bytes), bytes.length, InputFormat.of(texts))) {
            return Splitter.cut(input, texts);
        }
    }

    private static List<String> outline(List<Trial> trials) {
        return Stream.concat(
                        trials.stream()
                                .flatMap(trial -> trial.records().stream())
                                .map(Trial::show),
                        trials.stream().flatMap(trial -> trial.bad().stream()).map(Object::toString))
                .toList();
    }

    @Test
    void piecesLoadLikeTheWholeAtAnySizeInAnyLayoutWithDamage() {
        Random random = new Random(Long.getLong("seed", 1));
        int compared = 0;
        for (int i = 0; i < 6000; i++) {
            RandomJson.Arrangement layout = RandomJson.ARRANGEMENTS.get(i % RandomJson.ARRANGEMENTS.size());
            byte[] input = layout.join(IntStream.range(0, 1 + random.nextInt(6))
                    .mapToObj(id -> layout.render(RandomJson.object(random, 2).put("id", id)))
                    .map(row -> random.nextInt(5) == 0 ? RandomJson.harm(row, random) : row)
                    .toList());
            Map<String, String> texts = Trial.texts(
                    SCHEMA,
                    layout.property(),
                    random.nextBoolean()
                            ? "Rows Per Split=" + (1 + random.nextInt(3))
                            : "Split Size=" + (1 + random.nextInt(200)) + " B");
            List<Piece> pieces;
            try {
                pieces = cut(input, texts);
            } catch (LoadFailure e) {
                assertFalse(Trial.of(input, SCHEMA, layout.property()).bad().isEmpty());
                continue;
            }
            Layout cutAs = InputFormat.of(texts).layout();
            List<Trial> parts = new ArrayList<>();
            List<Trial> leaves = new ArrayList<>();
            for (Piece piece : pieces) {
                byte[] part = Arrays.copyOfRange(input, (int) piece.from(), (int) piece.to());
                parts.add(Trial.of(new ByteArrayInputStream(part), part.length, piece.attributes(cutAs), texts));
                leaves.add(Trial.ofLeaves(part, piece.attributes(cutAs), layout.property()));
            }
            Trial whole = Trial.of(input, SCHEMA, layout.property());
            assertEquals(outline(List.of(whole)), outline(parts), new String(input, UTF_8));
            if (whole.bad().isEmpty()) {
                assertEquals(outline(List.of(Trial.ofLeaves(input, Map.of(), layout.property()))), outline(leaves));
            }
            compared++;
        }
        assertTrue(compared > 4500, compared + " inputs could be cut");
    }

    @Test
    void piecesKeepToTheirSize() {
        byte[] input = Trial.json("{'id':1}\n".repeat(10)).getBytes(UTF_8);
        assertEquals(
                List.of(3L, 3L, 3L, 1L),
                cut(input, Trial.texts("Split Size=26 B")).stream()
                        .map(Piece::rows)
                        .toList());
    }

    @Test
    void damageOutsideTheRowsFails() {
        assertFails(
                "around the rows",
                () -> cut(Trial.json("{'data':[{'id':1}],'n':oops}").getBytes(UTF_8), Trial.texts("JSON Root=$.data")));
    }

    @Test
    void aQuoteAfterARowDoesNotReachPastTheDelimiter() {
        byte[] input =
                Trial.json("{'id':0}|{'id':1}'|{id':2,'s':'a|b'}|{'id':3}").getBytes(UTF_8);
        Map<String, String> texts = Trial.texts(SCHEMA, "Line Delimiter=|", "Rows Per Split=2");
        List<Trial> parts = cut(input, texts).stream()
                .map(piece -> Trial.of(
                        new ByteArrayInputStream(input, (int) piece.from(), (int) (piece.to() - piece.from())),
                        piece.to() - piece.from(),
                        piece.attributes(InputFormat.of(texts).layout()),
                        texts))
                .toList();
        assertEquals(outline(List.of(Trial.of(input, SCHEMA, "Line Delimiter=|"))), outline(parts));
    }

    @Test
    void aDamagedDocumentIsPassedOn() {
        assertEquals(
                3,
                cut(Trial.json("{'d':{}}\n{'x':oops,'d':{}}\n{'d':{}}").getBytes(UTF_8), Trial.texts("JSON Root=$.d"))
                        .getFirst()
                        .rows());
    }

    @Test
    void aPieceThatTheFirstReleaseQueuedStillLoads() {
        byte[] piece = Trial.json("{'id':2},\n  {'id':x}").getBytes(UTF_8);
        Map<String, String> attributes = new HashMap<>();
        Map.of(
                        "row",
                        "2",
                        "line",
                        "3",
                        "offset",
                        "24",
                        "rows",
                        "2",
                        "length",
                        "20",
                        "indent",
                        "2",
                        "continues",
                        "true",
                        "root",
                        "$.data",
                        "within",
                        "INPUT:0:1:0 OBJECT:0:1:0 ROWS:1:1:0")
                .forEach((name, value) -> attributes.put("jsonload.split." + name, value));
        Trial trial = Trial.of(new ByteArrayInputStream(piece), piece.length, attributes, Trial.texts());
        assertEquals("{id=2} !syntax", trial.shown());
        Reject reject = trial.bad().getFirst().reject();
        assertEquals(List.of(3L, 4L, 36L), List.of(reject.row(), reject.line(), reject.offset()));
    }
}
