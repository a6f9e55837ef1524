package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest extends TableTest {
    private static final String EXTEND = "Table Changes=extend";
    private static final String[] UPSERT = {EXTEND, "Operation=upsert", "Key Columns=id", "Nested Values=flatten"};

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aColumnWidensAndEachChangeIsTold(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(EXTEND);
        assertTrue(check("success", runner, "{'id':1,'n':20,'d':'2026-03-09'}")
                .attributes()
                .get("jsonload.table.changes")
                .matches("created .*t with id, n, d"));
        String changes = check("success", runner, "{'id':2,'n':'19.5','d':'2026-03-10T10:00:00','e':1}")
                .attributes()
                .get("jsonload.table.changes");
        assertTrue(
                changes.matches(
                        "widened n of .* from bigint to decimal; widened d of .* from date to timestamp; added e to .*"),
                changes);
        assertEquals(4, runner.getLogger().getWarnMessages().size());
        assertNull(check("success", runner, "{'id':3,'n':0.5,'d':'2026-03-11'}")
                .attributes()
                .get("jsonload.table.changes"));
        assertRows("3", "SELECT count(*) FROM t WHERE (SELECT sum(n) FROM t) = 40 AND d IS NOT NULL");
        // The wider type holds in every mode.
        check("success", "{'id':4,'n':0.25}");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void noValueIsTakenForOneOfAnotherKind(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'id':0,'n':1,'b':true,'d':'2026-03-09'}", EXTEND);
        check(
                "success",
                "{'id':1,'n':'','b':1,'d':20260309}{'id':2,'n':{'x':[1.0]},'b':'true','d':'2026-02-30'}{'id':3,'n':'-0','b':[],'d':'a\\u0000'}",
                EXTEND,
                "Strict Mode=false");
        assertRows(
                "|1|20260309 {\"x\":[1.0]}|true|2026-02-30 -0|[]|\"a\\u0000\"",
                "SELECT n__text, b__text, d__text FROM t WHERE n IS NULL AND b IS NULL AND d IS NULL ORDER BY id");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void onlyGoodRowsChangeATableAndWhereSeesTheWiderValue(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(EXTEND, "Where=n > 10");
        check("success", runner, "{'id':1,'n':20}");
        assertNull(check("success 2:duplicate", runner, "{'id':2,'n':0.5}{'id':3,'n':11.5,'id':4}")
                .attributes()
                .get("jsonload.table.changes"));
        check("success", runner, "{'id':5,'n':19.5}");
        assertRows("5", "SELECT id FROM t WHERE n = 19.5");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aKeyWidensAndStillFindsItsRows(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner =
                runner(EXTEND, "Operation=upsert", "Key Columns=id, d", "Nested Values=tables", "Delete When=op = 'd'");
        check("success", runner, "{'id':1,'d':'2026-03-09','v':'a','l':[{'x':1}]}");
        check(
                "success 3:type",
                runner,
                "{'id':1.5,'d':'2026-03-09T10:00:00','v':'b','l':[{'x':2}]}{'id':1,'d':'2026-03-09','v':'c','l':[{'x':3}]}{'id':true,'d':'2026-03-09'}{'id':2.5,'d':'2026-03-09','op':'d'}");
        assertRows("b|2 c|3", "SELECT v, x FROM t JOIN t__l ON t_id = id AND t_d = d ORDER BY v");
        assertRows("2|2", "SELECT count(*), (SELECT count(*) FROM t__l) FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void textAndRestAreClearedWithWhatTheyBelongTo(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(UPSERT);
        check("success", runner, "{'id':0,'m':{'n':1}}");
        check("success", runner, rows(5, id -> "{'id':" + id + ",'m':{'n':'x','2026-03-09':1}}"));
        assertEquals("id m_n m_n__text m__rest", columns());
        check(
                "success",
                "{'id':1,'m':{'n':2}}{'id':2,'m':null}{'id':3,'m':{'z':1}}{'id':4}",
                "Operation=upsert",
                "Nested Values=flatten");
        assertRows("0 4", "SELECT id FROM t WHERE m_n__text = 'x' ORDER BY id");
        assertRows("0 3 4", "SELECT id FROM t WHERE m__rest IS NOT NULL ORDER BY id");
        // A key cannot enter them, whatever it is called.
        check("success", runner, "{'id':9,'m_n__text':'own','m__rest':'own'}");
        assertRows("null|null", "SELECT m_n__text, m__rest FROM t WHERE id = 9");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aFullTableRescuesAndAnUpsertMergesThat(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(UPSERT);
        String value = "'" + "v".repeat(23) + "'";
        for (int file = 0; file < 2; file++) {
            check(
                    "success",
                    runner,
                    "{'id':1,'n':1,'m':1,'o':{'a':1},"
                            + rows(600, i -> "'#" + i + "':" + value)
                                    .replace("#", "k" + file + "_")
                                    .replace('\n', ',') + "}");
        }
        check(
                "success",
                runner,
                "{'id':1,'a':{'b':1},'c':1}{'id':1,'a':{'d':12345678901234567890.5},'n':'x'}{'id':1,'c':null}{'id':2,'c':2}");
        JsonNode rescued = RandomJson.MAPPER.readTree(database.query("SELECT _rescued FROM t WHERE id = 1"));
        assertEquals(
                "{\"d\":12345678901234567890.5}|\"x\"|null",
                rescued.get("a") + "|" + rescued.get("n") + "|" + rescued.get("c"));
        check(
                "success",
                runner,
                "{'id':3,'o_z':'key','m':'x','n':'x'}{'id':3,'o':{'z':'leaf'},'n':2}{'id':4,'o':{'z':1}}{'id':4,'o':null}");
        assertEquals(
                RandomJson.MAPPER.readTree(Trial.json("{'o_z':'key','m':'x','o':{'z':'leaf'}}")),
                RandomJson.MAPPER.readTree(database.query("SELECT _rescued FROM t WHERE id = 3")));
        assertRows("null", "SELECT _rescued FROM t WHERE id = 4");
        assertEquals(
                1200,
                Stream.concat(
                                Stream.of(columns().split(" ")),
                                rescued.properties().stream().map(Map.Entry::getKey))
                        .filter(name -> name.startsWith("k"))
                        .count());

        check("success", "{'id':2,'n':5,'c':3}", "Operation=upsert", "JSON Paths=[\"$.id\",\"$.n\"]", "Columns=id,n");
        assertRows("5|{\"c\":2}", "SELECT n, replace(concat(_rescued), ' ', '') FROM t WHERE id = 2");
        check("success", runner, "{'id':5,'o':{'a':'x','z':1}}");
        for (String leaf : List.of("'y'", "7")) {
            check(
                    "success",
                    "{'id':5,'o':{'a':" + leaf + "}}",
                    "Table Changes=extend",
                    "Operation=upsert",
                    "JSON Paths=[\"$.id\",\"$.o.a\"]");
            assertEquals(
                    RandomJson.MAPPER.readTree(
                            Trial.json(leaf.equals("7") ? "{'o':{'z':1}}" : "{'o':{'a':'y','z':1}}")),
                    RandomJson.MAPPER.readTree(database.query("SELECT _rescued FROM t WHERE id = 5")));
        }
    }

    @Test
    void aChangeThatWaitsForALockGivesUp() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "");
        assertGivesUp();
    }

    @Test
    void aChangeThatWaitsForALockOfMariaDbGivesUp() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "");
        assertGivesUp();
    }

    private void assertGivesUp() throws Exception {
        TestRunner runner = runner(EXTEND);
        check("success", runner, "{'n':1}");
        try (Connection reader = DriverManager.getConnection(database.url);
                Statement statement = reader.createStatement()) {
            reader.setAutoCommit(false);
            statement.executeQuery("SELECT * FROM t").close();
            check("retry", runner, "{'n':1.5}");
        }
        check("success", runner, "{'n':1.5}");
        assertEquals("n", columns());
    }

    @Test
    void aViewKeepsOnlyItsOwnColumnNarrow() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "");
        TestRunner runner = runner(EXTEND);
        check("success", runner, "{'a':1,'b':1}");
        database.execute("CREATE VIEW v AS SELECT a FROM t");
        check("success", runner, "{'a':1.5,'b':1.5}");
        assertRows("1|1|null null|1.5|1.5", "SELECT * FROM t ORDER BY b");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void severalTasksWidenOneTableWhileOthersLoadIt(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'id':0,'a':1,'b':1,'c':1,'l':[{'q':1}]}", EXTEND, "Key Columns=id", "Nested Values=tables");
        List<Callable<String>> tasks = new ArrayList<>();
        for (int task = 0; task < 4; task++) {
            TestRunner runner = runner(EXTEND, "Nested Values=tables");
            int own = task;
            tasks.add(() -> {
                Set<String> outcomes = new HashSet<>();
                for (int file = 1; file <= 6; file++) {
                    String members = own == 3 || file < 3
                            ? "'a':1,'l':[{'q':1}]"
                            : "'" + "abc".charAt((own + file) % 3) + "':0.5,'l':[{'q':0.5}],'m':[{}]";
                    int first = 1000 * own + 100 * file;
                    outcomes.add(load(runner, rows(50, i -> "{'id':" + (first + i) + "," + members + "}"), Map.of())
                            .shown());
                }
                return outcomes.toString();
            });
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(tasks.size())) {
            for (Future<String> outcome : pool.invokeAll(tasks)) {
                assertEquals("[success]", outcome.get());
            }
        }
        assertEquals("id a b c", columns());
        assertRows(
                "1201|600",
                "SELECT count(*), (SELECT count(*) FROM t__m) FROM t WHERE (SELECT sum(q) FROM t__l) = 901");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void severalTasksMakeTheSameTablesAtOnce(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");

        CyclicBarrier start = new CyclicBarrier(5);
        List<Callable<String>> tasks = new ArrayList<>();
        for (int task = 0; task < start.getParties(); task++) {
            TestRunner runner =
                    runner(EXTEND, "Table Name=${table}", "Nested Values=tables", "Key Columns=id", "Label=${label}");
            Random random = new Random(task);
            int first = 10 * task;
            tasks.add(() -> {
                Set<String> outcomes = new HashSet<>();
                for (int file = 0; file < 6; file++) {
                    String input = rows(
                            2,
                            i -> "{'id':%s,'k%s':1,'l%s':[{'q':%s}]}"
                                    .formatted(
                                            first + i,
                                            random.nextInt(3),
                                            random.nextInt(3),
                                            random.nextInt(4) == 0 ? "2.5" : "1"));
                    start.await();
                    Outcome outcome = load(runner, input, Map.of("table", "t" + file, "label", "" + first));
                    outcomes.add(outcome.shown().equals("success") ? "success" : outcome.shown() + outcome.messages());
                }
                return outcomes.toString();
            });
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(tasks.size())) {
            for (Future<String> outcome : pool.invokeAll(tasks)) {
                assertEquals("[success]", outcome.get());
            }
        }
        assertRows("10", "SELECT count(*) FROM t0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aColumnThatAnotherTaskHasMadeSinceTheSnapshotIsKnownToBeOurs(boolean followsAnotherTable) throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "");
        check("success", "{'a':1}", EXTEND);
        check("success", "{'a':1}", EXTEND, "Table Name=u");
        try (Connection late = database.getConnection();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.executeQuery("SELECT * FROM jsonload_columns").close();
            check("success", "{'q':1}", EXTEND);
        }
        Message drifting = new Message("{'q':2.5}", "table", "t");
        TestRunner runner = runner(EXTEND, "Table Name=${table}");
        if (followsAnotherTable) {
            checkAll("success, success", runner, new Message("{'a':2}", "table", "u"), drifting);
        } else {
            checkAll("success", runner, drifting);
        }
        database.closeConnections();
        assertRows("1", "SELECT count(*) FROM t WHERE q = 2.5");
    }

    @Test
    void aTableThatIsMadeAgainSinceTheSnapshotIsKnownToBeOursThoughItOnceWasTheUsers() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "");
        check("success", "{'q':1}", EXTEND);
        database.execute("DELETE FROM jsonload_columns");
        check("success", "{'q':1}");
        database.execute("DROP TABLE t");
        try (Connection late = database.getConnection();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.executeQuery("SELECT * FROM jsonload_columns").close();
            check("success", "{'q':1}", EXTEND);
        }
        check("success", "{'q':2.5}", EXTEND);
        database.closeConnections();
        assertRows("1", "SELECT count(*) FROM t WHERE q = 2.5");
    }

    @Test
    void aLoadOfAKnownTableOfTheUsersDoesNotKeepOthersFromMakingTables() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "CREATE TABLE v (t text, id int PRIMARY KEY)");
        check("success", "{'t':'a','id':0}", EXTEND, "Table Name=a");
        check("success", "{'t':'v','id':0}", "Table Name=v");
        TestRunner waiting = runner("Table Name=", "Table From Row=t", "Allowed Tables=*");
        try (ExecutorService tasks = Executors.newFixedThreadPool(1);
                Connection holder = database.getConnection();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("INSERT INTO v VALUES ('v', 1)");
            Future<Outcome> held = tasks.submit(() -> load(waiting, "{'t':'a','id':1}{'t':'v','id':1}", Map.of()));
            while (!held.isDone() && !isInsertWaiting(statement)) {
                Thread.sleep(20);
            }
            check("success", "{'z':1}", EXTEND, "Table Name=w");
            assertTrue(isInsertWaiting(statement));
            holder.rollback();
            assertEquals("success", held.get().shown());
        }
    }

    private static boolean isInsertWaiting(Statement statement) throws SQLException {
        try (ResultSet inserts = statement.executeQuery(
                "SELECT 1 FROM information_schema.processlist WHERE db = database() AND info LIKE 'INSERT%`v`%'")) {
            return inserts.next();
        }
    }

    @Test
    void aKeyTwiceIsBadInAColumnThatMayYetGetLeaves() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'id':1,'x':1}", UPSERT);
        check("success 1:duplicate", "{'id':2,'x':1,'x':2}{'id':3}", UPSERT);
    }

    @Test
    void aRowWithoutAValueYetLoadsAndColumnTypesPinsAColumnLater() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'n':1}", EXTEND);
        check("success", "{'a':null}{'l':[],'o':{}}", EXTEND, "Nested Values=tables");
        check("success 1:type", "{'n':0.5}{'n':2}", EXTEND, "Column Types=n BIGINT");
        assertRows("4|2", "SELECT count(*), count(n) FROM t");
    }

    @Test
    void twoSpellingsOfAnObjectKeepTheirOtherKeysApart() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        for (String row : List.of(
                "{'id':1,'userMap':{'a':1}}",
                "{'id':2,'userMap':{'12345':1}}",
                "{'id':3,'userMap':{'12345':1},'user_map':{'12345':2}}")) {
            check("success", row, UPSERT);
        }
        assertRows("3|null|{\"12345\":1}|{\"12345\":2}", "SELECT * FROM t WHERE id = 3");
    }
}
