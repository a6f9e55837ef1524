package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.testing.ScratchDatabase;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MirrorTest extends TableTest {
    private static final String UNAVAILABLE = "'__debezium_unavailable_value'";

    private TestRunner mirror(String... more) throws Exception {
        return runner(ArrayUtils.addAll(
                new String[] {"Source Format=debezium", "Operation=upsert", "When No Row Is Good=reject"}, more));
    }

    private static String event(String operation, int lsn, String row) {
        return "{'op':'%s','%s':%s,'source':{'lsn':%s}}"
                .formatted(operation, operation.equals("d") ? "before" : "after", row, lsn);
    }

    private static String typed(String fields, String row) {
        return "{'schema':{'type':'struct','fields':[{'field':'after','type':'struct','fields':[{'field':'id','type':'int32'},%s]}]},'payload':%s}"
                .formatted(fields, event("c", 1, row));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTruncateTakesTheChildrenAndComesInItsPlace(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE t__items (id INT, n INT, FOREIGN KEY (id) REFERENCES t (id))");
        String before = rows(300, i -> event("c", 1, "{'id':" + i + ",'items':[{'n':1}]}"));
        Outcome outcome = check(
                "success",
                mirror("Nested Values=tables"),
                before + event("t", 2, "null") + "\nnull\n" + event("m", 2, "null")
                        + event("c", 3, "{'id':7,'items':[{'n':2}]}"));
        assertEquals("302 0 1 0", outcome.counts());
        assertRows("7", "SELECT * FROM t");
        assertRows("7|2", "SELECT * FROM t__items");
    }

    @Test
    void aTruncateThatTheDatabaseRefusesIsABadRow() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE other (id INT REFERENCES t); INSERT INTO t VALUES (1), (2); INSERT INTO other VALUES (2)");
        check("success 1:database", mirror(), event("t", 2, "null") + event("c", 3, "{'id':3}"));
        check("success", mirror("Where=^.source.lsn > 5"), event("t", 2, "null"));
        assertRows("1 2 3", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void shuffledEventsWithVersionsGiveOneTable(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, n INT, lsn VARCHAR(9))");
        TestRunner runner = mirror("Columns=lsn = ^.source.lsn", "Version Column=lsn");
        Random random = new Random(5);
        for (int round = 0; round < 8; round++) {
            List<String> events = new ArrayList<>();
            Map<Integer, Integer> expected = new TreeMap<>();
            for (int step = 0; step < 40; step++) {
                int lsn = round * 40 + step;
                int id = random.nextInt(12);
                String operation = step == 0 || random.nextInt(25) == 0 ? "t" : random.nextInt(5) == 0 ? "d" : "u";
                events.add(event(operation, lsn, "{'id':%s,'n':%s}".formatted(id, lsn)));
                switch (operation) {
                    case "t" -> expected.clear();
                    case "d" -> expected.remove(id);
                    default -> expected.put(id, lsn);
                }
            }
            events.addAll(List.copyOf(events.subList(0, 20)));
            Collections.shuffle(events, random);
            check("success", runner, String.join("\n", events.subList(0, 30)));
            loadAll(
                    runner,
                    events.subList(30, 60).stream()
                            .map(text -> new Message(text))
                            .toList());
            assertRows(
                    expected.entrySet().stream()
                            .map(row -> row.getKey() + "|" + row.getValue())
                            .collect(Collectors.joining(" ")),
                    "SELECT id, n FROM t ORDER BY 1");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void anUnavailableValueNeedsItsStoredRow(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, n INT, body TEXT)");
        String inserts = rows(200, i -> event("c", 1, "{'id':" + i + ",'n':1,'body':'kept'}"));
        Outcome outcome = check(
                "success 401:database",
                mirror(),
                inserts + rows(201, i -> event("u", 2, "{'id':" + i + ",'n':2,'body':" + UNAVAILABLE + "}")));
        assertTrue(outcome.messages().contains("REPLICA IDENTITY FULL"), outcome.messages());
        assertRows("200|2|kept", "SELECT count(*), n, body FROM t GROUP BY n, body");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aSchemaMakesColumnsThatAreOnlyNullSoFar(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "SELECT 1");
        TestRunner runner = mirror("Table Changes=extend", "Key Columns=id");
        String code = "{'field':'code','type':'string'}";
        String day = code + ",{'field':'day','type':'int32','name':'io.debezium.time.Date'}";
        check("success", runner, event("t", 1, "null"));
        check("success", runner, typed(code, "{'id':1,'code':'2020-01-01'}"));
        check("success", runner, typed(day, "{'id':2,'code':'x','day':null}"));
        assertEquals("id code day", columns());
        check("success", runner, typed(day, "{'id':2,'code':'x','day':1}"));
        assertRows("1|2020-01-01|null 2|x|1970-01-02", "SELECT * FROM t ORDER BY 1");
    }

    @Test
    void eventsWithoutSchemasMakeNoColumnOfAMirror() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT PRIMARY KEY, price DECIMAL(6,2))");
        String messages = check("failure", mirror("Table Changes=extend"), event("c", 1, "{'id':1,'cost':'B88='}"))
                .messages();
        assertTrue(messages.contains("schemas.enable"), messages);
        check("success 1:shape", mirror(), event("c", 1, "{'id':1,'price':'B88='}"));
        check("success", mirror("Decimal Handling Mode=precise"), event("c", 1, "{'id':1,'price':'B88='}"));
        assertRows("1|19.99", "SELECT * FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void anImageOfDynamoDbIsTheWholeRow(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9) DEFAULT 'x'); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')");
        check("success", """
            {'eventName':'MODIFY','dynamodb':{'NewImage':{'id':{'N':'1'}}}}
            {'eventName':'REMOVE','dynamodb':{'Keys':{'id':{'N':'2'}}}}
            {'Item':{'id':{'N':'3'}}}""", "Source Format=dynamodb", "Operation=upsert");
        assertRows("1|null 3|c", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void textIsNeverTakenForBytes(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "SELECT 1");
        TestRunner runner = runner("Source Format=dynamodb", "Table Changes=extend", "Columns=b = $.a");
        check("success", runner, "{'a':{'B':'AAEC'}}");
        check("success 1:shape", runner, "{'a':{'S':'John'}}{'a':{'B':'AAEC'}}");
        assertRows("3|3 3|3", "SELECT length(a), length(b) FROM t");
    }

    @Test
    void aFormatForOtherFieldsLeavesTheSourcesTimesAlone() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "SELECT 1");
        String row = "{'a':{'$date':'2022-02-01T10:00:00Z'},'b':'01/02/2022 10:00'}";
        TestRunner runner =
                runner("Source Format=mongodb", "Table Changes=extend", "Timestamp Format=dd/MM/yyyy HH:mm");
        check("success", runner, row);
        assertEquals("a b", columns());
        assertRows("2022-02-01 10:00:00", "SELECT b FROM t WHERE a = '2022-02-01T10:00:00Z'");
        runner("Source Format=mongodb", "Date Format=yyyy-dd-MM").assertNotValid();
    }

    @Test
    void noExpressionReadsAnUnavailableValueAsNull() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id INT PRIMARY KEY, s TEXT, n INT, u TEXT); INSERT INTO t VALUES (1, 'a', 1, 'A')");
        String update = event("u", 2, "{'id':1,'n':2,'s':" + UNAVAILABLE + "}");
        check("success 1:missing", mirror("Where=s <> 'spam'"), update);
        check("success 1:missing", mirror("Columns=u = upper($.s)"), update);
        check("success 1:missing", mirror("Columns=u = upper(^.after.s)"), update);
        check("success 1:missing", mirror("Columns=u = $"), update);
        check("success 1:missing", mirror("Columns=u = upper(^.before.s)"), update);
        check("success 1:missing", mirror("Delete When=$ NOT LIKE '%a%'"), update);
        check(
                "failure",
                event("r", 1, "{'id':2,'s':'b'}") + update,
                "Source Format=debezium",
                "Operation=replace",
                "Where=s <> 'spam'");
        check(
                "success",
                mirror("Nested Values=flatten", "Where=$.s_kind = 1"),
                update.replace("'n'", "'s_kind':1,'n'"));
        check("success", mirror("Columns=u = ^.after.s"), update);
        check("success", mirror("Columns=u = $.s", "Where=n > 0"), update);
        assertRows("1|a|2|A", "SELECT * FROM t");
    }

    @Test
    void oneEpochUnitCannotServeTwoKindsOfColumn() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INT PRIMARY KEY, made TIMESTAMP(3), took INTERVAL)");
        check("failure", mirror("Epoch Unit=millis"), event("c", 1, "{'id':1,'took':3600000000}"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTruncateThatComesFirstIsRemembered(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "SELECT 1");
        TestRunner runner =
                mirror("Table Changes=extend", "Key Columns=id", "Columns=lsn = ^.source.lsn", "Version Column=lsn");
        String insert = typed("{'field':'code','type':'string'}", "{'id':1,'code':'x'}");
        check("success 1:missing", runner, event("t", 9, "null"));
        check("success", runner, insert.replace("'op':'c'", "'op':'t'").replace("'lsn':1", "'lsn':9"));
        assertEquals("0 0 1 1", check("success", runner, insert).counts());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTruncateWithAVersionEmptiesATableThatRefersToItself(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT, lsn INT, FOREIGN KEY (parent) REFERENCES t (id)); INSERT INTO t VALUES (1, NULL, 1), (2, 1, 1)");
        check("success", mirror("Columns=lsn = ^.source.lsn", "Version Column=lsn"), event("t", 2, "null"));
        assertRows("0", "SELECT count(*) FROM t");
    }

    @Test
    void aDocumentThatIsAScalarStaysJson() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INT PRIMARY KEY, a JSONB, b TEXT)");
        String field = "{'field':'%s','type':'string','name':'io.debezium.data.Json'}";
        String fields = field.formatted("a") + "," + field.formatted("b");
        check(
                "success",
                mirror(),
                typed(fields, "{'id':1,'a':'null','b':'\\'123\\''}") + typed(fields, "{'id':2,'a':null,'b':'123'}"));
        assertRows("null|\"123\" none|123", "SELECT coalesce(a::text, 'none'), b FROM t ORDER BY id");
    }

    @Test
    void aDecimalOfAnAbsurdScaleCostsOneRow() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INT PRIMARY KEY, a NUMERIC)");
        Outcome outcome = load(
                mirror(),
                typed(
                        "{'field':'a','type':'struct','name':'io.debezium.data.VariableScaleDecimal'}",
                        "{'id':1,'a':{'scale':-2147483648,'value':'Cg=='}}"),
                Map.of());
        assertEquals("0 1 0 0", outcome.counts(), outcome.messages());
    }

    @Test
    void aPathBesideTheRowsOfMongoDbIsUnwrappedToo() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (q INT, parent INT, plain INT)");
        check(
                "success",
                "{'_id':{'$numberLong':'7'},'n':3,'items':[{'q':{'$numberInt':'2'}},{'q':4}]}",
                "Source Format=mongodb",
                "JSON Root=$.items",
                "Columns=parent = ^._id, plain = ^.n");
        assertRows("2|7|3 4|7|3", "SELECT * FROM t ORDER BY 1");
    }

    @Test
    void maxwellsMarkersAreFilteredAndItsDdlIsRejected() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT PRIMARY KEY)");
        TestRunner runner = runner(
                "Operation=upsert",
                "JSON Root=$.data",
                "Delete When=^.type = 'delete'",
                "Where=^.type NOT IN ('bootstrap-start', 'bootstrap-complete')",
                "When No Row Is Good=reject");
        assertEquals(
                "0 0 1 0",
                check("success", runner, "{'type':'bootstrap-start','data':{}}").counts());
        assertEquals(
                "0 1 0 0",
                load(runner, "{'type':'table-alter','sql':'x'}", Map.of()).counts());
        check(
                "success",
                runner,
                "{'type':'insert','data':{'id':1}}{'type':'insert','data':{'id':2}}{'type':'delete','data':{'id':1}}");
        assertRows("2", "SELECT * FROM t");
    }

    @Test
    void anImageKeepsWhatTheDatabaseHasMadeUp() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT PRIMARY KEY, m TEXT NOT NULL DEFAULT 'e', made DATE NOT NULL DEFAULT now()); INSERT INTO t VALUES (1, 'old', '2001-01-01')");
        check(
                "success",
                "{'eventName':'MODIFY','dynamodb':{'NewImage':{'id':{'N':'1'}}}}",
                "Source Format=dynamodb",
                "Operation=upsert");
        assertRows("1|e|2001-01-01", "SELECT * FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTruncateAmongMessagesComesInItsPlace(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "SELECT 1");
        loadAll(
                mirror("Table Changes=extend", "Key Columns=id"),
                IntStream.range(0, 3000)
                        .mapToObj(i -> typed("{'field':'code','type':'string'}", "{'id':" + i + "}")
                                .replace("'op':'c'", i == 1000 ? "'op':'t'" : "'op':'c'"))
                        .map(text -> new Message(text))
                        .toList());
        assertRows("1999|1001", "SELECT count(*), min(id) FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTruncateWithAVersionWorksInATableWithAPercentSignInItsName(ScratchDatabase.Kind kind) throws Exception {
        String table = kind == ScratchDatabase.Kind.MARIADB ? "`5%s`" : "\"5%s\"";
        open(
                kind,
                "CREATE TABLE %1$s (id INT PRIMARY KEY, lsn INT); INSERT INTO %1$s VALUES (1, 1), (2, 3)"
                        .formatted(table));
        check(
                "success",
                mirror("Table Name=5%s", "Columns=lsn = ^.source.lsn", "Version Column=lsn"),
                event("t", 2, "null"));
        assertRows("2", "SELECT id FROM " + table);
    }
}
