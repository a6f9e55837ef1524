package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import jsonload.nifi.SplitJsonRows;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LabelsTest extends TableTest {
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aLabelLoadsOnceAndRecordsItsRejects(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT)");
        String input = "{'id':1}\n{'id':'x'}\n{'id':\0}";
        check("success 2:type 3:syntax", input, "Label=a'; --");
        assertEquals("2", check("duplicate", input, "Label=a'; --").attributes().get("jsonload.rows.rejected"));
        assertStops("other content", "{'id':2}", "Label=a'; --");
        check("success", "{'id':2}", "Label=A'; --");
        assertRows("1 2", "SELECT id FROM t ORDER BY id");
        assertRows(
                "t|2|2|9|type|id|{\"id\":\"x\"}|null t|3|3|20|syntax|null|null|eyJpZCI6AH0=",
                "SELECT table_name, row_no, line_no, byte_offset, kind, column_name, raw, raw_base64 FROM jsonload_rejects ORDER BY row_no");
    }

    @Test
    void eachPieceOfAFileHasALabelOfItsOwn() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT)");
        TestRunner splitter = TestRunners.newTestRunner(SplitJsonRows.class);
        splitter.setProperty("Rows Per Split", "1");
        splitter.enqueue("{\"id\":1}\n{\"id\":1}");
        splitter.run();
        for (String route : List.of("success", "duplicate")) {
            for (MockFlowFile piece : splitter.getFlowFilesForRelationship("splits")) {
                assertEquals(
                        route,
                        load(runner("Label=f"), piece.getContent(), piece.getAttributes())
                                .route());
            }
        }
        assertRows("f@0 f@9", "SELECT label FROM jsonload_loads ORDER BY label");
    }

    /** The two tables as their first release made and filled them. */
    @Test
    void theTablesOfAnEarlierReleaseStillServe() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, """
                CREATE TABLE t (id INT); \
                CREATE TABLE jsonload_loads (table_name text NOT NULL, label text NOT NULL, loaded_at datetime NOT NULL, filename text, checksum text, \
                rows_total bigint, rows_loaded bigint, rows_rejected bigint, rows_filtered bigint, PRIMARY KEY (table_name, label)); \
                CREATE TABLE jsonload_rejects (table_name text NOT NULL, label text NOT NULL, loaded_at datetime NOT NULL, row_no bigint, line_no bigint, \
                byte_offset bigint, kind text, column_name text, reason text, raw text, raw_base64 text, replay text); \
                INSERT INTO jsonload_loads VALUES ('t', 'old', '2027-01-01 10:00:00', 'f', '037c9214eef74cc3887f3a4f085b4e17d76280dafd273b0ee160c09c4ba1cfd4', 1, 1, 0, 0)""");
        check("duplicate", "{'id':1}", "Label=old");
        check("success 2:syntax", "{'id':1}oops", "Label=new");
    }

    @Test
    void whatTheDatabasesCharacterSetLacksIsKeptInAnotherForm() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "DROP DATABASE IF EXISTS latin; CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
        database.opener = () -> DriverManager.getConnection(database.url.replace("/postgres?", "/latin?"));
        TestRunner runner = runner("Label=${filename:length()}", "Table Changes=extend", "Column Types=id INT");
        assertEquals(
                "success 2:type 3:type 4:database",
                load(runner, "{'id':1,'名':'é'}{'id':'é'}{'id':'名'}{'名':'名'}", Map.of("filename", "名"))
                        .shown());
        check("success", runner, "{'id':2,'名':'a'}");
        assertRows(
                "2|{\"id\":\"é\"}|null 3|null|eyJpZCI6IuWQjSJ9",
                "SELECT row_no, raw, raw_base64 FROM jsonload_rejects WHERE row_no < 4 ORDER BY 1");
        assertEquals(2, columns().split(" ", -1).length);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void oldLabelsAreRemovedForTheTablesThatAreLoaded(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT); CREATE TABLE u (id INT)");
        check("success 2:syntax", "{'id':1}x", "Label=old");
        check("success", "{'id':1}", "Label=old", "Table Name=u");
        String age =
                "UPDATE jsonload_loads SET loaded_at = '2020-01-01 00:00:00'; UPDATE jsonload_rejects SET loaded_at = '2020-01-01 00:00:00'";
        database.execute(age);
        check("success", "{'id':2}", "Label=young");
        TestRunner runner = runner("Label=old", "Label Retention=30 days");
        check("success", runner, "{'id':3}");
        assertRows("t|old t|young u|old", "SELECT table_name, label FROM jsonload_loads ORDER BY 1, 2");
        assertRows("0", "SELECT count(*) FROM jsonload_rejects");
        database.execute(age);
        check("duplicate", runner, "{'id':3}");
    }
}
