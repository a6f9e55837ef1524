package jsonload.planning.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import jsonload.fuzz.RowsTarget;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

/** Random files of mixed kinds and bad rows, under inference. */
class VerdictTest {
    private static final List<String> VALUES = List.of(
            "0",
            "7",
            "-3",
            "0.75",
            "1.0",
            "1e3",
            "12345678901234567890",
            "0.30000000000000001",
            "1e400",
            "'00742'",
            "''",
            "'x'",
            "'7'",
            "' 1.5 '",
            "'[1]'",
            "'09/03/2026'",
            "'\\ud800'",
            "true",
            "null",
            "[]",
            "[1,'x',null]",
            "[0.5,2]",
            "[{'k':1},{'k':'007'}]",
            "{}",
            "{'k':1}",
            "{'k':0.1,'j':[]}",
            "{'k':1,'k':'01'}",
            "[{'k':{'z':1,'z':2}}]",
            "oops");
    private static final List<String> CONDITIONS = List.of(
            "", "a > 0", "a > b", "a IS NULL OR a <> 'x'", "a = b OR b IN (7, 'x')", "b + 1 > 1", "length(a) > 1");
    private static final List<String> OPTIONS = List.of(
            "Columns=",
            "Duplicate Keys=last",
            "Duplicate Keys=first",
            "Strict Mode=false",
            "Num As String=true",
            "Columns=id, a, b",
            "JSON Paths=[\"$.id\", \"$.a\", \"$.b\"]",
            "Column Types=id INT");

    private final Random random = new Random(Long.getLong("seed", 1));

    private String value() {
        return VALUES.get(random.nextInt(random.nextBoolean() ? 9 : VALUES.size()));
    }

    private static String verdict(Trial trial, int id, int row) {
        boolean loaded = trial.records().stream()
                .anyMatch(record -> record.getValue("id").toString().equals("" + id));
        return trial.bad().stream()
                .filter(bad -> bad.reject().row() == row)
                .map(bad -> bad.reject().fault().toString())
                .findFirst()
                .orElse(loaded ? "loaded" : "filtered");
    }

    @Test
    void aRowHasTheSameVerdictAloneAndKeepsItsValues() throws IOException {
        Set<String> verdicts = new HashSet<>();
        for (int trial = 0; trial < 3000; trial++) {
            List<String> rows = IntStream.range(0, 2 + random.nextInt(4))
                    .mapToObj(id -> Trial.json("{'id':%s,'a':%s,'b':%s}\n".formatted(id, value(), value())))
                    .toList();
            String option = OPTIONS.get(random.nextInt(OPTIONS.size()));
            String[] properties = {option, "Where=" + CONDITIONS.get(random.nextInt(CONDITIONS.size()))};
            Trial together = Trial.of(String.join("", rows), properties);
            List<JsonNode> loaded = new ArrayList<>();
            for (int id = 0; id < rows.size(); id++) {
                String verdict = verdict(together, id, id + 1);
                assertEquals(
                        verdict(Trial.of(rows.get(id), properties), id, 1),
                        verdict,
                        rows + List.of(properties).toString());
                verdicts.add(verdict.split(",")[0]);
                if (verdict.equals("loaded")) {
                    loaded.add(RandomJson.MAPPER.readTree(
                            option.endsWith("first")
                                    ? rows.get(id).replaceAll(",\"k\":\"01\"|,\"z\":2", "")
                                    : rows.get(id)));
                }
            }
            RowsTarget.assertSameRows(loaded, together);
        }
        assertEquals(6, verdicts.size(), verdicts.toString());
    }
}
