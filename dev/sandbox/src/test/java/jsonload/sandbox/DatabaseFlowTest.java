package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class DatabaseFlowTest extends SystemTest {
    private static final String ORDERS = """
            {"id":9007199254740993,"price":1234567890123.89,"at":"2026-03-09T10:00:00.123456+01:00","extra":{"a":[1.50,null],"b":"é\\""}}
            {"id":2,"price":"free"}
            {"id":3,"price":1,"extra":"text"}
            """;

    private static final List<List<String>> STORED = List.of(
            List.of("3", "1.00", "NULL", "\"text\""),
            List.of(
                    "9007199254740993",
                    "1234567890123.89",
                    "2026-03-09 09:00:00.123456",
                    "{\"a\": [1.50, null], \"b\": \"é\\\"\"}"));

    @Test
    void demoPrintsTheTableAndTheRejects() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Demo.run(
                server,
                Demo.setForSample(definition("files-to-database")),
                Project.MODULE.resolve("orders.json"),
                new PrintStream(printed, true, UTF_8));
        for (String expected : List.of(
                "Rows in the table orders: 4",
                "Rows in the table orders__items: 3",
                "9007199254740993",
                "19.9",
                "2026-03-09 10:07:30",
                "北京",
                "jsonload_rejects: 4",
                "line 2 (type)")) {
            assertTrue(printed.toString(UTF_8).contains(expected), () -> expected + " is not in " + printed);
        }
    }

    @Test
    void demoNamesTheSettingForOneGiantRow() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Demo.run(
                server,
                definition("files-to-database"),
                Files.writeString(folder.resolve("page.json"), "{\"data\":[{\"a\":1},{\"a\":2}]}"),
                new PrintStream(printed, true, UTF_8));
        assertTrue(printed.toString(UTF_8).contains("Try JSON Root = $.data"), printed.toString(UTF_8));
    }

    @Test
    void aZipOfKeyedRowsIsFlattenedIntoATable() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            zip.putNextEntry(new ZipEntry("users.json"));
            zip.write("{\"u1\":{\"homeTown\":{\"zip\":\"007\"},\"log\":\"took 42ms\"},\"u2\":oops}".getBytes(UTF_8));
        }
        Database database = Database.sqlite(folder.resolve("test.db"));
        Flow flow = upload(definition("files-to-database")
                        .database(database)
                        .parameter("JSON Root", "$.*")
                        .parameter("Columns", "ms = regexp_extract($.log, '([0-9]+)ms', 1)")
                        .parameter("Nested Values", "flatten"))
                .start();
        Folders.drop(in, "users.zip", packed.toByteArray());
        drain(flow);
        assertEquals(
                List.of(List.of("u1", "007", "42", "1")),
                database.query(
                        "SELECT _key, home_town_zip, ms, reason LIKE '%users.json%' FROM orders, jsonload_rejects"));
    }

    @Test
    void filesReachSqliteUnchangedWithoutDdl() throws Exception {
        assertEquals(
                List.of(List.of("9007199254740993", "1234567890123.89", "1", "é\""), List.of("3", "1.00", "1", "NULL")),
                load(Database.sqlite(folder.resolve("test.db")))
                        .query("SELECT id, printf('%.2f', price), json_valid(extra), extra ->> 'b' FROM orders"));
    }

    @Test
    void filesReachPostgresUnchangedWithoutDdl() throws Exception {
        assertEquals(
                STORED,
                load(postgres()).query("SELECT id, price, at AT TIME ZONE 'UTC', extra FROM orders ORDER BY id"));
    }

    private Database load(Database database) throws Exception {
        Flow flow = upload(definition("files-to-database")
                        .database(database)
                        .parameter("Column Types", "price DECIMAL(20,2), at TIMESTAMP, extra JSON"))
                .start();
        drop("wrong.csv", "a,b\n1,2\n");
        for (int delivery = 0; delivery < 2; delivery++) {
            drop("it's a\\n.json", ORDERS);
            drain(flow);
        }
        assertEquals(List.of("a,b", "1,2"), lines("failed"));
        assertEquals(ORDERS.lines().toList(), lines("duplicate"));
        assertEquals(
                List.of(List.of("it's a\\n.json", "2", "price", "{\"id\":2,\"price\":\"free\"}")),
                database.query(
                        "SELECT filename, line_no, column_name, raw FROM jsonload_rejects JOIN jsonload_loads USING (table_name, label)"));
        drop("it's a\\n.json", "{\"id\":4,\"newKey\":true}");
        drain(flow);
        assertEquals(List.of(List.of("4")), database.query("SELECT id FROM orders WHERE new_key"));
        return database.execute("DELETE FROM orders WHERE id = 4");
    }

    @Test
    void recordsReachPostgresUnchangedThroughPutDatabaseRecord() throws Exception {
        Database database = postgres()
                .execute(
                        "CREATE TABLE orders (n serial, id bigint, price numeric(20,2), at timestamp, extra jsonb, qty smallint DEFAULT 1)");
        Flow flow = upload(definition("records-to-database").database(database)).start();
        drop("orders", ORDERS + "{\"id\":4,\"qty\":70000}\n{\"id\":3.7}");
        drain(flow);
        assertEquals(
                STORED,
                database.query("SELECT id, price, at, extra FROM orders WHERE qty = 1 ORDER BY id"),
                flow.bulletins().toString());
        assertEquals(3, lines("problems").size());
    }

    @Test
    void theLongestRowOfTextThatIsNotLatinLoads() throws Exception {
        Database database = postgres();
        Flow flow = upload(definition("files-to-database").database(database)).start();
        drop("long", "{\"v\":\"北" + "x".repeat(60_000_000) + "\\n\"}");
        drain(flow);
        assertEquals(
                List.of(List.of("60000002", "北x", "x\n")),
                database.query("SELECT length(v), left(v, 2), right(v, 2) FROM orders"));
    }

    @Test
    void changeEventsAreAppliedInTheirOrder() throws Exception {
        Database database = postgres();
        Flow flow = upload(definition("change-events").database(database)).start();
        drop("events", """
                {"op":"c","id":1,"name":"Ana","city":"Porto"}
                {"op":"c","id":2,"name":"Bo"}
                {"op":"u","id":1,"name":"Ана"}
                {"op":"d","id":2}
                {"op":"d","id":3}
                {"op":"c","id":3,"name":"Chen"}
                """);
        drain(flow);
        assertEquals(
                List.of(List.of("1", "Ана", "Porto"), List.of("3", "Chen", "NULL")),
                database.query("SELECT id, name, city FROM customers ORDER BY id"));
    }

    @Test
    void readerFeedsPutDatabaseRecordAllOrNothing() throws Exception {
        Database database =
                Database.sqlite(folder.resolve("test.db")).execute("CREATE TABLE cities (id INT, city TEXT)");
        Rig rig = rig();
        Flow flow = rig.aroundInserts(
                database,
                "cities",
                rig.reader(Map.of("JSON Root", "$.data", "JSON Paths", "[\"$.id\", \"$.at.city\"]")));
        drop("good", "{\"data\":[{\"id\":1,\"at\":{\"city\":\"Омск\"}},{\"id\":2}]}");
        drop("bad", "{\"data\":[{\"id\":3},{\"id\":oops}]}");
        drain(flow);
        assertEquals(List.of(List.of("1", "Омск"), List.of("2", "NULL")), database.query("SELECT * FROM cities"));
        assertEquals(1, lines("failure/bad").size());
    }
}
