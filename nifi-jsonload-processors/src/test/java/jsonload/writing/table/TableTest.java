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
        runner.clearTransferState();
        runner.enqueue(Trial.json(input).getBytes(UTF_8), attributes);
        // Scheduling anew would drop all that the processor has cached, which NiFi does not do between FlowFiles.
        runner.run(1, false, SCHEDULED.add(runner));
        List<JsonNode> rejects = new ArrayList<>();
        for (MockFlowFile rejected : runner.getFlowFilesForRelationship("rejected")) {
            for (String line : new String(rejected.toByteArray(), UTF_8).lines().toList()) {
                rejects.add(RandomJson.MAPPER.readTree(line));
            }
        }
        String route = Stream.of("success", "duplicate", "retry", "failure")
                .filter(name -> !runner.getFlowFilesForRelationship(name).isEmpty())
                .findFirst()
                .orElseThrow();
        return new Outcome(
                route, runner.getFlowFilesForRelationship(route).getFirst().getAttributes(), rejects);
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
