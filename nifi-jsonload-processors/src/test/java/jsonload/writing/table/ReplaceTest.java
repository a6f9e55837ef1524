package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jsonload.nifi.SplitJsonRows;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplaceTest extends TableTest {

    private static final String REPLACE = "Operation=replace";

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aRowThatStaysIsUpdatedWholeAndTheOthersGo(ScratchDatabase.Kind kind) throws Exception {
        open(kind, """
        CREATE TABLE t (id INT PRIMARY KEY, n INT DEFAULT 7, name TEXT); \
        CREATE TABLE fact (id INT, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)""");
        TestRunner runner = runner(REPLACE);
        check("success", runner, rows(300, i -> "{'id':" + i + ",'n':1,'name':'old'}"));
        database.execute("INSERT INTO fact VALUES (1), (200)");
        check("success", runner, rows(300, i -> "{'id':" + (150 + i) + "}"));
        assertRows("300|150|7|0", "SELECT count(*), min(id), min(n), count(name) FROM t");
        assertRows("200", "SELECT id FROM fact");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void nothingIsEmptiedByAccident(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n > 0)); INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
        assertStops("Min Rows (1)", "", REPLACE);
        assertStops("Min Rows (2)", "{'id':1}{'id':2}", REPLACE, "Min Rows=2", "Where=id = 1");
        assertStops("A bad row fails a replace", "{'id':1}{'id':2,'n':0}", REPLACE);
        assertStops("same key", "{'id':1}{'id':1}", REPLACE);
        assertStops("truncated", "[{'id':1},{'id':", REPLACE, "Max Filter Ratio=1");
        TestRunner splitter = TestRunners.newTestRunner(SplitJsonRows.class);
        splitter.enqueue("{\"id\":1}");
        splitter.run();
        MockFlowFile piece = splitter.getFlowFilesForRelationship("splits").getFirst();
        assertTrue(load(runner(REPLACE), piece.getContent(), piece.getAttributes())
                .messages()
                .contains("SplitJsonRows"));
        assertRows("4|10", "SELECT count(*), sum(n) FROM t");
        check(
                "success 1:type 2:database 4:database 5:type",
                "{'id':1,'n':'x'}{'id':2,'n':0}{'id':3,'n':9}{'id':3,'n':8}{'id':'x'}",
                REPLACE,
                "Max Bad Rows=9");
        assertRows("1|1 2|2 3|9", "SELECT * FROM t ORDER BY 1");
        check("success", "[]", REPLACE, "Min Rows=0");
        assertRows("", "SELECT * FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aUniqueValueMayMoveToAnotherRow(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, place INT NOT NULL UNIQUE)");
        TestRunner runner = runner(REPLACE);
        check("success", runner, rows(50, i -> "{'id':" + i + ",'place':" + i + "}"));
        check("success", runner, rows(49, i -> "{'id':" + i + ",'place':" + (i + 1) + "}") + "{'id':99,'place':0}");
        assertRows("50|49", "SELECT count(*), max(place - id) + 48 FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTreeIsReplacedWhateverItsOrder(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT, FOREIGN KEY (parent) REFERENCES t (id)); INSERT INTO t VALUES (1, NULL), (2, 1), (3, 2), (4, 3)");
        check("success", "{'id':4,'parent':6}{'id':6,'parent':5}{'id':5}", REPLACE);
        assertRows("4|6 5|null 6|5", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, SERIAL PRIMARY KEY", "MARIADB, INT AUTO_INCREMENT PRIMARY KEY", "SQLITE, INTEGER PRIMARY KEY"
    })
    void rowsWhoseKeysTheDatabaseMakesUpStay(ScratchDatabase.Kind kind, String key) throws Exception {
        open(kind, "CREATE TABLE t (id " + key + ", code INT UNIQUE); INSERT INTO t (code) VALUES (1), (2)");
        check("success", "{'code':3}{'id':2,'code':2}", REPLACE);
        assertRows("2 3", "SELECT code FROM t ORDER BY 1");
        check("success", "{'code':3}{'code':4}", REPLACE);
        assertRows("3 4", "SELECT code FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, id", "POSTGRES, ''", "MARIADB, id", "MARIADB, ''", "SQLITE, id", "SQLITE, ''"})
    void childrenAreReplacedAndRemoved(ScratchDatabase.Kind kind, String key) throws Exception {
        open(kind, "");
        TestRunner runner = runner(REPLACE, "Table Changes=extend", "Nested Values=tables", "Key Columns=" + key);
        check("success", runner, rows(200, i -> "{'id':'k" + i + "','l':[{'x':1,'m':[{'y':1}]}]}"));
        check("success", runner, "{'id':'k1'}{'id':'k2','l':[{'x':2,'m':[{'y':3}]}]}");
        assertRows("k1 k2", "SELECT id FROM t ORDER BY 1");
        assertRows("2|3", "SELECT x, y FROM t__l, t__l__m");
    }

    @Test
    void aTriggerThatChangesKeysFailsTheLoad() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, """
        CREATE TABLE t (id TEXT PRIMARY KEY, n INT); INSERT INTO t VALUES ('a', 1); \
        CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.id = lower(NEW.id);RETURN NEW;END'; \
        CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()""");
        assertStops("trigger changes their keys", "{'id':'A'}", REPLACE);
        assertRows("a", "SELECT id FROM t");
    }

    @ParameterizedTest
    @CsvSource({"MARIADB, utf8mb4_general_ci", "SQLITE, NOCASE"})
    void keysCompareAsTheTableComparesThem(ScratchDatabase.Kind kind, String collation) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id VARCHAR(9) COLLATE " + collation
                        + " PRIMARY KEY, n INT); INSERT INTO t VALUES ('a', 1), ('b', 1)");
        check("success 2:database", "{'id':'A','n':2}{'id':'a','n':3}", REPLACE, "Max Bad Rows=1");
        assertRows("a|2", "SELECT * FROM t");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, PRIMARY KEY", "POSTGRES, ''", "MARIADB, PRIMARY KEY", "MARIADB, ''"})
    void readersSeeOneWholeInputWhileTwoTasksReplace(ScratchDatabase.Kind kind, String key) throws Exception {
        open(kind, "CREATE TABLE t (id INT " + key + ", n INT)");
        IntFunction<String> input = n -> rows(300, i -> "{'id':" + (100 * n + i) + ",'n':" + n + "}");
        check("success", input.apply(0), REPLACE);
        List<TestRunner> tasks = List.of(runner(REPLACE), runner(REPLACE));
        IntStream.range(0, 12).forEach(n -> tasks.get(n % 2).enqueue(Trial.json(input.apply(n))));
        List<Thread> threads =
                tasks.stream().map(task -> Thread.ofPlatform().start(task::run)).toList();
        do {
            assertRows("300|1", "SELECT count(*), count(DISTINCT n) FROM t");
        } while (threads.stream().anyMatch(Thread::isAlive));
        tasks.forEach(task -> task.assertAllFlowFilesTransferred("success", 6));
    }

    @Test
    void aRowThatATriggerFindsUnchangedStaysWithItsChildren() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, """
        CREATE TABLE t (id INT PRIMARY KEY, n INT); CREATE TABLE t__l (t_id INT, x INT); \
        CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()""");
        for (String counts : List.of("1 0 0 0", "0 0 1 1")) {
            assertEquals(
                    counts,
                    check("success", "{'id':1,'n':1,'l':[{'x':5}]}", REPLACE, "Nested Values=tables")
                            .counts());
            assertRows("1|5", "SELECT id, x FROM t, t__l");
        }
    }

    @Test
    void aBadRowKeepsItsStoredRowWhenItsKeyIsComputed() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id TEXT PRIMARY KEY, total INT); INSERT INTO t VALUES ('a', 1), ('b', 1), ('c', 1), ('d', 1)");
        check(
                "success 1:shape 2:expression 3:unknown",
                "[[1],{'code':'A','price':'x'},{'code':'B','price':1,'odd':1},{'code':'C','price':2}]",
                REPLACE,
                "Columns=code, price, total = price * 2, id = lower(code)",
                "Unknown Fields=reject",
                "Max Bad Rows=3");
        assertRows("a|1 b|1 c|4", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aChildTableThatTwoRootsShareKeepsTheOthersRows(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        for (String table : List.of("a", "b", "b")) {
            check(
                    "success",
                    "{'n':1,'items':[{'x':'" + table + "'}]}",
                    REPLACE,
                    "Table Name=" + table,
                    "Table Changes=extend",
                    "Child Tables=items = $.items");
        }
        assertRows("a b", "SELECT x FROM items ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void childrenGoWithTheirRootWhateverLinksThem(ScratchDatabase.Kind kind) throws Exception {
        open(kind, """
        CREATE TABLE t (id INT PRIMARY KEY, code INT UNIQUE); CREATE TABLE t__l (t_id INT, x INT); CREATE TABLE t__m (t_code VARCHAR(9), x INT); \
        INSERT INTO t VALUES (1, NULL), (2, 2); INSERT INTO t__l VALUES (1, 1); INSERT INTO t__m VALUES ('2', 2)""");
        check(
                "success",
                "{'id':3,'code':3,'l':[{'x':3}],'m':[{'x':4}]}",
                REPLACE,
                "Key Columns=code",
                "Nested Values=tables");
        assertRows("3|3|4", "SELECT id, t__l.x, t__m.x FROM t, t__l, t__m");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, ON DELETE SET NULL", "MARIADB, ON DELETE CASCADE", "SQLITE, DEFERRABLE INITIALLY DEFERRED"})
    void aRowMayNotReferToOneThatLeaves(ScratchDatabase.Kind kind, String action) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT, FOREIGN KEY (parent) REFERENCES t (id) " + action
                        + "); INSERT INTO t VALUES (1, NULL), (2, 1)");
        check("failure", "{'id':3,'parent':1}{'id':4}", REPLACE);
        check("success", "{'id':5}", REPLACE);
        assertRows("5", "SELECT id FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void freeingRowsOfEachOtherChangesNoOtherTable(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, org INT, parent INT, UNIQUE (org, id), FOREIGN KEY (org, parent) REFERENCES t (org, id)); "
                        + "CREATE TABLE other (org INT, tid INT, FOREIGN KEY (org, tid) REFERENCES t (org, id) ON UPDATE CASCADE); "
                        + "INSERT INTO t VALUES (1, 5, NULL), (2, 5, NULL); INSERT INTO other VALUES (5, 2)");
        check("failure", "{'id':1,'org':5}", "Operation=replace");
        assertRows("5|2", "SELECT * FROM other");
    }
}
