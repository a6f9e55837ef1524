package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import jsonload.nifi.PutDatabaseJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableFromRowTest extends TableTest {

    private TestRunner byType(String... more) throws Exception {
        TestRunner runner = runner(ArrayUtils.addAll(new String[] {"Table From Row=type", "Allowed Tables=*"}, more));
        runner.removeProperty("Table Name");
        return runner;
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void eachTableHasItsOwnColumnsAndKey(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE stock (sku INT PRIMARY KEY, n INT)");
        TestRunner runner = byType(
                "Table Changes=extend",
                "Operation=upsert",
                "Key Columns=id",
                "Nested Values=tables",
                "Allowed Tables=page*, stock, json*");
        check("success 3:table 4:table 5:table", runner, """
        {'type':'pageView','id':1,'tags':[{'t':'a'}]}{'type':'Stock','sku':1,'n':1}{'type':'other','id':1}{'id':1}{'type':'jsonload_loads','id':1}
        {'type':'page-view','id':1,'url':'/a'}{'type':'stock','sku':1,'n':2}""");
        assertRows("1|/a|a", "SELECT id, url, t FROM page_view, page_view__tags");
        assertRows("1|2", "SELECT sku, n FROM stock");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aLabelIsRecordedOnceAndAllTablesShareTheTransaction(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE x_a (id INT); CREATE TABLE x_b (id INT PRIMARY KEY)");
        String expression = "concat('${prefix}', type)";
        TestRunner runner = byType("Table From Row=" + expression, "Label=${l}", "Max Bad Rows=1");
        Message good =
                new Message("{'type':'a','id':1}{'type':'b','id':1}{'type':'c','id':1}", "prefix", "x_", "l", "one");
        List<Outcome> outcomes = checkAll(
                "success 3:table, duplicate, failure",
                runner,
                good,
                good,
                new Message("{'type':'a','id':2}{'type':'b','id':1}{'type':'b','id':1}", "prefix", "x_", "l", "two"));
        assertTrue(outcomes.getFirst().messages().contains("there is no table"));
        assertFalse(outcomes.getFirst().attributes().containsKey("jsonload.keys.ignored"));
        assertRows("1", "SELECT id FROM x_a");
        assertRows("concat('x_', type)|one|2", "SELECT table_name, label, rows_loaded FROM jsonload_loads");
        TestRunner wordy = byType("Table From Row=concat('x_', type" + ", ''".repeat(200) + ")", "Label=one");
        check("success", wordy, "{'type':'a','id':3}");
        check("duplicate", wordy, "{'type':'a','id':3}");
    }

    @Test
    void theNameAndTheColumnsMayComeFromTheEnvelope() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        check(
                "success",
                byType(
                        "Table From Row=^.source.table",
                        "JSON Root=$.rows",
                        "Columns=at = ^.at",
                        "Table Changes=create"),
                "{'at':7,'rows':[{'a':1},{'a':2}],'source':{'table':'One'}}{'source':{'table':'two'},'rows':[{'b':3}],'at':8}");
        assertRows("1|7 2|7", "SELECT a, at FROM one");
        assertRows("3|8", "SELECT b, at FROM two");
    }

    @Test
    void aRowThatWhereDropsNeedsNoTable() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE a (id INT)");
        database.execute("CREATE TABLE k (id INT PRIMARY KEY)");
        check("success", byType("Where=type <> 'a'", "Operation=upsert"), "{'type':'a','id':1}{'type':'k','id':1}");
        assertEquals(
                "1 1 2 0",
                check(
                                "success 4:table",
                                byType("Where=id > 0", "Allowed Tables=a, b"),
                                "{'type':'a','id':1}{'type':'b','id':0}{'id':0}{'type':'c'}")
                        .counts());
    }

    @Test
    void overAHundredTablesFailBeforeAnyIsMade() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        TestRunner runner = byType("Table Changes=extend");
        assertTrue(check("failure", runner, rows(101, i -> "{'type':'t" + i + "'}"))
                .messages()
                .contains("more than 100 tables"));
        assertRows("0", "SELECT count(*) FROM sqlite_master");
        check("success", runner, rows(1000, i -> "{'type':'t" + i % 100 + "','k" + i % 100 + "':" + i + "}"));
        assertRows("10|999", "SELECT count(*), max(k99) FROM t99");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void onlyTheTablesThatAreNamedAreReplaced(ScratchDatabase.Kind kind) throws Exception {
        open(kind, """
        CREATE TABLE a (id INT PRIMARY KEY); CREATE TABLE b (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES a (id)); CREATE TABLE c (id INT); \
        INSERT INTO a VALUES (1); INSERT INTO b VALUES (1); INSERT INTO c VALUES (1)""");
        String input = "{'type':'a','id':2}{'type':'a','id':3}{'type':'b','id':2}";
        assertTrue(check("failure", byType("Operation=replace", "Min Rows=2"), input)
                .messages()
                .contains("Min Rows"));
        check("failure", byType("Operation=replace"), "");
        check("success", byType("Operation=replace"), input);
        assertRows("2|2|1 3|2|1", "SELECT * FROM a, b, c ORDER BY 1");
    }

    @Test
    void theSettingsAreCheckedAndVerifyShowsEachTable() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE a (id INT)");
        TestRunner runner = byType("Table Changes=create");
        String shown = ((PutDatabaseJson) runner.getProcessor())
                        .verify(
                                runner.getProcessContext(),
                                runner.getLogger(),
                                Map.of("jsonload.sample", Trial.json("{'type':'a','id':1}{'type':'b','n':2}{}")))
                        .stream()
                        .map(ConfigVerificationResult::getExplanation)
                        .toList()
                        .toString();
        for (String part : List.of(
                "a exists",
                "b would be created",
                "CREATE TABLE \"b\"",
                "gives no name",
                "3 rows: 2 loaded, 1 rejected")) {
            assertTrue(shown.contains(part), shown);
        }
        runner.removeProperty("Allowed Tables");
        runner.assertNotValid();
        runner.removeProperty("Table From Row");
        runner.assertNotValid();
    }

    @Test
    void theSchemaMayBeSpeltInAnotherLetterCase() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "");
        check("success", byType("Database Schema=PUBLIC", "Label=x", "Table Changes=create"), "{'type':'a'}");
        assertRows("a", "SELECT type FROM a");
    }
}
