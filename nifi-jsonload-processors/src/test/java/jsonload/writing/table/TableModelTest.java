package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** After random loads into a random table, that table equals a twin to which plain SQL has applied the rows one by one. */
class TableModelTest extends TableTest {
    private static final List<String> TEXTS = List.of("", "a", "北京😀", "a\tb\\N", "\\.", "x\"y");
    private static final String MISFIT = "too long, and no number";
    private static final List<String> COLUMNS =
            List.of("id", "part", "code", "qty", "name", "state", "parent", "pay_kind", "pay_sum", "twice");

    private Random random;
    private List<String> key;

    private boolean maybe() {
        return random.nextInt(3) == 0;
    }

    private String definition(ScratchDatabase.Kind kind) {
        key = maybe() ? List.of("id", "part") : List.of("id");
        return " (id INT NOT NULL, part VARCHAR(5) NOT NULL, code INT" + (maybe() ? " UNIQUE" : "")
                + ", qty INT" + (maybe() ? "" : " CHECK (qty >= 0)")
                + ", name VARCHAR(5)" + (maybe() ? "" : " NOT NULL")
                + ", state VARCHAR(5) DEFAULT "
                + (kind != ScratchDatabase.Kind.DERBY && maybe() ? "(lower('NEW'))" : "'new'")
                + ", parent INT, pay_kind VARCHAR(5), pay_sum INT, twice INT"
                + (kind == ScratchDatabase.Kind.POSTGRES && maybe() ? ", seq SERIAL" : "")
                + (maybe() ? ", CHECK (qty + pay_sum < 16)" : "")
                + (maybe() ? "" : ", FOREIGN KEY (parent) REFERENCES p (id)")
                + ", PRIMARY KEY (" + String.join(", ", key) + "))";
    }

    /** The rows of a file are mostly alike, as in real files, so that the bulk paths are taken. One in {@code rarity} is odd. */
    private Map<String, Object> row(int rarity, int ids, int deletes, String neverSent) {
        Map<String, Object> row = new LinkedHashMap<>();
        int id = random.nextInt(ids);
        row.put("id", id);
        row.put("part", "p" + random.nextInt(2));
        row.put("code", random.nextInt(rarity) == 0 ? random.nextInt(ids) : id);
        row.put("qty", random.nextInt(rarity) == 0 ? -1 : random.nextInt(8));
        row.put("name", TEXTS.get(random.nextInt(TEXTS.size())));
        row.put("state", "s" + random.nextInt(3));
        row.put("parent", random.nextInt(rarity) == 0 ? 9 : random.nextInt(2));
        row.put(
                "pay",
                random.nextInt(rarity) == 0
                        ? Map.of("kind", "cash")
                        : Map.of("kind", "card", "sum", random.nextInt(rarity) == 0 ? 15 : 1));
        for (String name : List.copyOf(row.keySet())) {
            switch (random.nextInt(10 * rarity)) {
                case 0 -> row.remove(name);
                case 1 -> row.put(name, null);
                case 2 -> row.put(name, name.equals("pay") ? Map.of() : MISFIT);
                default -> {}
            }
        }
        row.remove(neverSent);
        row.put("op", random.nextInt(deletes) == 0 ? "d" : "u");
        return row;
    }

    /** The values that a row gives its columns. */
    private static Map<String, Object> valuesOf(Map<String, Object> row) {
        Map<String, Object> values = new LinkedHashMap<>(row);
        values.remove("op");
        if (values.containsKey("pay")) {
            Map<?, ?> pay = Objects.requireNonNullElse((Map<?, ?>) values.remove("pay"), Map.of());
            values.put("pay_kind", pay.get("kind"));
            values.put("pay_sum", pay.get("sum"));
        }
        values.put("twice", row.get("id") instanceof Integer id ? 2 * id : null);
        return values;
    }

    private boolean apply(Connection twin, Map<String, Object> row, String operation) {
        Map<String, Object> values = valuesOf(row);
        boolean deletes = operation.equals("delete")
                || (operation.equals("upsert") && row.get("op").equals("d"));
        if (key.stream()
                        .anyMatch(name ->
                                values.get(name) == null || values.get(name).equals(MISFIT))
                || (!deletes && values.containsValue(MISFIT))) {
            return false;
        }
        String where = key.stream().map(name -> name + " = ?").collect(Collectors.joining(" AND ", " WHERE ", ""));
        List<Object> keyValues = key.stream().map(values::get).toList();
        try {
            if (deletes) {
                run(twin, "DELETE FROM m" + where, keyValues);
            } else if (operation.equals("insert")
                    || run(
                                    twin,
                                    "UPDATE m SET " + String.join(" = ?, ", values.keySet()) + " = ?" + where,
                                    Stream.concat(values.values().stream(), keyValues.stream())
                                            .toList())
                            == 0) {
                run(
                        twin,
                        "INSERT INTO m (" + String.join(", ", values.keySet()) + ") VALUES (?"
                                + ", ?".repeat(values.size() - 1) + ")",
                        new ArrayList<>(values.values()));
            }
            return true;
        } catch (SQLException refused) {
            return false;
        }
    }

    private static int run(Connection connection, String sql, List<Object> parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            return statement.executeUpdate();
        }
    }

    static Stream<Arguments> cases() {
        int more = Integer.getInteger("model.cases", 1);
        return Map.of("POSTGRES", 8, "MARIADB", 2, "SQLITE", 3, "DERBY", 1).entrySet().stream()
                .flatMap(kind -> IntStream.range(0, more * kind.getValue())
                        .mapToObj(number -> Arguments.of(kind.getKey(), number)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theTableEqualsItsTwin(ScratchDatabase.Kind kind, int number) throws Exception {
        random = new Random(new Random(Long.getLong("seed", 1) * 1000 + number).nextLong());
        String definition = definition(kind);
        open(
                kind,
                "CREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES (0), (1); CREATE TABLE t" + definition
                        + "; CREATE TABLE m" + definition);
        List<String> operations = kind == ScratchDatabase.Kind.DERBY
                ? List.of("insert")
                : List.of("insert", "upsert", "upsert", "upsert", "delete");
        Map<String, TestRunner> runners = new HashMap<>();
        for (String operation : operations) {
            runners.put(
                    operation,
                    runner(
                            "Operation=" + operation,
                            "When No Row Is Good=reject",
                            "Nested Values=flatten",
                            "Columns=twice = id * 2",
                            "Delete When=" + (operation.equals("upsert") ? "op = 'd'" : "")));
        }
        try (Connection twin = DriverManager.getConnection(database.url)) {
            if (kind == ScratchDatabase.Kind.POSTGRES) {
                run(twin, "SET synchronous_commit = off", List.of());
            }
            for (int load = 0; load < 10; load++) {
                String operation = operations.get(load % operations.size());
                compare(twin, runners.get(operation), operation, definition);
            }
        }
    }

    private void compare(Connection twin, TestRunner runner, String operation, String definition) throws Exception {
        int rarity = List.of(3, 100, 1000, 100_000).get(random.nextInt(4));
        int ids = List.of(3, 200, 50_000).get(random.nextInt(3));
        int deletes = List.of(2, 20, 100_000).get(random.nextInt(3));
        String neverSent =
                maybe() ? List.of("name", "state", "pay", "qty", "code").get(random.nextInt(5)) : "";
        List<Map<String, Object>> rows = Stream.generate(() -> row(rarity, ids, deletes, neverSent))
                .limit(random.nextInt(6) == 0 ? 1 : random.nextInt(600))
                .toList();
        List<Integer> refused = IntStream.range(0, rows.size())
                .filter(i -> !apply(twin, rows.get(i), operation))
                .map(i -> i + 1)
                .boxed()
                .toList();
        Outcome outcome = load(runner, RandomJson.MAPPER.writeValueAsString(rows), Map.of());
        assertEquals("success", outcome.route(), outcome.messages());
        assertEquals(
                refused,
                outcome.rejects().stream()
                        .map(reject -> reject.path("row").asInt())
                        .toList(),
                operation + definition);
        assertEquals("" + (rows.size() - refused.size()), outcome.attributes().get("jsonload.rows.loaded"));
        // A sequence may skip numbers, so only its order counts.
        String select = "SELECT " + String.join(", ", COLUMNS) + " FROM %s ORDER BY "
                + (definition.contains("seq") ? "seq" : "id, part");
        assertEquals(
                database.query(select.formatted("m")), database.query(select.formatted("t")), operation + definition);
    }
}
