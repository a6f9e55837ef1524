package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** "Files to a database" with PostgreSQL. Triggers that wait for a lock stop a load at the chosen moment. */
class ExactlyOnceTest extends SystemTest {
    private static final int COUNT = 200_000;
    private static final String LOADER = "Load the table";

    private Database database;

    @BeforeEach
    void createTable() throws SQLException {
        database = postgres()
                .execute(
                        "CREATE TABLE orders (id bigint, note text)",
                        "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END'");
    }

    private Definition loading() throws Exception {
        return definition("files-to-database").database(database).penalty(LOADER, "1 sec");
    }

    @Test
    void aGigabyteGoesThroughCopyInHalfAGigabyteOfHeap() throws Exception {
        database.execute(
                "ALTER TABLE orders SET UNLOGGED",
                "CREATE TABLE statements (sql text)",
                "CREATE FUNCTION log() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO statements VALUES (current_query()); RETURN NULL; END'",
                "CREATE TRIGGER log AFTER INSERT ON orders EXECUTE FUNCTION log()");
        Flow flow = upload(loading()).start();
        String note = "n".repeat(1060);
        Files.move(
                Files.write(in.resolve(".big"), (Iterable<String>) IntStream.range(0, 1_000_000)
                        .mapToObj(i -> "{\"id\":" + i + ",\"note\":\"" + note + "\"}")::iterator),
                in.resolve("big"));
        drain(flow);
        assertEquals(
                List.of(List.of("1000000", "499999500000", "1060000000")),
                database.query("SELECT count(*), sum(id), sum(length(note)) FROM orders"));
        assertEquals(List.of(List.of("COPY")), database.query("SELECT DISTINCT left(sql, 4) FROM statements"));
    }

    @Test
    void nifiIsKilledInMidLoad() throws Exception {
        waitInMidLoad();
        Flow flow = upload(loading());
        try (Connection lock = lock()) {
            startAndAwaitLock(flow);
            server.kill();
            assertTrue(lock.isValid(1));
        }
        restart(flow);
        assertLoadedOnce();
    }

    @Test
    void nifiIsKilledBetweenTheDatabasesCommitAndItsOwn() throws Exception {
        Flow flow = upload(loading()).start();
        drop("first", "{\"id\":-1}");
        drain(flow);
        flow.stop();
        // The load's last statement defers the trigger anew, so that it waits inside COMMIT.
        database.execute(
                "TRUNCATE orders, jsonload_loads",
                "CREATE FUNCTION defer() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN SET CONSTRAINTS wait DEFERRED; RETURN NEW; END'",
                "CREATE TRIGGER defer BEFORE UPDATE ON jsonload_loads FOR EACH ROW EXECUTE FUNCTION defer()",
                "CREATE CONSTRAINT TRIGGER wait AFTER UPDATE ON jsonload_loads INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait()");
        try (Connection lock = lock()) {
            startAndAwaitLock(flow);
            server.kill();
            assertTrue(lock.isValid(1));
        }
        Await.until(
                "the commit",
                () -> !database.query("SELECT 1 FROM jsonload_loads").isEmpty());
        restart(flow);
        assertLoadedOnce();
        assertTrue(
                flow.rest
                                .get(flow.processor(LOADER))
                                .at("/status/aggregateSnapshot/flowFilesIn")
                                .asInt()
                        > 0,
                "the file came again");
    }

    @Test
    void theDatabaseStopsInMidLoad() throws Exception {
        waitInMidLoad();
        Flow flow = upload(loading());
        try (Connection lock = lock()) {
            startAndAwaitLock(flow);
            controlPostgres("stop");
            assertFalse(lock.isValid(1));
            Await.until("the fault to be reported", () -> !flow.bulletins().isEmpty());
        } finally {
            controlPostgres("start");
        }
        drain(flow);
        assertLoadedOnce();
    }

    @Test
    void fourTasksCreateAndExtendOneTable() throws Exception {
        database.execute("DROP TABLE orders");
        Flow flow = upload(loading().tasks(LOADER, 4).property("Take files", "Batch Size", "100"));
        int files = 20;
        for (int file = 0; file < files; file++) {
            int first = file * (COUNT / files);
            drop("f" + file, rows(COUNT / files, i -> row(first + i).replace("note", "k" + first)));
        }
        flow.start("Take files");
        flow.start("Hash the content");
        Await.until("all files to wait", () -> flow.waitingFor(LOADER).size() == files);
        drain(flow.start());
        assertLoadedOnce();
        assertEquals(
                List.of(List.of(Integer.toString(files), "1")),
                database.query(
                        "SELECT count(DISTINCT key), count(DISTINCT value) FROM orders, jsonb_each_text(to_jsonb(orders) - 'id') WHERE value IS NOT NULL AND id % 1000 = 1"));
    }

    private static String row(int id) {
        return "{\"id\":" + (id % 1000 == 0 ? "bad" : id) + ",\"note\":\"" + "n".repeat(50) + "\"}";
    }

    private void waitInMidLoad() throws SQLException {
        database.execute(
                "CREATE TRIGGER wait BEFORE INSERT ON orders FOR EACH ROW WHEN (NEW.id = 150001) EXECUTE FUNCTION wait()");
    }

    private Connection lock() throws SQLException {
        Connection connection = DriverManager.getConnection(database.url());
        connection.createStatement().execute("SELECT pg_advisory_lock(7)");
        return connection;
    }

    private void startAndAwaitLock(Flow flow) throws Exception {
        Await.until("the flow to be saved", () -> server.hasSaved(flow));
        drop("orders", rows(COUNT, ExactlyOnceTest::row));
        flow.start();
        Await.until(
                "the load to wait",
                () -> !database.query(
                                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted")
                        .isEmpty());
    }

    private void restart(Flow flow) throws Exception {
        server.launch();
        server.awaitReady();
        drain(flow.enable().start());
    }

    private void assertLoadedOnce() throws Exception {
        assertEquals(List.of(), lines("failed"));
        assertEquals(
                List.of(List.of("199800", "199800", "200", "200")),
                database.query(
                        "SELECT count(*), count(DISTINCT id), (SELECT count(*) FROM jsonload_rejects), (SELECT sum(rows_rejected) FROM jsonload_loads) FROM orders"));
    }
}
