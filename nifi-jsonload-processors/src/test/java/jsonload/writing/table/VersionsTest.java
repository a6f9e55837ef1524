package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VersionsTest extends TableTest {

    private static final String[] VERSIONED = {
        "Operation=upsert", "Version Column=v", "Delete When=op = 'd'", "When No Row Is Good=reject"
    };

    private TestRunner versioned(String... more) throws Exception {
        return runner(ArrayUtils.addAll(VERSIONED, more));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aDeleteWinsATieAndOfTwoRowsTheLaterDoes(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, v INT DEFAULT 7, name TEXT); INSERT INTO t VALUES (3, NULL, 'null')");
        Outcome outcome = check("success 7:missing 8:type 9:missing", versioned(), """
        {'id':1,'v':5,'name':'a'}{'id':1,'v':5,'op':'d'}{'id':1,'v':5,'name':'b'}
        {'id':2,'v':5,'name':'a'}{'id':2,'v':5,'name':'b'}{'id':3,'v':-9,'name':'c'}
        {'id':2,'name':'none'}{'id':2,'v':'x','op':'d'}{'id':2,'op':'d'}""");
        assertEquals("5 3 1 1", outcome.counts());
        assertEquals(
                "0 0 2 2",
                check("success", versioned(), "{'id':1,'v':5}{'id':2,'v':4,'op':'d'}")
                        .counts());
        assertEquals(
                "1 0 1 1",
                check("success", "{'id':3,'v':-10}{'id':9,'v':1}", "Operation=delete", "Version Column=V")
                        .counts());
        assertRows("2|5|b 3|-9|c", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        POSTGRES | TIMESTAMPTZ   | '2026-01-01T10:00:00.000002Z' | '2026-01-01T12:00:00.000001+02:00'
        POSTGRES | TIMESTAMP     | '2026-01-01 10:00:01'         | '2026-01-01 10:00:00.5'
        POSTGRES | DATE          | '2026-01-02'                  | '2026-01-01'
        POSTGRES | REAL          | 0.1                           | 0.09
        POSTGRES | NUMERIC       | 9007199254740993.5            | 9007199254740993.25
        POSTGRES | TEXT          | '10'                          | 9
        MARIADB  | TEXT          | '2026-01-01T09:00:00-02:00'   | '2026-01-01T10:00:00Z'
        MARIADB  | TIMESTAMP(3)  | '2026-01-01T10:00:00.002Z'    | '2026-01-01T10:00:00.001Z'
        MARIADB  | DATETIME(6)   | '2026-01-01 10:00:00.000002'  | '2026-01-01 10:00:00.000001'
        MARIADB  | BIGINT UNSIGNED | 18446744073709551615        | 18446744073709551614
        SQLITE   | REAL          | 1700000000.123456             | 1700000000.123455
        SQLITE   | DATETIME      | '2026-01-01 10:00:00.25'      | '2026-01-01 10:00:00'
        SQLITE   | TIMESTAMPTZ   | '2026-01-01T10:00:01Z'        | '2026-01-01T11:00:00+01:00'
        """)
    void versionsCompareAsNumbersOrInstants(ScratchDatabase.Kind kind, String type, String later, String earlier)
            throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, v " + type + " NULL)");
        TestRunner runner = versioned();
        for (int count : List.of(1, 40)) {
            IntFunction<String> start = i -> "{'id':" + (100 * count + i) + (i % 2 == 0 ? "" : ",'op':'d'") + ",'v':";
            check("success", runner, rows(count, i -> start.apply(i) + later + "}"));
            assertEquals(
                    "0 0 %1$s %1$s".formatted(count),
                    check("success", runner, rows(count, i -> start.apply(i) + earlier + "}"))
                            .counts());
            assertEquals(
                    count + " 0 0 0",
                    check("success", runner, rows(count, i -> start.apply(i) + later + "}"))
                            .counts());
        }
    }

    @Test
    void textThatIsNoVersionOrOfAnotherKindIsBad() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT PRIMARY KEY, v TEXT, flag BOOLEAN)");
        check("success 2:type 3:database", versioned(), "{'id':1,'v':'5'}{'id':1,'v':'new'}{'id':1,'v':'2026-01-01'}");
        assertRows("5", "SELECT v FROM t");
        assertStops("neither numbers", "{'id':1}", "Operation=upsert", "Version Column=flag");
        assertStops("no column \"w\"", "{'id':1}", "Operation=upsert", "Version Column=w");
        runner("Version Column=v").assertNotValid();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aRowThatTheDatabaseRefusesHoldsBackNoOlderOne(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, v INT, n INT CHECK (n > 0))");
        check("success 1:database", versioned(), "{'id':1,'v':9,'n':0}{'id':1,'v':2,'n':2}");
        assertRows("1|2|2", "SELECT * FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void theColumnIsMadeAndWidensButTakesNoText(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner =
                versioned("Table Changes=extend", "Key Columns=id", "Version Column=seqNo", "Nested Values=tables");
        check("success 2:type", runner, "{'id':1,'seqNo':5,'op':'d'}{'id':2,'seqNo':true}");
        check(
                "success 3:type",
                runner,
                "{'id':2,'seqNo':1.5,'l':[{'x':1}]}{'id':2,'seqNo':1,'l':[{'x':2}]}{'id':2,'seqNo':'x'}{'id':1,'seqNo':4.5}{'id':2.5,'seqNo':1}{'id':1,'seqNo':4}");
        assertEquals("id seq_no", columns());
        assertRows("2", "SELECT count(*) FROM t");
        assertRows("1", "SELECT x FROM t__l");
        database.execute("DROP TABLE t; DROP TABLE t__l");
        check("success", runner, "{'id':1,'seqNo':1}");
        assertRows("1|1", "SELECT * FROM t");
    }

    @Test
    void aKeyThatIgnoresCaseHasOneVersion() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (id VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY, v INT)");
        check("success", versioned(), "{'id':'a','v':5}{'id':'A','v':4}{'id':'b','v':5,'op':'d'}{'id':'B','v':4}");
        assertRows("a|5", "SELECT * FROM t");
    }

    /** The key's digest and the version's text are as the first release with this table wrote them. */
    @Test
    void storedDeletesStillCount() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, """
        CREATE TABLE t (id INT, part TEXT, v DATETIME, PRIMARY KEY (part, id)); \
        CREATE TABLE jsonload_deletes (table_name text NOT NULL, row_key text NOT NULL, version text, deleted_at datetime NOT NULL, PRIMARY KEY (table_name, row_key)); \
        INSERT INTO jsonload_deletes VALUES ('t', 'af3834c31198ef06ccc94fa2c290e464', '2026-01-01T10:00:00Z', '2020-01-01 10:00:00')""");
        String late = "{'id':10,'part':'a','v':'2026-01-01 09:00:00'}";
        assertEquals("0 0 1 1", check("success", versioned(), late).counts());
        assertEquals(
                "1 0 0 0",
                check("success", versioned("Label Retention=30 days"), late).counts());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void shuffledAndRepeatedEventsOnFourTasksEndAsSortedOnesDo(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT, part VARCHAR(5), v INT, name TEXT, PRIMARY KEY (id, part))");
        Random random = new Random(Long.getLong("seed", 1));
        Map<String, String> expected = new TreeMap<>();
        List<String> events = new ArrayList<>();
        for (int v = 0; v < 3000; v++) {
            int id = 100 + random.nextInt(150);
            int part = random.nextInt(2);
            boolean deletes = random.nextInt(3) == 0;
            expected.compute(id + "|p" + part, deletes ? (key, old) -> null : (key, old) -> "");
            expected.replace(id + "|p" + part, "|" + v + "|n" + v);
            events.addAll(Collections.nCopies(
                    1 + random.nextInt(2),
                    Trial.json("{'id':%s,'part':'p%s','v':%s,'name':'n%3$s','op':'%s'}\n"
                            .formatted(id, part, v, deletes ? "d" : "u"))));
        }
        Collections.shuffle(events, random);
        List<TestRunner> tasks = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            tasks.add(versioned("Max FlowFiles Per Transaction=" + (1 + 5 * i)));
        }
        for (int from = 0, to; from < events.size(); from = to) {
            to = Math.min(from + 1 + random.nextInt(40), events.size());
            tasks.get(random.nextInt(4)).enqueue(String.join("", events.subList(from, to)));
        }
        List<Thread> threads = tasks.stream()
                .map(task -> Thread.ofPlatform()
                        .start(() -> task.run(task.getQueueSize().getObjectCount())))
                .toList();
        for (Thread thread : threads) {
            thread.join();
        }
        tasks.forEach(task -> task.assertAllFlowFilesTransferred("success"));
        assertRows(
                expected.entrySet().stream()
                        .map(row -> row.getKey() + row.getValue())
                        .collect(Collectors.joining(" ")),
                "SELECT * FROM t ORDER BY 1, 2");
    }
}
