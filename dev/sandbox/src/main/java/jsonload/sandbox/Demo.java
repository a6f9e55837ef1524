package jsonload.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads a file into SQLite through the flow "Files to a database", and prints what the database then holds. */
public final class Demo {
    private static final int ROWS_SHOWN = 20;
    private static final int WIDEST_CELL = 40;
    private static final Map<String, String> TIME_PATTERNS =
            Map.of("date", "%Y-%m-%d", "time-millis", "%H:%M:%f", "timestamp-millis", "%Y-%m-%d %H:%M:%f");
    private static final String LOADER = "Load JSON";

    private Demo() {}

    /** The arguments are a file and PROPERTY=VALUE pairs for LoadJson, or nothing for the sample. */
    public static void main(String[] arguments) throws Exception {
        try {
            Path file = arguments.length == 0 ? Project.MODULE.resolve("orders.json") : Path.of(arguments[0]);
            if (!Files.isRegularFile(file)) {
                throw new IllegalArgumentException(
                        "There is no file " + file + ". Usage: ./run demo [FILE [PROPERTY=VALUE...]]");
            }
            Definition definition = new Definition("files-to-database");
            if (arguments.length == 0) {
                definition.parameter("Column Types", "price DECIMAL(10,2), at TIMESTAMP");
            }
            Stream.of(arguments).skip(1).forEach(pair -> set(definition, pair));
            System.out.println("Starting NiFi on loopback, which takes about 20 seconds...");
            try (Server server = Server.started("demo")) {
                run(server, definition, file, System.out);
                System.out.println("\nStopping NiFi.");
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void set(Definition definition, String pair) {
        String[] parts = pair.split("=", 2);
        if (parts.length < 2) {
            throw new IllegalArgumentException("Expected PROPERTY=VALUE, found " + pair);
        }
        definition.property(LOADER, parts[0].strip(), parts[1]);
    }

    static void run(Server server, Definition definition, Path file, PrintStream out) throws Exception {
        Path folder = Files.createTempDirectory(server.home, "demo");
        Path inbox = Files.createDirectory(folder.resolve("in"));
        // GetFile passes over hidden files.
        Files.copy(file, inbox.resolve(file.getFileName().toString().replaceFirst("^\\.", "_")));
        Database database = Database.sqlite(folder.resolve("demo.db")).execute(Database.ERROR_TABLE);
        out.println("Loading " + file.getFileName() + " through LoadJson and PutDatabaseRecord into SQLite...");
        Flow flow = Flow.upload(
                        server,
                        definition
                                .database(database)
                                .parameter("Input Directory", inbox)
                                .parameter("Output Directory", folder),
                        0,
                        0)
                .enable();
        flow.start("Take files");
        Await.until("the file to be taken", () -> flow.queued() == 1);
        flow.start(LOADER);
        Await.until("the file to be loaded", () -> !isQueued(flow, LOADER));
        for (JsonNode failed : flow.waitingFor("Keep failed files")) {
            throw new IllegalArgumentException("The file went to failure: "
                    + failed.path("record.error.message").asText());
        }
        Map<String, String> columns = new LinkedHashMap<>();
        for (JsonNode loaded : flow.waitingFor("Insert rows")) {
            columns.putAll(createTable(
                    database, Rest.JSON.readTree(loaded.path("avro.schema").asText())));
        }
        flow.start("Insert rows");
        flow.start("Insert rejects");
        Await.until("the inserts", () -> !isQueued(flow, "Insert rows") && !isQueued(flow, "Insert rejects"));
        for (JsonNode refused : flow.waitingFor("Keep what the database refused")) {
            throw new IllegalArgumentException("The database refused the rows: "
                    + refused.path("putdatabaserecord.error").asText());
        }
        flow.stop();
        printTable(database, columns, out);
        printRejects(database, out);
    }

    private static boolean isQueued(Flow flow, String processor) throws Exception {
        return flow.status()
                .path("connectionStatusSnapshots")
                .valueStream()
                .map(each -> each.path("connectionStatusSnapshot"))
                .anyMatch(connection ->
                        connection.path("destinationName").asText().equals(processor)
                                && connection.path("flowFilesQueued").asInt() > 0);
    }

    /** Every column is text, since SQLite would keep a decimal as a double. Returns each name, and the SQL that shows it. */
    private static Map<String, String> createTable(Database database, JsonNode schema) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>();
        for (JsonNode field : schema.path("fields")) {
            String name = field.path("name").asText();
            String pattern = TIME_PATTERNS.get(field.findPath("logicalType").asText());
            // PutDatabaseRecord puts a time into a text column as milliseconds since 1970.
            columns.put(
                    name,
                    pattern == null
                            ? quote(name)
                            : "strftime('%s', %s / 1000.0, 'unixepoch', 'localtime')".formatted(pattern, quote(name)));
        }
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("The rows have no keys, so there is no table to load");
        }
        database.execute(columns.keySet().stream()
                .map(name -> quote(name) + " TEXT")
                .collect(Collectors.joining(", ", "CREATE TABLE orders (", ")")));
        return columns;
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static void printTable(Database database, Map<String, String> columns, PrintStream out)
            throws SQLException {
        if (columns.isEmpty()) {
            out.println("\nRows in the database: 0");
            return;
        }
        out.println("\nRows in the database: " + count(database, "orders"));
        List<List<String>> rows = new ArrayList<>(List.of(List.copyOf(columns.keySet())));
        rows.addAll(
                database.query("SELECT " + String.join(", ", columns.values()) + " FROM orders LIMIT " + ROWS_SHOWN));
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                int column = i;
                int width = rows.stream()
                        .mapToInt(each -> shorten(each.get(column), WIDEST_CELL).length())
                        .max()
                        .orElseThrow();
                line.append(("  %-" + Math.max(width, 1) + "s").formatted(shorten(row.get(i), WIDEST_CELL)));
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private static void printRejects(Database database, PrintStream out) throws SQLException {
        out.println("\nRejects in the error table: " + count(database, "load_errors"));
        for (List<String> reject : database.query(
                "SELECT line, kind, reason, coalesce(raw, raw_base64) FROM load_errors ORDER BY \"row\" LIMIT "
                        + ROWS_SHOWN)) {
            out.printf(
                    "  line %s (%s): %s%n      %s%n",
                    reject.get(0), reject.get(1), reject.get(2), shorten(reject.get(3), 3 * WIDEST_CELL));
        }
    }

    private static String count(Database database, String table) throws SQLException {
        String count =
                database.query("SELECT count(*) FROM " + table).getFirst().getFirst();
        return Long.parseLong(count) > ROWS_SHOWN ? count + " (the first " + ROWS_SHOWN + " follow)" : count;
    }

    private static String shorten(String text, int most) {
        String line = text.replaceAll("\\p{Cntrl}", " ");
        return line.length() > most ? line.substring(0, most - 3) + "..." : line;
    }
}
