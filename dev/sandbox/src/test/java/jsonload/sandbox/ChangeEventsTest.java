package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

/** "Change events" with PostgreSQL. A trigger notes the order in which the events come. */
class ChangeEventsTest extends SystemTest {
    private Database logged() throws Exception {
        return postgres()
                .execute(
                        "CREATE TABLE customers (id int PRIMARY KEY, n int)",
                        "CREATE TABLE seen (place serial, n int)",
                        "INSERT INTO customers VALUES (1, -1)",
                        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO seen (n) VALUES (NEW.n); RETURN NULL; END'",
                        "CREATE TRIGGER note AFTER UPDATE ON customers FOR EACH ROW EXECUTE FUNCTION note()");
    }

    private void dropEvents(int from, int to) throws Exception {
        for (int n = from; n < to; n++) {
            drop("events-%05d.json".formatted(n), "{\"id\":1,\"op\":\"u\",\"n\":" + n + "}");
        }
    }

    private void assertInOrder(Database database, int count) throws Exception {
        assertEquals(List.of(), lines("failed"));
        assertEquals(
                rows(count, Integer::toString),
                database.query("SELECT string_agg(n::text, chr(10) ORDER BY place) FROM seen")
                        .getFirst()
                        .getFirst());
    }

    @Test
    void aBacklogAndTheFilesBehindItAreAppliedByName() throws Exception {
        Database database = logged();
        dropEvents(0, 300);
        Flow flow = upload(definition("change-events").database(database)).start();
        dropEvents(300, 600);
        drain(flow);
        assertInOrder(database, 600);
    }

    @Test
    void theOrderHoldsThroughAnOutage() throws Exception {
        Database database = logged();
        Flow flow = upload(definition("change-events").database(database)).start();
        dropEvents(0, 5);
        drain(flow);
        try {
            controlPostgres("stop");
            dropEvents(5, 25);
            Await.until("the fault to be reported", () -> !flow.bulletins().isEmpty());
            dropEvents(25, 45);
        } finally {
            controlPostgres("start");
        }
        drain(flow);
        assertInOrder(database, 45);
    }

    @Test
    void aFileThatComesAgainIsAppliedAgain() throws Exception {
        Database database = logged();
        Flow flow = upload(definition("change-events").database(database)).start();
        for (int n : new int[] {1, 2, 1}) {
            drop("changes.json", "{\"id\":1,\"op\":\"u\",\"n\":" + n + "}");
            drain(flow);
        }
        assertEquals(List.of(List.of("1")), database.query("SELECT n FROM customers"));
    }
}
