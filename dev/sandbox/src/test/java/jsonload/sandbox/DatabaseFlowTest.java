package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DatabaseFlowTest extends SystemTest {
    private static final String ORDERS = """
            {"id":9007199254740993,"price":12345678901234567.89,"at":"2026-03-09T10:00:00.123456+01:00","extra":{"a":[1.50,null],"b":"é\\""}}
            {"id":2,"price":"free"}
            {"id":3,"price":1,"extra":"text"}
            """;

    @Test
    void demoPrintsTheTableAndTheRejects() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Demo.run(
                server,
                definition("files-to-database").parameter("Column Types", "price DECIMAL(10,2), at TIMESTAMP"),
                Project.MODULE.resolve("orders.json"),
                new PrintStream(printed, true, UTF_8));
        for (String expected : List.of(
                "Rows in the database: 4",
                "9007199254740993",
                "19.90",
                "2026-03-09 10:07:30",
                "{\"city\":\"北京\"}",
                "error table: 4",
                "line 2 (type)")) {
            assertTrue(printed.toString(UTF_8).contains(expected), () -> expected + " is not in " + printed);
        }
    }

    @Test
    void theManualGivesTheErrorTableThatIsTested() throws IOException {
        assertTrue(Files.readString(Project.FLOWS.resolveSibling("flows.md")).contains(Database.ERROR_TABLE));
    }

    @Test
    void nestedValuesReachSqliteAsValidJson() throws Exception {
        Database database =
                load(Database.sqlite(folder.resolve("test.db")), "id TEXT, price TEXT, at TEXT, extra TEXT");
        assertEquals(
                List.of(
                        List.of("9007199254740993", "12345678901234567.89", "1", "é\""),
                        List.of("3", "1.00", "1", "NULL")),
                database.query("SELECT id, price, json_valid(extra), extra ->> 'b' FROM orders"));
    }

    @Test
    void decimalsTimestampsAndJsonbReachPostgresUnchanged() throws Exception {
        String url = System.getenv("JSONLOAD_POSTGRES_URL");
        assumeTrue(
                url != null,
                "No PostgreSQL: set JSONLOAD_POSTGRES_URL to a scratch database that trusts the user nifi, as .ci/run does");
        Database database = new Database(url + "?user=nifi&stringtype=unspecified", org.postgresql.Driver.class)
                .execute("DROP TABLE IF EXISTS orders, load_errors");
        load(database, "id bigint, price numeric(20,2), at timestamp, extra jsonb");
        assertEquals(
                List.of(
                        List.of("3", "1.00", "NULL", "\"text\""),
                        List.of(
                                "9007199254740993",
                                "12345678901234567.89",
                                "2026-03-09 09:00:00.123456",
                                "{\"a\": [1.50, null], \"b\": \"é\\\"\"}")),
                database.query("SELECT * FROM orders ORDER BY id"));
    }

    private Database load(Database database, String columns) throws Exception {
        database.execute(Database.ERROR_TABLE, "CREATE TABLE orders (" + columns + ")");
        Flow flow = upload(definition("files-to-database")
                        .database(database)
                        .parameter("Column Types", "price DECIMAL(20,2), at TIMESTAMP, extra JSON"))
                .start();
        drop("it's a\\n.json", ORDERS);
        drop("wrong.csv", "a,b\n1,2\n");
        drain(flow);
        assertEquals(List.of(), lines("refused"), flow.bulletins().toString());
        assertEquals(List.of("a,b", "1,2"), lines("failed"));
        assertEquals(
                List.of(List.of("it's a\\n.json", "2", "price", "{\"id\":2,\"price\":\"free\"}")),
                database.query("SELECT file, line, \"column\", raw FROM load_errors"));
        return database;
    }

    @Test
    void readerFeedsPutDatabaseRecordAllOrNothing() throws Exception {
        Database database =
                Database.sqlite(folder.resolve("test.db")).execute("CREATE TABLE cities (id INT, city TEXT)");
        Rig rig = rig();
        String pool = rig.service(
                "org.apache.nifi.dbcp.DBCPConnectionPool",
                Map.of(
                        "Database Connection URL",
                        database.url(),
                        "Database Driver Class Name",
                        database.driver().getName(),
                        "database-driver-locations",
                        Project.locationOf(database.driver()).toString()));
        Flow flow = rig.around(
                Rig.STANDARD + "PutDatabaseRecord",
                Map.of(
                        "put-db-record-statement-type",
                        "INSERT",
                        "put-db-record-dcbp-service",
                        pool,
                        "put-db-record-table-name",
                        "cities",
                        "put-db-record-record-reader",
                        rig.reader(Map.of("JSON Root", "$.data", "JSON Paths", "[\"$.id\", \"$.at.city\"]"))));
        drop("good", "{\"data\":[{\"id\":1,\"at\":{\"city\":\"Омск\"}},{\"id\":2}]}");
        drop("bad", "{\"data\":[{\"id\":3},{\"id\":oops}]}");
        drain(flow);
        assertEquals(List.of(List.of("1", "Омск"), List.of("2", "NULL")), database.query("SELECT * FROM cities"));
        assertEquals(1, lines("failure/bad").size());
    }
}
