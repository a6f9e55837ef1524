package jsonload.sandbox;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** Leaves a NiFi running with the shipped flows on its canvas. */
public final class Canvas {
    /** All but the Kafka flow, whose processors the sandbox lacks. */
    static final List<String> FLOWS = List.of(
            "files-to-database",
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
            Database database = Database.sqlite(server.home.resolve("sandbox.db"))
                    .execute(
                            Database.ERROR_TABLE,
                            "CREATE TABLE orders (id TEXT, customer TEXT, price TEXT, at TEXT, address TEXT)",
                            "CREATE TABLE cities (id INT NOT NULL, city TEXT, code BIGINT)");
            for (int i = 0; i < FLOWS.size(); i++) {
                Definition definition = new Definition(FLOWS.get(i));
                for (Map.Entry<String, String> parameter :
                        definition.parameters().entrySet()) {
                    if (parameter.getKey().endsWith("Directory")) {
                        Files.createDirectories(server.home.resolve(parameter.getValue()));
                    }
                }
                Flow.upload(
                                server,
                                definition.parameters().containsKey("Database URL")
                                        ? definition.database(database)
                                        : definition,
                                420 * (i % 3),
                                220 * (i / 3))
                        .enable();
            }
            System.out.printf(
                    "NiFi is at http://127.0.0.1:%s/nifi/ and has no login. The flows are stopped.%n", server.port);
            System.out.printf(
                    "Their folders are under %s, beside the SQLite database sandbox.db.%n",
                    server.home.resolve("jsonload"));
            System.out.println("Ctrl-C stops NiFi. The next start begins afresh.");
            Thread.currentThread().join();
        }
    }
}
