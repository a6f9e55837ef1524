package jsonload.writing.table;

import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableLayoutsTest extends TableTest {
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void flattenMakesAndFindsAColumnForEachLeaf(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner("Table Changes=extend", "Nested Values=flatten", "Columns=c = $.user.homeCity");
        String longKey = "k".repeat(70);
        check(
                "success",
                runner,
                "{'user':{'id':1,'homeCity':'a','none':{}},'user_id':2,'" + longKey
                        + "':{'x':8}}{'user':7,'e':{'n':null}}");
        check("success", runner, "{'user':{'id':3,'geo':{'lat':4}},'" + longKey + "':{'x':9}}");
        assertRows(
                "null|1|a|2|8|a|null null|3|null|null|9|null|4 7|null|null|null|null|null|null",
                "SELECT * FROM t ORDER BY coalesce(t.\"user\", 0), 2");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void arraysGoByPosition(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (city VARCHAR(9), n INT)");
        check("success 2:shape", "[['a',1],['b',2,3],['c']]", "Row Layout=arrays");
        assertRows("a|1 c|null", "SELECT * FROM t ORDER BY 1");
        database.execute("DROP TABLE t");
        TestRunner runner = runner("Table Changes=extend", "Row Layout=arrays", "Column Types=c2 ARRAY<INT>");
        check("success", runner, "[null,1,[7]]");
        check("success", runner, "[2,3]");
        assertRows("null|1 2|3", "SELECT c0, c1 FROM t ORDER BY c1");
    }
}
