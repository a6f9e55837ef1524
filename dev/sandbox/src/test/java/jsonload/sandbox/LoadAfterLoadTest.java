package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What only the real NiFi shows: its Expression Language, its class loaders, its pools and its stop. */
class LoadAfterLoadTest extends SystemTest {
    private static final String LOADER = "Load the table";

    @Test
    void aKeyKeepsItsColumnInAnotherFlow() throws Exception {
        Database database = postgres();
        List<String> files =
                List.of("{\"n\":1,\"userId\":10}", "{\"n\":2,\"userId\":20,\"user_id\":7}", "{\"n\":3,\"userId\":30}");
        for (String file : files) {
            Flow flow =
                    upload(definition("files-to-database").database(database)).start();
            drop("users", file);
            drain(flow);
            flow.stop();
        }
        assertEquals(
                List.of(List.of("1", "10", "NULL"), List.of("2", "20", "7"), List.of("3", "30", "NULL")),
                database.query("SELECT * FROM orders ORDER BY n"));
    }

    @Test
    void driftAndChildTablesReachPostgres() throws Exception {
        Database database = postgres();
        Flow flow = upload(definition("files-to-database")
                        .database(database)
                        .parameter("Nested Values", "tables")
                        .property(LOADER, "Key Columns", "id")
                        .property(LOADER, "Operation", "upsert"))
                .start();
        drop("monday", rows(500, id -> "{\"id\":" + id + ",\"price\":20,\"items\":[{\"qty\":1},{\"qty\":2}]}"));
        drain(flow);
        drop("tuesday", "{\"id\":0,\"price\":19.5,\"items\":[{\"qty\":\"many\"}]}");
        drain(flow);

        assertEquals(
                List.of(List.of("9999.5", "999", "1497", "many")),
                database.query(
                        "SELECT (SELECT sum(price) FROM orders), count(*), sum(qty), max(qty__text) FROM orders__items"));
        Await.until("the bulletin", () -> flow.bulletins().toString().contains("widened price"));
    }

    @Test
    void aFileNameInQuotesStaysText() throws Exception {
        Database database = Database.sqlite(folder.resolve("test.db"));
        Flow flow = upload(
                        definition("files-to-database").database(database).parameter("Columns", "src = '${filename}'"))
                .start();
        String name = "x', price = '0\\";
        drop(name, "{\"price\":5}");
        drain(flow);
        assertEquals(List.of(List.of("5", name)), database.query("SELECT price, src FROM orders"));
    }

    @Test
    void aSecondPoolOnOneSqliteFileIsRefused() throws Exception {
        Database database = Database.sqlite(folder.resolve("test.db"));
        Flow first = upload(definition("files-to-database").database(database)).start();
        drop("a", "{\"n\":1}");
        drain(first);
        in = Files.createDirectory(folder.resolve("second"));
        Flow second = upload(definition("files-to-database").database(database)).start();
        drop("b", "{\"n\":2}");
        Await.until("the refusal", () -> !second.bulletins().isEmpty());
        assertTrue(
                second.bulletins().toString().contains("pool"),
                second.bulletins().toString());
        assertEquals(List.of(List.of("1")), database.query("SELECT n FROM orders"));
    }

    @Test
    void stoppingEndsAWaitForALock() throws Exception {
        Database database = postgres().execute("CREATE TABLE orders (n int)");
        Flow flow = upload(definition("files-to-database").database(database).penalty(LOADER, "1 sec"))
                .start();
        try (Connection lock = DriverManager.getConnection(database.url())) {
            lock.setAutoCommit(false);
            lock.createStatement().execute("LOCK TABLE orders");
            drop("a", "{\"n\":1}");
            Await.until(
                    "the load to wait",
                    () -> !database.query("SELECT 1 FROM pg_locks WHERE NOT granted")
                            .isEmpty());
            flow.stop();
        }
        drain(flow.start());
        assertEquals(List.of(List.of("1")), database.query("SELECT n FROM orders"));
    }
}
