package jsonload.writing.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.nifi.PutDatabaseJson;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of the tests that load a table through PutDatabaseJson and read it back. */
abstract class TableTest {
    static final String ALL = "POSTGRES|MARIADB|SQLITE";

    private static final String NUMBER = "test.number";
    private static final Set<TestRunner> SCHEDULED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    @TempDir
    Path folder;

    ScratchDatabase database;

    /** Where the input went, its attributes, and the rejects. */
    record Outcome(String route, Map<String, String> attributes, List<JsonNode> rejects) {
        /** The route, and then the row and kind of each reject. */
        String shown() {
            return route
                    + rejects.stream()
                            .map(reject -> " " + reject.path("row") + ":"
                                    + reject.path("kind").asText())
                            .collect(Collectors.joining());
        }

        /** The rows that were loaded, rejected, filtered and skipped. */
        String counts() {
            return Stream.of("loaded", "rejected", "filtered", "skipped")
                    .map(name -> attributes.getOrDefault("jsonload.rows." + name, "0"))
                    .collect(Collectors.joining(" "));
        }

        String messages() {
            return attributes.get("record.error.message") + rejects;
        }
    }

    void open(ScratchDatabase.Kind kind, String script) throws SQLException {
        database = new ScratchDatabase(kind, folder).execute(script);
    }

    @AfterEach
    void everyConnectionIsGivenBack() throws SQLException {
        if (database != null) {
            database.closeConnections();
            assertEquals(0, database.inUse.get());
        }
    }

    TestRunner runner(String... properties) throws Exception {
        return database.runner(new PutDatabaseJson(), properties);
    }

    static Outcome load(TestRunner runner, String input, Map<String, String> attributes) throws IOException {
        return loadAll(runner, List.of(new Message(input, attributes))).getFirst();
    }

    record Message(String input, Map<String, String> attributes) {
        /** The attributes are names and values in turn. */
        Message(String input, String... attributes) {
            this(
                    input,
                    IntStream.range(0, attributes.length / 2)
                            .boxed()
                            .collect(Collectors.toMap(i -> attributes[2 * i], i -> attributes[2 * i + 1])));
        }
    }

    /** Queues them all at once, and gives their outcomes in the same order. */
    static List<Outcome> loadAll(TestRunner runner, List<Message> messages) throws IOException {
        runner.clearTransferState();
        for (int i = 0; i < messages.size(); i++) {
            Map<String, String> attributes = new HashMap<>(messages.get(i).attributes());
            attributes.put(NUMBER, "" + i);
            runner.enqueue(Trial.json(messages.get(i).input()).getBytes(UTF_8), attributes);
        }
        while (!runner.isQueueEmpty()) {
            // Scheduling anew would drop all that the processor has cached, which NiFi does not do between FlowFiles.
            runner.run(1, false, SCHEDULED.add(runner));
        }
        Outcome[] outcomes = new Outcome[messages.size()];
        for (String route : List.of("success", "duplicate", "retry", "failure")) {
            for (MockFlowFile each : runner.getFlowFilesForRelationship(route)) {
                outcomes[Integer.parseInt(each.getAttribute(NUMBER))] =
                        new Outcome(route, each.getAttributes(), new ArrayList<>());
            }
        }
        for (MockFlowFile rejected : runner.getFlowFilesForRelationship("rejected")) {
            for (String line : new String(rejected.toByteArray(), UTF_8).lines().toList()) {
                outcomes[Integer.parseInt(rejected.getAttribute(NUMBER))]
                        .rejects()
                        .add(RandomJson.MAPPER.readTree(line));
            }
        }
        return List.of(outcomes);
    }

    /** The outcomes have a comma between them. */
    static List<Outcome> checkAll(String expected, TestRunner runner, Message... messages) throws IOException {
        List<Outcome> outcomes = loadAll(runner, List.of(messages));
        assertEquals(
                expected,
                outcomes.stream().map(Outcome::shown).collect(Collectors.joining(", ")),
                outcomes.stream().map(Outcome::messages).toList().toString());
        return outcomes;
    }

    static Outcome check(String expected, TestRunner runner, String input) throws IOException {
        Outcome outcome = load(runner, input, Map.of());
        assertEquals(expected, outcome.shown(), outcome.messages());
        return outcome;
    }

    Outcome check(String expected, String input, String... properties) throws Exception {
        return check(expected, runner(properties), input);
    }

    void assertStops(String mention, String input, String... properties) throws Exception {
        String message = check("failure", input, properties).messages();
        assertTrue(message.contains(mention), message);
    }

    static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n"));
    }

    static String warnings(TestRunner runner) {
        return runner.getLogger().getWarnMessages().stream()
                .map(LogMessage::getMsg)
                .toList()
                .toString();
    }

    String columns() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            ResultSetMetaData columns =
                    statement.executeQuery("SELECT * FROM t").getMetaData();
            return IntStream.rangeClosed(1, columns.getColumnCount())
                    .mapToObj(i -> assertDoesNotThrow(() -> columns.getColumnName(i)))
                    .collect(Collectors.joining(" "));
        }
    }

    void assertRows(String expected, String sql) throws SQLException {
        assertEquals(expected, database.query(sql));
    }
}
