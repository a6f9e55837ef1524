package jsonload.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Loads a file into SQLite through the flow "Files to a database", and prints what the database then holds. */
public final class Demo {
    private static final int ROWS_SHOWN = 20;
    private static final int WIDEST_CELL = 40;
    private static final int SAMPLE_BYTES = (1 << 20) + 1;
    private static final String LOADER = "Load the table";

    private Demo() {}

    /** The arguments are a file and PROPERTY=VALUE pairs for PutDatabaseJson, or nothing for the sample. */
    public static void main(String[] arguments) throws Exception {
        try {
            Path file = arguments.length == 0 ? Project.MODULE.resolve("orders.json") : Path.of(arguments[0]);
            if (!Files.isRegularFile(file)) {
                throw new IllegalArgumentException(
                        "There is no file " + file + ". Usage: ./run demo [FILE [PROPERTY=VALUE...]]");
            }
            Definition definition = new Definition("files-to-database");
            if (arguments.length == 0) {
                setForSample(definition);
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

    static Definition setForSample(Definition definition) {
        return definition
                .parameter("Column Types", "price DECIMAL(10,2), at TIMESTAMP")
                .parameter("Nested Values", "tables");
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
        Database database = Database.sqlite(folder.resolve("demo.db"));
        out.println("Loading " + file.getFileName() + " through PutDatabaseJson into SQLite...");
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
        flow.start("Hash the content");
        flow.start(LOADER);
        Await.until(
                "the file to be loaded",
                () -> flow.queued() == 0
                        || !flow.waitingFor("Keep failed files").isEmpty());
        flow.stop();
        for (JsonNode failed : flow.waitingFor("Keep failed files")) {
            throw new IllegalArgumentException("The file went to failure: "
                    + failed.path("record.error.message").asText());
        }
        printTables(database, out);
        printRejects(database, out);
        printHint(flow, file, out);
        flow.bulletins().forEach(bulletin -> out.println("\nNiFi's bulletin: " + bulletin));
    }

    /** Verify tells when a file would give a better table under other settings. */
    private static void printHint(Flow flow, Path file, PrintStream out) throws Exception {
        try (InputStream stored = Files.newInputStream(file)) {
            String sample = Base64.getEncoder().encodeToString(stored.readNBytes(SAMPLE_BYTES));
            for (JsonNode step : flow.verify(LOADER, Map.of(), Map.of("jsonload.sample.base64", sample))) {
                if (step.path("verificationStepName").asText().startsWith("Hint")) {
                    out.println("\n" + step.path("explanation").asText());
                }
            }
        }
    }

    private static void printTables(Database database, PrintStream out) throws SQLException {
        List<List<String>> tables = database.query(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'jsonload_*' ORDER BY rowid");
        if (tables.isEmpty()) {
            out.println("\nNo table was made.");
        }
        for (List<String> table : tables) {
            printTable(database, table.getFirst(), out);
        }
    }

    private static void printTable(Database database, String name, PrintStream out) throws SQLException {
        String table = '"' + name.replace("\"", "\"\"") + '"';
        List<String> columns = database.query("PRAGMA table_info(" + table + ")").stream()
                .map(column -> column.get(1))
                .toList();
        out.println("\nRows in the table " + name + ": " + count(database, table));
        List<List<String>> rows = new ArrayList<>(List.of(columns));
        rows.addAll(database.query("SELECT * FROM " + table + " LIMIT " + ROWS_SHOWN));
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
        out.println("\nRejects in the table jsonload_rejects: " + count(database, "jsonload_rejects"));
        for (List<String> reject : database.query(
                "SELECT line_no, kind, reason, coalesce(raw, raw_base64) FROM jsonload_rejects ORDER BY row_no LIMIT "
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
