package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random FlowFiles in batches end as the same ones do alone: in their routes, attributes and rejects, and in every table. */
class BatchModelTest extends TableTest {

    private static final List<String> OPERATIONS =
            List.of("insert", "insert", "insert-new", "upsert", "upsert", "delete");

    private static final String TABLES = """
            CREATE TABLE t (id INT PRIMARY KEY, v INT, code INT UNIQUE, n INT CHECK (n >= 0)); \
            CREATE TABLE c (id INT PRIMARY KEY, v INT, n INT, code INT, FOREIGN KEY (code) REFERENCES t (id) ON DELETE CASCADE); \
            CREATE TABLE tree (id INT PRIMARY KEY, v INT, n INT, code INT, FOREIGN KEY (code) REFERENCES tree (id)); \
            CREATE TABLE free (id INT PRIMARY KEY, v INT, n INT, code INT)""";

    private Random random;

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String row(int rarity, int ids, boolean drifts) {
        if (random.nextInt(3 * rarity) == 0) {
            return oneOf(List.of("oops", "{'id':'x'}", "{'id':1,"));
        }
        String more = !drifts
                ? ""
                : ",'items':[" + String.join(",", Collections.nCopies(random.nextInt(3), "{'q':1}")) + "]"
                        + (random.nextInt(30) == 0
                                ? ",'k" + random.nextInt(3) + "':" + oneOf(List.of("1", "1.5", "'x'"))
                                : "");
        return "{'id':%s,'v':%s,'n':%s,'code':%s%s}"
                .formatted(
                        random.nextInt(ids),
                        random.nextInt(9),
                        random.nextInt(rarity) == 0 ? -1 : random.nextInt(9),
                        random.nextBoolean() ? null : random.nextInt(ids),
                        more);
    }

    private List<Message> messages() {
        int rarity = oneOf(List.of(4, 20, 1000));
        int ids = oneOf(List.of(8, 60, 5000));
        List<String> tables = random.nextBoolean()
                ? List.of("t", "t", "c", "tree", "free", "made", "made")
                : List.of(oneOf(List.of("t", "free", "made")));
        List<String> operations = random.nextBoolean() ? OPERATIONS : List.of(oneOf(OPERATIONS));
        String limit = oneOf(List.of("", "", "0", "1"));
        List<Message> messages = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            String table = oneOf(tables);
            String operation = random.nextInt(80) == 0 && !table.equals("t") ? "replace" : oneOf(operations);
            boolean isVersioned = List.of("upsert", "delete").contains(operation) && ids != 60;
            messages.add(
                    i > 0 && random.nextInt(15) == 0
                            ? oneOf(messages)
                            : new Message(
                                    rows(
                                            oneOf(List.of(0, 1, 1, 1, 2, 5)),
                                            unused -> row(rarity, ids, table.equals("made"))),
                                    "to",
                                    table,
                                    "op",
                                    operation,
                                    "version",
                                    isVersioned ? "v" : "",
                                    "limit",
                                    limit,
                                    "l",
                                    "m" + random.nextInt(1500)));
        }
        return messages;
    }

    static Stream<Arguments> cases() {
        int more = Integer.getInteger("model.cases", 1);
        return Map.of("POSTGRES", 5, "MARIADB", 2, "SQLITE", 4).entrySet().stream()
                .flatMap(kind -> IntStream.range(0, more * kind.getValue())
                        .mapToObj(number -> Arguments.of(kind.getKey(), number)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void batchesEndAsSingleFlowFilesDo(ScratchDatabase.Kind kind, int number) throws Exception {
        random = new Random(new Random(Long.getLong("seed", 1) * 1000 + 100 * kind.ordinal() + number).nextLong());
        List<Message> messages = messages();
        boolean isLabelled = random.nextBoolean();
        assertIterableEquals(
                resultsOf(kind, messages, isLabelled, 1),
                resultsOf(kind, messages, isLabelled, oneOf(List.of(20, 1000))));
    }

    private List<String> resultsOf(ScratchDatabase.Kind kind, List<Message> messages, boolean isLabelled, int batch)
            throws Exception {
        everyConnectionIsGivenBack();
        open(kind, TABLES);
        TestRunner runner = runner(
                "Table Name=${to}",
                "Operation=${op}",
                "Version Column=${version}",
                "Max Bad Rows=${limit}",
                "Table Changes=extend",
                "Key Columns=id",
                "Nested Values=tables",
                "Max FlowFiles Per Transaction=" + batch);
        if (isLabelled) {
            runner.setProperty("Label", "${l}");
        }
        List<String> results = new ArrayList<>();
        for (Outcome outcome : loadAll(runner, messages)) {
            // A database may word one refusal in two ways, by whether the row came by COPY.
            Map<String, String> attributes = new TreeMap<>(outcome.attributes());
            attributes.keySet().removeIf(name -> !name.startsWith("jsonload.") || name.equals("jsonload.errors"));
            results.add(messages.get(results.size()) + " " + outcome.shown() + attributes);
        }
        for (String query : List.of(
                "* FROM t",
                "* FROM c",
                "* FROM tree",
                "* FROM free",
                "* FROM made",
                "* FROM made__items",
                "table_name, label, checksum, rows_total, rows_loaded, rows_rejected, rows_filtered FROM jsonload_loads",
                "table_name, label, row_no, kind, raw FROM jsonload_rejects")) {
            try {
                results.add(database.query("SELECT " + query + " ORDER BY 1, 2, 3"));
            } catch (SQLException missing) {
                results.add("no " + query);
            }
        }
        return results;
    }
}
