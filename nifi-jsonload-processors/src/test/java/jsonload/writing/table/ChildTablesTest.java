package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.nifi.PutDatabaseJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChildTablesTest extends TableTest {
    private static final String EXTEND = "Table Changes=extend";
    private static final String TABLES = "Nested Values=tables";
    private static final String[] UPSERT = {EXTEND, TABLES, "Operation=upsert", "Key Columns=id", "Delete When=op = 'd'"
    };

    private static String counter(ScratchDatabase.Kind kind) {
        return switch (kind) {
            case POSTGRES -> "SERIAL PRIMARY KEY";
            case MARIADB -> "INT AUTO_INCREMENT PRIMARY KEY";
            default -> "INTEGER PRIMARY KEY";
        };
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void eachKindOfValueHasItsPlace(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(UPSERT);
        check("success", runner, "{'id':1,'l':[]}");
        assertEquals("id", columns());
        Outcome outcome = check(
                "success",
                runner,
                "{'id':1,'l':[{'a':1,'_index':7},2,null,{}]}{'id':2,'l':{'a':3}}{'id':3,'l':'none'}{'id':4,'l':[5]}");
        assertEquals("6", outcome.attributes().get("jsonload.rows.children"));
        assertRows(
                "1|0|1|null 1|1|null|2 1|2|null|null 1|3|null|null 2|0|3|null 4|0|null|5",
                "SELECT t_id, _index, a, value FROM t__l ORDER BY 1, 2");
        check("success", runner, "{'id':1,'l':'gone'}{'id':2,'l':null}{'id':3,'l':[{'a':4}]}{'id':4}");
        assertRows("1|gone 2|null 3|null 4|null", "SELECT * FROM t ORDER BY 1");
        assertRows("3 4", "SELECT t_id FROM t__l ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aReplacedObjectAndADeleteRemoveAllLevels(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", rows(4, id -> "{'id':" + id + ",'o':{'k':1,'l':[{'m':[{'x':1}]}]}}"), UPSERT);
        check("success", "{'id':0,'o':{'k':2}}{'id':1,'o':null}", UPSERT);
        check("success", "{'id':2}", "Operation=delete");
        assertRows("3|3", "SELECT l.t_id, m.t_id FROM t__o_l l, t__o_l__m m");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void namesThatAreTakenOrTooLongAndLevelsPastFour(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t__other (x INT)");
        String row = "{'a_b':[{'v':1}],'a':{'b':[{'v':2}]},'other':[{'v':3}],'" + "k".repeat(70)
                + "':[{'v':4}],'l':[{'l':[{'l':[{'l':[{'l':[{'v':5}]}]}]}]}]}";
        for (int load = 0; load < 2; load++) {
            assertEquals("8", check("success", row, EXTEND, TABLES).attributes().get("jsonload.rows.children"));
        }
        assertRows("8", "SELECT count(*) FROM jsonload_columns WHERE holds = 'elements'");
        assertRows("2|0", "SELECT count(l), (SELECT count(*) FROM t__other) FROM t__l__l__l__l JOIN t USING (_row_id)");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void keysThatTheDatabaseGeneratesLinkTwoLevels(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                ("CREATE TABLE t (id #, code VARCHAR(9) UNIQUE); CREATE TABLE items (id #, owner INT NOT NULL, sku VARCHAR(9), FOREIGN KEY (owner) REFERENCES t (id)); "
                                + "CREATE TABLE taxes (item INT NOT NULL, _index INT, rate INT CHECK (rate > 0), FOREIGN KEY (item) REFERENCES items (id))")
                        .replace("#", counter(kind)));
        String children = "Child Tables=items = $.o.items, taxes = $.o.items[*].taxes";
        String stored =
                "SELECT code, sku, _index, rate FROM t JOIN items ON owner = t.id JOIN taxes ON item = items.id ORDER BY 1, 2, 3";
        Outcome outcome = check(
                "success 2:database",
                "{'code':'a','o':{'items':[{'sku':'x','taxes':[1,2]}]}}{'code':'b','o':{'items':[{'sku':'y'},{'sku':'y','taxes':[3,0]}]}}{'code':'c','o':{'items':[{'sku':'z','taxes':[4]}]}}",
                children);
        assertTrue(outcome.messages().contains("o.items[1].taxes[1]"), outcome.messages());
        assertRows("a|x|0|1 a|x|1|2 c|z|0|4", stored);
        check(
                "success",
                "{'code':'a','o':{'items':[{'sku':'w','taxes':[5]}]}}{'code':'c','op':'d'}{'code':'d','o':{'items':[{'sku':'v','taxes':[6]}]}}",
                children,
                "Operation=upsert",
                "Key Columns=code",
                "Delete When=op = 'd'");
        assertRows("a|w|0|5 d|v|0|6", stored);
        assertRows("2|2", "SELECT count(*), (SELECT count(*) FROM taxes) FROM items");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aChildMadeByHandIsFoundByItsName(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id BIGINT PRIMARY KEY)");
        TestRunner runner = runner(TABLES);
        check("success", runner, "{'id':1}");
        database.execute("CREATE TABLE t__a_tags (t_id DECIMAL(4), tag VARCHAR(3))");
        Outcome outcome = check(
                "success 2:type 3:database",
                runner,
                "{'id':2,'a':{'tags':['x',{'tag':'y','z':1}]}}{'id':3,'a':{'tags':['long']}}{'id':100000,'a':{'tags':['x']}}");
        assertEquals("a_tags.z", outcome.attributes().get("jsonload.keys.ignored"));
        assertRows("2|x 2|y", "SELECT * FROM t__a_tags ORDER BY 2");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aBadChildAddsNoColumnAndPathsLeaveChildrenWorking(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE items (t_id INT, qty INT)");
        check(
                "success 1:type 3:duplicate",
                "{'id':1,'new':1,'l':[{'qty':'x'}]}{'id':2,'l':[{'qty':1}]}{'id':3,'l':[],'l':[]}",
                EXTEND,
                "Child Tables=items = $.l");
        assertEquals("id", columns());
        check(
                "success",
                "{'k':4,'l':[{'qty':2}]}{'k':5,'l':[{'qty':3}]}",
                "JSON Paths=$.k",
                "Columns=id",
                "Where=id < 5",
                "Child Tables=items = $.l");
        assertRows("2|1 4|2", "SELECT * FROM items ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void anUpsertKeepsTheIdOfARowWithoutAKey(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'n':1,'l':[{'x':1}]}{'n':2,'l':[{'x':2}]}", EXTEND, TABLES);
        database.execute("CREATE UNIQUE INDEX by_n ON t (n)");
        check("success", "{'n':1}{'n':2,'l':[{'x':3}]}{'n':3,'l':[{'x':4}]}", "Operation=upsert", "Key Columns=n");
        assertRows("1|1 2|3 3|4", "SELECT n, x FROM t__l LEFT JOIN t USING (_row_id) ORDER BY 1");
    }

    @Test
    void aRowThatATriggerDropsChangesNoChild() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'id':1,'l':[{'x':1}]}{'id':2,'l':[{'x':2}]}", UPSERT);
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            for (String event : List.of("INSERT ON t WHEN NEW.id = 3", "DELETE ON t WHEN OLD.id = 1")) {
                statement.execute("CREATE TRIGGER no_" + event.charAt(0) + " BEFORE " + event
                        + " BEGIN SELECT RAISE(IGNORE); END");
            }
        }
        Outcome outcome = check(
                "success", "{'id':1,'op':'d'}{'id':2,'op':'d'}{'id':3,'l':[{'x':3}]}{'id':4,'l':[{'x':4}]}", UPSERT);
        assertEquals("2", outcome.attributes().get("jsonload.rows.skipped"));
        assertRows("1 4", "SELECT x FROM t__l ORDER BY 1");
    }

    /** The time limit only ends a load that has become quadratic. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "SQLITE"})
    @Timeout(120)
    void oneRowWithManyChildrenAndManyRowsWithARefusedOne(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE t__l (t_id INT, _index INT, x INT CHECK (x >= 0), PRIMARY KEY (t_id, _index))");
        check(
                "success",
                "{'id':-1,'l':[" + rows(100_000, i -> "{'x':" + i + "}").replace('\n', ',') + "]}",
                TABLES);
        Outcome outcome = load(
                runner(TABLES, "When No Row Is Good=reject"),
                rows(3000, id -> "{'id':" + id + ",'l':[1,2,3,4,-1]}"),
                Map.of());
        assertEquals(
                3000,
                outcome.rejects().stream()
                        .filter(reject -> reject.get("reason").asText().contains("l[4]"))
                        .count());
        assertRows("100000|1", "SELECT count(*), (SELECT count(*) FROM t) FROM t__l WHERE x = _index");
    }

    @Test
    void wrongSettingsAreNamed() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT); CREATE TABLE items (x INT)");
        for (String text : List.of(
                "items", "a = $", "a = $.b[0]", "a = ^.b", "a = $.b, A = $.c", "a = $.b[*].c", "a = $.b, $.c")) {
            runner("Child Tables=" + text).assertNotValid();
        }
        assertStops("primary key", "{'id':1}", "Child Tables=items = $.l");
        assertStops("cannot be a child", "{'id':1}", "Child Tables=T = $.l");
        database.execute("CREATE TABLE k (id INT PRIMARY KEY)");
        assertStops("no table", "{'id':1}", "Table Name=k", "Child Tables=none = $.l");
    }

    @Test
    void verifyShowsEachTableAndChangeAndMakesNone() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'id':1,'l':[{'x':1}]}", UPSERT);
        PutDatabaseJson processor = new PutDatabaseJson();
        TestRunner runner = database.runner(processor, UPSERT);
        String shown = processor
                .verify(
                        runner.getProcessContext(),
                        runner.getLogger(),
                        Map.of(
                                "jsonload.sample",
                                Trial.json("{'id':2,'l':[{'x':0.5,'m':[{'y':1}]}]}{'id':3,'l':[{'x':1,'x':2}]}")))
                .stream()
                .map(result -> result.getVerificationStepName() + ": " + result.getExplanation())
                .collect(Collectors.joining("\n"));
        for (String expected : List.of(
                "Child table: t__l, for l[*], exists",
                "Column t__l.x: From $.x",
                "Child table (2): t__l__m, for l[*].m[*], would be created",
                "x of t__l takes wider values",
                "CREATE TABLE \"t__l__m\"",
                "Bad row: row 2",
                "1 loaded, 1 rejected")) {
            assertTrue(shown.contains(expected), shown);
        }
        assertRows("0", "SELECT count(*) FROM sqlite_master WHERE name = 't__l__m'");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aTableWhoseNameStartsLikeAnothersStaysItsOwnArrays(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'id':1,'l':[{'x':1}],'l__r':[{'x':2}]}", UPSERT);
        check("success", "{'id':2,'l':[{'r':[{'x':3}]}]}", UPSERT);
        assertRows(
                "1|2|3",
                "SELECT t_id, x, (SELECT count(*) FROM jsonload_columns WHERE holds = 'elements') FROM t__l__r");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void childrenFollowTheKeyAsItIsStored(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id # PRIMARY KEY)"
                        .replace(
                                "#",
                                switch (kind) {
                                    case POSTGRES -> "CHAR(5)";
                                    case MARIADB -> "VARCHAR(768) COLLATE utf8mb4_general_ci";
                                    default -> "TEXT COLLATE RTRIM";
                                }));
        check("success", "{'id':'a','l':[{'x':1}]}{'id':'b','l':[{'x':2}]}", UPSERT);
        check("success", "{'id':'a ','l':[{'x':3}]}{'id':'b ','op':'d'}", UPSERT);
        assertRows("a|3", "SELECT t_id, x FROM t__l");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void expressionsSeeAnArrayThatHasATable(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner =
                runner(EXTEND, TABLES, "Key Columns=id", "Where=l IS NOT NULL", "Columns=n = json_length(l)");
        check("success", runner, "{'id':1,'l':[{'x':1},{'x':2}]}{'id':2}");
        assertEquals("id n", columns());
        assertRows("1|2|2", "SELECT id, n, (SELECT count(*) FROM t__l) FROM t");
        assertFalse(warnings(runner).contains("No row had"), warnings(runner));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aDeleteFindsEveryTableThatHasHadTheArray(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE t__own (t_id INT, x INT)");
        check("success", rows(3, id -> "{'id':" + id + ",'own':[1],'l':[{'x':1}]}"), EXTEND, TABLES);
        check("success", "{'id':0}", "Operation=delete");
        check("success", "{'id':1,'l':[{'x':2}]}", EXTEND, "Operation=upsert", "Child Tables=c = $.l");
        assertRows("2|2|1", "SELECT (SELECT count(*) FROM t__own), t__l.t_id, c.t_id FROM t__l, c");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aRootThatIsMadeAgainInheritsNoChildren(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        for (int load = 0; load < 2; load++) {
            database.execute("DROP TABLE IF EXISTS t");
            assertTrue(check("success", "{'id':1,'l':[{'x':1}]}", EXTEND, TABLES, "Key Columns=id")
                    .attributes()
                    .get("jsonload.table.changes")
                    .contains(load == 0 ? "t__l with" : "t__l_"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "COLLATE utf8mb4_bin", "COLLATE utf8mb4_unicode_ci"})
    void anUpsertReplacesChildrenUnderAnyCollationAndAfterTheRootWasEmptied(String collation) throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "CREATE TABLE t (id VARCHAR(700) " + collation + " PRIMARY KEY)");
        String row = "{'id':'" + "a".repeat(600) + "','l':[{'x':#}]}";
        check("success", row.replace("#", "1"), UPSERT);
        check("success", row.replace("#", "2"), UPSERT);
        database.execute("DELETE FROM t");
        check("success", row.replace("#", "3"), UPSERT);
        assertRows("600|3", "SELECT length(t_id), x FROM t__l");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, BYTEA", "MARIADB, VARBINARY(8)", "SQLITE, BLOB"})
    void aLinkOfBytesIsTheRoots(ScratchDatabase.Kind kind, String type) throws Exception {
        open(kind, "CREATE TABLE t (id VARCHAR(20), b " + type + ", PRIMARY KEY (id, b))");
        check(
                "success",
                "{'id':'a','b':'YWJjZA==','l':[{'x':1}]}{'id':'b','b':'/wAB','l':[{'x':1}]}",
                EXTEND,
                TABLES,
                "Operation=upsert");
        assertRows("2", "SELECT count(*) FROM t JOIN t__l ON b = t_b");
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, utf8mb4_bin, utf8mb4_general_ci, A",
        "MARIADB, latin1_bin, utf8mb4_general_ci, A",
        "MARIADB, latin1_general_cs, latin1_swedish_ci, A",
        "SQLITE, BINARY, NOCASE, A",
        "SQLITE, BINARY, RTRIM, 'a '"
    })
    void aLinkWithALooserCollationKeepsTheChildrenOfAnotherKey(
            ScratchDatabase.Kind kind, String root, String link, String other) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id VARCHAR(20) COLLATE %s PRIMARY KEY); CREATE TABLE t__l (t_id VARCHAR(20) COLLATE %s, x INT)"
                        .formatted(root, link));
        check("success", "{'id':'a','l':[{'x':1}]}", TABLES, "Operation=upsert");
        check("success", "{'id':'" + other + "','l':[{'x':2}]}", TABLES, "Operation=upsert");
        check("success", "{'id':'" + other + "','l':[{'x':4}]}", TABLES, "Operation=upsert");
        assertRows("5", "SELECT sum(x) FROM t__l");
    }

    @Test
    void aLinkOfTextUnderANumberIsFoundByItsText() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (id BIGINT PRIMARY KEY); CREATE TABLE t__l (t_id VARCHAR(30), x INT); INSERT INTO t__l VALUES ('07', 4)");
        check("success", "{'id':7,'l':[{'x':1}]}", TABLES, "Operation=upsert");
        check("success", "{'id':7,'l':[{'x':2}]}", TABLES, "Operation=upsert");
        assertRows("6", "SELECT sum(x) FROM t__l");
    }

    @Test
    void aLinkOfManyTextsLeavesRoomToWidenItsNumber() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "");
        for (String number : List.of("1", "1.5")) {
            check(
                    "success",
                    "{'a':'a','b':'b','c':'c','n':" + number + ",'l':[{'x':1}]}",
                    EXTEND,
                    TABLES,
                    "Key Columns=a,b,c,n");
        }
        assertRows("2", "SELECT count(*) FROM t JOIN t__l ON n = t_n");
    }

    @Test
    void aLinkOfAnyTypeIsTheRootsAfterATrigger() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, """
   CREATE TABLE t (a TIMESTAMPTZ, b BYTEA, c BOOLEAN, PRIMARY KEY (a, b, c));
   CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS E'BEGIN RETURN NEW\\073 END';
   CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()""");
        check("success", "{'a':'2026-03-09T10:00:00.5+02:00','b':'/wAB','c':true,'l':[{'x':7}]}", EXTEND, TABLES);
        assertRows("7", "SELECT x FROM t JOIN t__l ON (a, b, c) = (t_a, t_b, t_c)");
    }

    @Test
    void anExpressionMayNameAnArrayAsAColumnWouldBeNamed() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'id':1,'lineItems':[{'x':1}]}", EXTEND, TABLES, "Key Columns=id");
        check(
                "success",
                "{'id':2,'lineItems':[{'x':1}]}{'id':3,'lineItems':5}{'id':4}{'id':5,'line_items':[{'x':1}]}",
                EXTEND,
                TABLES,
                "Key Columns=id",
                "Where=line_items IS NOT NULL");
        assertRows("4|11", "SELECT count(*), sum(id) FROM t");
    }

    @Test
    void namedGrandchildrenBelongToTheNamedChild() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check("success", "{'id':1,'l':[{'x':1}]}", UPSERT);
        database.execute(
                "CREATE TABLE c (cid INTEGER PRIMARY KEY, t_id INT REFERENCES t(id), x INT); CREATE TABLE d (cid INT REFERENCES c(cid), y INT)");
        check(
                "success",
                "{'id':1,'l':[{'x':2,'m':[{'y':3}]}]}",
                "Operation=upsert",
                "Child Tables=c = $.l, d = $.l[*].m");
        assertRows("2|3|0", "SELECT x, y, (SELECT count(*) FROM t__l) FROM c JOIN d USING (cid)");
    }

    @Test
    void aMapOfArraysIsDataAndTablesAreLimited() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String tables = "SELECT count(*) FROM sqlite_master WHERE name GLOB 't__*' AND type = 'table'";
        check("success", rows(300, id -> "{'id':" + id + ",'m':{'u" + id + "':[{'a':1}]}}"), UPSERT);
        assertEquals("id m", columns());
        check("success", rows(60, id -> "{'id':" + id + ",'l" + id + "':[{'a':[{}],'b':[{}]}]}"), UPSERT);
        assertRows("100", tables);
    }

    @Test
    void aRefusedChildAmongManyIsNamed() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE t__l (t_id INT, x INT CHECK (x <> 20))");
        String messages = check(
                        "success 1:database",
                        "{'id':1,'l':" + IntStream.range(0, 50).boxed().toList() + "}",
                        TABLES,
                        "When No Row Is Good=reject")
                .messages();
        assertTrue(messages.contains("l[20]"), messages);
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, TEXT", "MARIADB, VARCHAR(9) COLLATE utf8mb4_nopad_bin"})
    void aPaddedLinkTakesNoKeyThatEndsInASpace(ScratchDatabase.Kind kind, String key) throws Exception {
        open(kind, "");
        database.execute("CREATE TABLE t (id " + (database.isMySql() ? key.replace("nopad", "0900") : key)
                + " PRIMARY KEY); CREATE TABLE t__l (t_id CHAR(10), x INT)");
        for (int x = 1; x <= 2; x++) {
            check(
                    "success 2:database",
                    "{'id':'a','l':[{'x':%s}]}{'id':'a ','l':[{'x':9}]}".formatted(x),
                    TABLES,
                    "Operation=upsert");
        }
        assertRows("2", "SELECT x FROM t__l");
    }
}
