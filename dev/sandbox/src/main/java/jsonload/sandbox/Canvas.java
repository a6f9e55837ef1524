package jsonload.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Leaves a NiFi running with the shipped flows on its canvas. */
public final class Canvas {
    /** All but the Kafka flows, whose processors the sandbox lacks. */
    static final List<String> FLOWS = List.of(
            "files-to-database",
            "change-events",
            "daily-snapshot",
            "records-to-database",
            "stream-load",
            "api-to-csv-and-avro",
            "csv-with-bad-lines",
            "fix-and-replay",
            "key-value",
            "split-and-load");

    private Canvas() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("Starting NiFi on loopback, which takes about 20 seconds...");
        try (Server server = Server.started("canvas")) {

            for (int i = 0; i < FLOWS.size(); i++) {
                Definition definition = new Definition(FLOWS.get(i));
                for (Map.Entry<String, String> parameter :
                        definition.parameters().entrySet()) {
                    if (parameter.getKey().endsWith("Directory")) {
                        Files.createDirectories(server.home.resolve(parameter.getValue()));
                    }
                }
                boolean loads = definition.parameters().containsKey("Database URL");
                Flow flow = Flow.upload(
                        server,
                        loads ? definition.database(databaseOf(server, FLOWS.get(i))) : definition,
                        420 * (1 + i % 3),
                        220 * (i / 3));
                if (definition.parameters().containsKey("Load Password")) {
                    String password = UUID.randomUUID().toString();
                    flow.parameter("Load Password", password, true);
                    System.out.println("Stream Load takes the user root with the password " + password);
                }
                flow.enable();
            }
            offerPool(server);
            System.out.printf(
                    "NiFi is at http://127.0.0.1:%s/nifi/ and has no login. The flows are stopped.%n", server.port);
            System.out.printf(
                    "Each has a folder under %s, with its SQLite database if it loads one.%n",
                    server.home.resolve("jsonload"));
            System.out.println("For a processor of your own, the top canvas has the pool SQLite, on "
                    + server.home.resolve("jsonload/own/sandbox.db") + ".");
            System.out.println("This NiFi has no content viewer: see a FlowFile's content through Download.");
            System.out.println("Ctrl-C stops NiFi. The next start begins afresh.");
            Thread.currentThread().join();
        }
    }

    private static void offerPool(Server server) throws Exception {
        Flow top = new Flow(
                server.rest, server.rest.get("process-groups/root").path("id").asText());
        top.rest.update("controller-services/" + top.pool(databaseOf(server, "own")), Map.of("name", "SQLite"));
        top.enable();
    }

    /** Each pool loads a copy of SQLite, and two copies in one process lose each other's commits to a shared file. */
    private static Database databaseOf(Server server, String flow) throws IOException, SQLException {
        Database database = Database.sqlite(
                Files.createDirectories(server.home.resolve("jsonload").resolve(flow))
                        .resolve("sandbox.db"));
        return switch (flow) {
            case "records-to-database" ->
                database.execute("CREATE TABLE orders (id BIGINT, customer TEXT, price DECIMAL(10,2), address TEXT)");
            case "stream-load" -> database.execute("CREATE TABLE cities (id INT PRIMARY KEY, city TEXT, code BIGINT)");
            default -> database;
        };
    }
}
