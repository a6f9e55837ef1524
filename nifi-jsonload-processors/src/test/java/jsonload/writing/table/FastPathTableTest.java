package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.testing.AlikeRows;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A table gets the same columns and values with the fast path as with Jackson alone. */
class FastPathTableTest extends TableTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "SQLITE"})
    void rowsThatAreAlike(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        Random random = new Random(Long.getLong("seed", 1));
        for (int i = 0; i < 12; i++) {
            String input =
                    Stream.generate(new AlikeRows(random)::next).limit(40).collect(Collectors.joining("\n"));
            List<String> results = new ArrayList<>();
            for (String fuzzy : List.of("true", "false")) {
                String table = "t_" + i + "_" + fuzzy;
                TestRunner runner = runner(
                        "Table Name=" + table,
                        "Table Changes=extend",
                        "Duplicate Keys=last",
                        "Fuzzy Parse=" + fuzzy,
                        "Nested Values=" + (i % 2 == 0 ? "flatten" : "json"));
                results.add(load(runner, input, Map.of()).shown() + database.query("SELECT * FROM " + table));
            }
            assertTrue(results.getFirst().startsWith("success"), results.getFirst());
            assertEquals(results.getLast(), results.getFirst());
        }
    }
}
