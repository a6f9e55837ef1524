package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.nifi.PutDatabaseJson;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableChangesTest extends TableTest {
    private static final String EXTEND = "Table Changes=extend";

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void columnsComeFromTheGoodRowsInTheirOrder(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(
                EXTEND, "Type Changes=reject", "Column Types=qty INT", "Where=gone IS NULL", "Columns=twice = qty * 2");
        check("success", runner, "");
        check("success 2:expression", runner, "{'userId':1,'qty':2,'none':null,'userid':5}{'qty':'x','junk':1}");
        assertEquals("user_id qty userid twice", columns());
        check(
                "success 1:type 2:type 3:type",
                runner,
                "{'userId':'x','junk':1}{'userId':'007'}{'userId':1.5}{'userId':2,'none':'now'}{'gone':true}");
        assertRows("1|2|5|4|null 2|null|null|null|now", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void pathsKeepTheirPositions(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner("Table Changes=create", "JSON Paths=[\"$.a.userId\", \"$.b\", \"$.c\"]");
        check("success", runner, "{'a':{'userId':1},'c':3}");
        check("success", runner, "{'a':{'userId':4},'b':'x','c':6}");
        assertEquals("user_id b c", columns());
        assertRows("1|null|3 4|x|6", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void changeEventsMakeATableWithTheirKey(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check(
                "success 5:missing",
                "{'op':'c','k':'a','n':1}{'op':'c','k':'A','n':2}{'op':'c','k':'a ','n':3}{'op':'d','k':'a','n':'x','junk':1}{'op':'c','n':4}",
                EXTEND,
                "Operation=upsert",
                "Key Columns=k",
                "Delete When=op = 'd'");
        assertRows("A|2 a |3", "SELECT * FROM t ORDER BY n");
    }

    @Test
    void typesAreWideAndExact() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "");
        check(
                "success",
                "{'n':1,'f':0.10,'b':true,'d':'2026-03-09','l':'2026-03-09 10:00','z':'2026-03-09T10:00:00Z','nanos':'2026-03-09T10:00:00.1234567Z','digits':'20260309','j':[1],'xmin':1}",
                EXTEND);
        assertRows(
                "bigint numeric boolean date timestamp without time zone timestamp with time zone text text jsonb bigint",
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum");
        assertTrue(check(
                        "success 1:type 2:type",
                        "{'d':'2026-03-09 10:00'}{'z':'2026-03-09T10:00:00.0000001Z'}{'f':1e-40}",
                        EXTEND,
                        "Type Changes=reject")
                .messages()
                .contains("type is date"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aLoadThatIsGoingToFailChangesNothing(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT)");
        assertStops("1000 columns", rows(1001, i -> "{'k" + i + "':1}"), EXTEND, "Table Name=missing");
        assertStops("Max Bad Rows", "{'new':1}{'id':'x'}", EXTEND, "Max Bad Rows=0");
        PutDatabaseJson processor = new PutDatabaseJson();
        String results = processor
                .verify(
                        database.runner(processor, EXTEND, "Label=l").getProcessContext(),
                        null,
                        Map.of("jsonload.sample", "{\"id\":1,\"new\":2}"))
                .toString();
        Stream.of("From $.id", "ADD COLUMN", "jsonload_loads", "1 loaded")
                .forEach(said -> assertTrue(results.contains(said), results));
        assertEquals("id", columns());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void tasksThatChangeOneTableAtOnceLoadEachLabelOnce(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        List<Callable<String>> tasks = new ArrayList<>();
        for (int task = 0; task < 6; task++) {
            TestRunner runner = runner(EXTEND, "Label=l" + task % 4);
            String input = "{'id':%s,'k%s':1,'shared':2}\noops".formatted(task % 4, task % 4);
            tasks.add(() -> {
                Outcome outcome = load(runner, input, Map.of());
                return (outcome.route().equals("retry") ? load(runner, input, Map.of()) : outcome).shown();
            });
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(tasks.size())) {
            assertEquals(
                    List.of(
                            "duplicate",
                            "duplicate",
                            "success 2:syntax",
                            "success 2:syntax",
                            "success 2:syntax",
                            "success 2:syntax"),
                    pool.invokeAll(tasks).stream()
                            .map(Future::resultNow)
                            .sorted()
                            .toList());
        }
        assertRows(
                "4|4|4",
                "SELECT count(*), sum(coalesce(k0, k1, k2, k3)), (SELECT count(*) FROM jsonload_rejects) FROM t");
    }

    /** Users' tables hold these names. */
    @Test
    void namesNeverChange() {
        Map.of(
                        "userId",
                        "user_id",
                        "User ID",
                        "user_id",
                        "@timestamp",
                        "_timestamp",
                        "HTTPStatus",
                        "http_status",
                        "2fa",
                        "_2fa",
                        "Größe (g)",
                        "größe_g_",
                        "",
                        "_")
                .forEach((key, name) -> assertEquals(name, SqlNames.of(key)));
        assertEquals(
                List.of("a_b_c2229e", "a_b", "x".repeat(56) + "_d2ac12"),
                SqlNames.assign(KeyPath.allOf(List.of("a-b", "a_b", "x".repeat(64))), List.of()));
        assertEquals("a_b_36524d", SqlNames.hashed(KeyPath.of("a").child("b")));
    }
}
