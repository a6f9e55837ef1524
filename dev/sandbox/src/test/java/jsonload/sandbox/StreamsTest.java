package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Streams of small messages and of changes, with PostgreSQL. */
class StreamsTest extends SystemTest {
    private static final int MESSAGES = 100_000;

    /** Triggers hold the twentieth batch inside its COMMIT, so that the database has it and NiFi does not know. */
    @Test
    void aKillInTheMiddleLosesNoMessageAndDoublesNone() throws Exception {
        Database database = postgres()
                .execute(
                        "CREATE TABLE orders (id bigint)",
                        "CREATE TABLE statements (n serial, sql text)",
                        "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END'",
                        "CREATE CONSTRAINT TRIGGER wait AFTER INSERT ON statements INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.n = 20) EXECUTE FUNCTION wait()",
                        "CREATE FUNCTION log() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN SET CONSTRAINTS wait DEFERRED; INSERT INTO statements (sql) VALUES (current_query()); RETURN NULL; END'",
                        "CREATE TRIGGER log AFTER INSERT ON orders EXECUTE FUNCTION log()");
        Rig rig = rig();
        Flow flow = rig.aroundMessages(
                Rig.PUT_JSON,
                rig.loading(database, "orders", Map.of("Label", Rig.MESSAGE_LABEL, "When No Row Is Good", "reject")),
                1);
        rig.enqueue(IntStream.range(0, MESSAGES)
                .mapToObj(i -> "{\"id\":" + (i % 1000 == 0 ? "bad" : i) + "}")
                .toList());
        Await.until("the flow to be saved", () -> server.hasSaved(flow));
        try (Connection lock = DriverManager.getConnection(database.url())) {
            lock.createStatement().execute("SELECT pg_advisory_lock(7)");
            flow.start("tested");
            Await.until(
                    "a commit to wait",
                    () -> !database.query(
                                    "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted")
                            .isEmpty());
            server.kill();
        }
        Await.until(
                "the commit", () -> database.query("SELECT 1 FROM statements").size() == 20);
        int committed = database.query("SELECT 1 FROM jsonload_loads").size();
        server.launch();
        server.awaitReady();
        drain(flow.enable().start());
        assertEquals(List.of(), lines("failure"));
        assertEquals(
                List.of(List.of("99900", "99900", "100000", "100")),
                database.query(
                        "SELECT count(*), count(DISTINCT id), (SELECT count(*) FROM jsonload_loads), (SELECT count(*) FROM jsonload_rejects) FROM orders"));
        assertEquals(
                List.of(List.of("COPY", "t")),
                database.query("SELECT left(sql, 4), count(*) < 200 FROM statements GROUP BY 1"));
        assertTrue(
                committed
                                + flow.rest
                                        .get(flow.processor("tested"))
                                        .at("/status/aggregateSnapshot/flowFilesIn")
                                        .asInt()
                        > MESSAGES,
                "the batch came again");
    }

    @Test
    void fourTasksWithAVersionColumnEndInTheRightTable() throws Exception {
        Database database = postgres().execute(ShuffledEvents.TABLE);
        ShuffledEvents events = new ShuffledEvents(20_000);
        Rig rig = rig();
        Flow flow = rig.aroundMessages(
                Rig.PUT_JSON,
                rig.loading(
                        database,
                        "customers",
                        Map.of(
                                "Operation",
                                "upsert",
                                "Version Column",
                                "v",
                                "Delete When",
                                "op = 'd'",
                                "Max FlowFiles Per Transaction",
                                "200")),
                4);
        rig.enqueue(events.lines);
        drain(flow.start());
        assertEquals(List.of(), flow.bulletins());
        assertEquals(events.table(), database.query(ShuffledEvents.QUERY));
    }

    @Test
    void eachRowGoesToItsOwnTableOnce() throws Exception {
        Database database = postgres();
        Flow flow = upload(definition("files-to-database")
                        .database(database)
                        .property("Load the table", "Table From Row", "concat('ev_', type)")
                        .property("Load the table", "Allowed Tables", "ev_*")
                        .property("Load the table", "Operation", "insert-new")
                        .property("Load the table", "Key Columns", "id")
                        .parameter("Columns", "line = source_line()"))
                .start();
        for (int count : List.of(100, 300)) {
            drop(
                    "events" + count,
                    rows(count, i -> "{\"type\":\"" + (i % 2 == 0 ? "pageView" : "order") + "\",\"id\":" + i + "}"));
            drain(flow);
        }
        assertEquals(
                List.of(List.of("150", "299", "150", "100")),
                database.query(
                        "SELECT count(*), max(line), (SELECT count(*) FROM ev_order), (SELECT sum(rows_filtered) FROM jsonload_loads) FROM ev_page_view"));
    }

    @Test
    void changeEventsWithSchemasMakeAMirror() throws Exception {
        Database database = postgres();
        Rig rig = rig();
        Flow flow = rig.aroundMessages(
                Rig.PUT_JSON,
                rig.loading(
                        database,
                        "prices",
                        Map.of(
                                "Source Format",
                                "debezium",
                                "Operation",
                                "upsert",
                                "Key Columns",
                                "id",
                                "Table Changes",
                                "extend")),
                1);
        String row = """
            "type":"struct","fields":[{"field":"id","type":"int32"},\
            {"field":"price","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}}]""";
        String event = """
            {"schema":{"type":"struct","fields":[{"field":"before",%1$s},{"field":"after",%1$s}]},\
            "payload":{"op":"%2$s","before":{"id":%3$s},"after":{"id":%3$s,"price":"B88="}}}""";
        // More messages would be cut into several files, which come in any order.
        rig.enqueue(IntStream.range(0, 1000)
                .mapToObj(i -> event.formatted(row, i == 500 ? "t" : i % 2 == 0 ? "c" : "d", i % 4 == 1 ? i - 1 : i))
                .toList());
        drain(flow.start());
        assertEquals(
                List.of(List.of("125", "502", "19.99")),
                database.query("SELECT count(*), min(id), max(price) FROM prices"));
    }

    @Test
    void aDailySnapshotReplacesTheTableUnlessItIsDamaged() throws Exception {
        Database database = postgres();
        Flow flow = upload(definition("daily-snapshot").database(database)).start();
        drop("day-1.json", rows(500, i -> "{\"id\":" + i + ",\"day\":1}"));
        drop("day-2.json", rows(400, i -> "{\"id\":" + (200 + i) + ",\"day\":2}"));
        drop("day-3.json", "[{\"id\":1,\"day\":3},{\"id\":");
        drain(flow);
        assertEquals(
                List.of(List.of("400", "200", "800")),
                database.query("SELECT count(*), min(id), sum(day) FROM products"));
        assertEquals(1, lines("failed").size());
    }
}
