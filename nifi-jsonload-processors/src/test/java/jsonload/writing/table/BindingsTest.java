package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.nifi.LoadJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A column keeps its meaning from load to load. */
class BindingsTest extends TableTest {
    private static final String EXTEND = "Table Changes=extend";
    private static final String FLATTEN = "Nested Values=flatten";

    /** Tables that somebody made, upserts, and many spellings, against the same rows loaded one by one. */
    @Test
    void randomSpellingsEndInTheSameColumnsHoweverTheRowsAreCut() throws Exception {
        for (long seed = 0; seed < Integer.getInteger("model.cases", 120); seed++) {
            Random random = new Random(seed);
            boolean upserts = random.nextBoolean();
            String table =
                    random.nextInt(3) == 0 ? "CREATE TABLE t (k BIGINT PRIMARY KEY, user_id BIGINT, a_b BIGINT)" : "";
            List<String> rows = IntStream.range(0, 2 + random.nextInt(4))
                    .mapToObj(i -> "{'k':" + (upserts ? random.nextInt(2) : i) + ","
                            + members(random, "userId user_id User-ID user User a A a_b +1 -1", 1 + random.nextInt(4))
                            + "}")
                    .toList();
            assertEquals(
                    columnsAfter(table, upserts, rows),
                    columnsAfter(table, upserts, List.of(String.join("\n", rows))),
                    table + upserts + rows);
        }
    }

    private static String members(Random random, String names, int count) {
        List<String> keys = Arrays.asList(names.split(" "));
        Collections.shuffle(keys, random);
        return keys.stream()
                .limit(count)
                .map(key -> "'" + key + "':"
                        + (key.matches("(?i)user|a") && random.nextInt(6) > 0
                                ? "{" + members(random, "id ID b B", random.nextInt(3)) + "}"
                                : random.nextInt(6) == 0 ? "null" : random.nextInt(1000)))
                .collect(Collectors.joining(","));
    }

    private Map<String, String> columnsAfter(String table, boolean upserts, List<String> files) throws Exception {
        open(ScratchDatabase.Kind.SQLITE, table);
        TestRunner runner = runner(EXTEND, FLATTEN, "Operation=" + (upserts ? "upsert" : "insert"), "Key Columns=k");
        for (String file : files) {
            check("success", runner, file);
        }
        Map<String, String> columns = new TreeMap<>();
        for (String name :
                database.query("SELECT name FROM pragma_table_info('t')").split(" ", -1)) {
            columns.put(name, database.query("SELECT \"" + name + "\" FROM t ORDER BY k"));
        }
        database.closeConnections();
        return columns;
    }

    /** Each line of the input is loaded as a FlowFile of its own, and then all of them as one. The result must be the same. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            {'userId':10} ; {'userId':20,'user_id':7} ; {'userId':30} → 10|null 20|7 30|null
            {'userId':1} ; {'User-ID':2} ; {'user_id':3} ; {'user_id':5,'userId':4} ; {'user_id':6} → 1|null 2|null 3|null 4|5 null|6
            {'userId':1} ; {'userId':null,'user_id':'x'} ; {'user_id':'y'} → 1|null null|x null|y
            {'User-ID':null,'user_id':2} ; {'userId':5} ; {'userId':6,'User-ID':7} → 2|null 5|null 6|7
            {'a':{'b':1}} ; {'A':{'B':2,'b':3}} → 1|null 2|3
            {'+1':5} ; {'-1':6} ; {'+1':7} → 5|null null|6 7|null
            {'fee $':1} ; {'fee %':2} ; {'fee_':3} → 1|null|null null|2|null null|null|3
            {'a':{'b':1}} ; {'a_b':2} ; {'A':{'B':3}} → 1|null null|2 3|null
            {'a_b':2} ; {'a':{'b':1}} ; {'a':null} → 2|null null|1 null|null
            {'a':{'b':1}} ; {'a':{'b':2},'A':{'b':3}} ; {'A':{'b':4}} → 1|null 2|3 null|4
            {'c':'x'} ; {'c':{'n':1}} ; {'c':'y'} → x|null null|1 y|null
            {'a\\u0000"':1} ; {'a\\u0000"':2} ; {'𠮷':3,'oid':4,'db_row_id':5} → 1|null|null|null 2|null|null|null null|3|4|5
            """)
    void aKeyKeepsItsColumnHoweverTheRowsAreCut(String input, String expected) throws Exception {
        List<String> rows = new ArrayList<>();
        for (String row : input.replace("0000\"", "0000\\\"").split(" ; ", -1)) {
            rows.add("{'id':" + rows.size() + "," + row.substring(1));
        }
        for (ScratchDatabase.Kind kind :
                List.of(ScratchDatabase.Kind.SQLITE, ScratchDatabase.Kind.POSTGRES, ScratchDatabase.Kind.MARIADB)) {
            for (List<String> files : List.of(
                    rows,
                    List.of(String.join("\n", rows)),
                    List.of(rows.getFirst(), String.join("\n", rows.subList(1, rows.size()))))) {
                open(kind, "");
                TestRunner runner = runner(EXTEND, FLATTEN);
                for (String file : files) {
                    check("success", runner, file);
                }
                assertEquals(
                        expected,
                        database.query("SELECT * FROM t ORDER BY id").replaceAll("(^|(?<= ))\\d+\\|", ""),
                        kind + " " + files);
                database.closeConnections();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void everyTaskAndModeFollowsTheBindings(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT, fee_ INT)");
        TestRunner unchanging = runner();
        check("success", unchanging, "{'id':1}");
        check("success", "{'id':2,'fee $':12}", EXTEND);
        assertEquals(
                "fee %",
                check("success", unchanging, "{'id':3,'fee %':3}").attributes().get("jsonload.keys.ignored"));
        TestRunner records = database.runner(new LoadJson(), "Schema Access Strategy=database-table");
        check("success", records, "{'id':4,'fee %':4}");
        records.getFlowFilesForRelationship("success")
                .getFirst()
                .assertContentEquals(Trial.json("{'id':4,'fee_':null}\n"));
        assertRows("null 12 null", "SELECT fee_ FROM t ORDER BY id");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void pathsAndPositionsFindTheirOwnColumns(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'id':1,'user':{'name':'a'},'city':'x'}", EXTEND, FLATTEN);
        check(
                "success",
                "{'id':2,'user':{'name':'b'},'tags':[7]}",
                EXTEND,
                "JSON Paths=[\"$.user.name\", \"$.tags[0]\", \"$.id\"]");
        assertStops("name the source fields in Columns", "{'id':3}", "JSON Paths=$.other");
        check("success", "[3,'c','y',8,null,9]", EXTEND, "Row Layout=arrays");
        check("success", "[4,'d','z',8,5,9]", EXTEND, "Row Layout=arrays");
        assertEquals("id user_name city tags c5 c4", columns());
        assertRows(
                "1|a|x|null|null|null 2|b|null|7|null|null 3|c|y|8|9|null 4|d|z|8|9|5", "SELECT * FROM t ORDER BY id");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void inAnUpsertAnObjectReplacesItsLeaves(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(EXTEND, FLATTEN, "Operation=upsert", "Key Columns=id");
        check("success", runner, rows(6, i -> "{'id':" + i + ",'pay':{'kind':'card','card':{'last4':1}},'pay_day':9}"));
        check(
                "success",
                runner,
                "{'id':0,'pay':{'kind':'cash'}}{'id':1,'pay':{}}{'id':2,'pay':null}{'id':3,'pay':'free'}{'id':4}{'id':5,'pay':{'card':{'last4':2}}}");
        assertRows(
                "0|cash|null|9|null 1|null|null|9|null 2|null|null|9|null 3|null|null|9|free 4|card|1|9|null 5|null|2|9|null",
                "SELECT * FROM t ORDER BY id");
        check("success", runner, "{'id':3,'pay':{'kind':'cash'}}");
        assertRows("cash|null", "SELECT pay_kind, pay FROM t WHERE id = 3");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aColumnThatIsNotBoundIsALeafByItsName(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, a_x INT, a_y INT NOT NULL, a_z INT DEFAULT 7); INSERT INTO t VALUES (1, 1, 1, 1), (2, 2, 2, 2)");
        check("success", "{'id':1,'a':null}{'id':2,'a':{'y':5}}{'id':3,'a':{'y':6}}", FLATTEN, "Operation=upsert");
        assertRows("1|null|1|null 2|null|5|7 3|null|6|7", "SELECT * FROM t ORDER BY id");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aBindingEndsWithItsColumnOrItsTable(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(EXTEND, "Label=${l}");
        assertEquals(
                "success", load(runner, "{'id':1,'+1':1}", Map.of("l", "a")).shown());
        database.execute("ALTER TABLE t DROP COLUMN _1");
        assertEquals(
                "success", load(runner, "{'id':2,'-1':2}", Map.of("l", "b")).shown());
        assertEquals("id _1", columns());
        database.execute("DROP TABLE t");
        assertEquals(
                "success", load(runner, "{'id':1,'+1':1}", Map.of("l", "a")).shown());
        assertRows(
                "_1|$.\"+1\" id|$.id", "SELECT column_name, source FROM jsonload_columns ORDER BY length(source) DESC");
        assertRows("a", "SELECT label FROM jsonload_loads");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void tasksThatRaceForOneNameGetAColumnEach(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        List<Callable<String>> tasks = new ArrayList<>();
        for (char sign : "$%#+".toCharArray()) {
            TestRunner runner = runner(EXTEND);
            tasks.add(() -> load(runner, "{'fee " + sign + "':" + (int) sign + "}", Map.of())
                            .shown()
                    + load(runner, "{'fee " + sign + "':" + (int) sign + "}", Map.of())
                            .shown());
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(tasks.size())) {
            pool.invokeAll(tasks).forEach(task -> assertEquals("successsuccess", task.resultNow()));
        }
        assertEquals(4, columns().split(" ", -1).length);
        for (String column : columns().split(" ", -1)) {
            assertRows("2|1", "SELECT count(%s), count(DISTINCT %<s) FROM t".formatted(column));
        }
    }

    /** The table of bindings as its first release made and filled it. */
    @Test
    void theBindingsOfAnEarlierReleaseStillServe() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, """
                CREATE TABLE t (_1 bigint, pay "json text", c0 text); \
                CREATE TABLE jsonload_columns (table_name text NOT NULL, column_name text NOT NULL, source text, holds text, inferred_type text, \
                bound_at datetime, PRIMARY KEY (table_name, column_name)); \
                INSERT INTO jsonload_columns VALUES ('t', '_1', '$."\\u002b1"', 'values', 'long', '2027-01-02 10:00:00'), \
                ('t', 'pay', '$.pay', 'objects', 'json', '2027-01-02 10:00:00'), ('t', 'c0', '$[0]', 'values', 'string', '2027-01-02 10:00:00')""");
        check("success", "{'-1':1,'+1':2,'pay':{'a':3},'c0':4}", FLATTEN);
        assertRows("2|{\"a\":3}|null", "SELECT * FROM t");
    }
}
