package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load warns of what is likely to be a slip, and of nothing else. */
class WarningsTest extends TableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            {'id':1} → Operation=insert →
            {'id':1} → Where=city IS NULL → No row had the columns ["city"]
            {'id':1} → Key Columns=id → no unique index
            {'id':1,'city':'x'} → JSON Paths=["$.id","$.city"] → paths go by position
            {'id':1,'name':[ROWS]} → Operation=insert → JSON Root = $.name
            {'id':1,'name':[{'a':1},{'a':2},{'a':3}]} → Operation=insert →
            """)
    void warnsOfASlip(String input, String property, String warning) throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT, name TEXT, city TEXT)");
        TestRunner runner = runner(property);
        check("success", runner, input.replace("ROWS", String.join(",", Collections.nCopies(30, "{'a':1}"))));
        assertTrue(
                warning == null
                        ? warnings(runner).equals("[]")
                        : warnings(runner).contains(warning),
                warnings(runner));
    }

    @Test
    void anEnvelopeOfFewLongRowsWarnsToo() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (data TEXT)");
        TestRunner runner = runner();
        check(
                "success",
                runner,
                "{'data':[" + String.join(",", Collections.nCopies(30, "{'a':'" + "x".repeat(50_000) + "'}")) + "]}");
        assertTrue(warnings(runner).contains("JSON Root = $.data"), warnings(runner));
    }

    @Test
    void aLabelMustNotBeBlankAndADuplicateSaysHowToLoadAgain() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT)");
        assertStops("Label", "{'id':1}", "Label=${none}");
        TestRunner runner = runner("Label=l");
        check("success 2:syntax", runner, "{'id':1}oops");
        check("duplicate", runner, "{'id':1}oops");
        assertTrue(warnings(runner).contains("jsonload_loads"));
        database.execute("DELETE FROM jsonload_loads");
        check("success 2:syntax", runner, "{'id':1}oops");
    }
}
