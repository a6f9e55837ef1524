package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.nifi.HandleStreamLoad;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StreamLoadTest extends TableTest {
    private TestRunner runner;

    private void start(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, city VARCHAR(9), n INT DEFAULT 5)");
        runner = database.runner(new HandleStreamLoad(), "Allowed Tables=public.*, test.t", "User=u", "Password=p");
    }

    private String send(String table, String body, String... headers) throws IOException {
        Map<String, String> attributes = new HashMap<>(Map.of(
                "http.method",
                "PUT",
                "http.request.uri",
                "/api/" + table + "/_stream_load",
                "http.headers.Authorization",
                "Basic dTpw"));
        Stream.of(headers)
                .map(header -> header.split(": ", 2))
                .forEach(pair -> attributes.put("http.headers." + pair[0], pair[1]));
        runner.clearTransferState();
        runner.enqueue(Trial.json(body), attributes);
        runner.run();
        MockFlowFile response = runner.getFlowFilesForRelationship("response").getFirst();
        response.assertAttributeNotExists("http.headers.Authorization");
        JsonNode answer = RandomJson.MAPPER.readTree(response.toByteArray());
        return response.getAttribute("http.status.code") + " "
                + answer.path("Status").asText() + ": " + answer.path("Message").asText();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void rowsReplaceMergeAndDeleteAsInAUniqueTable(ScratchDatabase.Kind kind) throws Exception {
        start(kind);
        String table = kind == ScratchDatabase.Kind.MARIADB ? "test/t" : "public/t";
        assertEquals(
                "200 Success: OK",
                send(table, "{'id':1,'city':'a','n':1}{'id':2,'city':'b','n':2}{'id':3}{'id':4}{'id':5}", "label: l"));
        assertEquals("200 Success: OK", send(table, "{'id':1}"));
        assertEquals("200 Success: OK", send(table, "{'id':2,'n':7}", "partial_columns: true"));
        assertEquals("200 Success: OK", send(table, "{'id':3,'op':'d'}", "merge_type: merge", "delete: op = 'd'"));
        assertEquals(
                "200 Success: OK",
                send(
                        table,
                        "{'k':4,'__DORIS_DELETE_SIGN__':'1'}",
                        "columns: k, id = k",
                        "hidden_columns: __DORIS_DELETE_SIGN__"));
        assertEquals("200 Success: OK", send(table, "{'id':5}", "MERGE_TYPE: DELETE"));
        assertTrue(send(table, "{'id':9}", "label: l").contains("Fail: This Label has been used"));
        assertRows("1|null|5 2|b|7", "SELECT * FROM t ORDER BY 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "public/t | Authorization: Basic dTo= | 401 Fail: Access denied",
                "public/t | two_phase_commit: true | two_phase_commit",
                "public/t | Format: csv | format",
                "public/t | merge_type: MERGE | go together",
                "public/t | delete: id = 1 | go together",
                "public/t | columns: id, __op = 1 | __op",
                "public/t | where: id = | Where is invalid",
                "other/t | format: json | Allowed Tables",
                "public/jsonload_loads | format: json | Allowed Tables",
                "public/u%22 | format: json | no table"
            })
    void whatCannotBeHonouredFailsAndSaysWhy(String table, String header, String mention) throws Exception {
        start(ScratchDatabase.Kind.SQLITE);
        String answer = send(table, "{'id':1}", header);
        assertTrue(answer.contains("Fail") && answer.contains(mention), answer);
        assertRows("", "SELECT * FROM t");
    }

    @Test
    void theDeleteSignIsAColumnInAnyLetterCaseAndMayHaveAPath() throws Exception {
        start(ScratchDatabase.Kind.SQLITE);
        send("public/t", "{'id':1}{'id':2}{'id':3}{'id':4}{'id':5}");
        String hidden = "hidden_columns: __doris_delete_sign__";
        assertEquals(
                "200 Success: OK",
                send("public/t", "{'id':1,'__doris_delete_sign__':1}", "columns: id, __Doris_Delete_Sign__"));
        assertEquals(
                "200 Success: OK",
                send("public/t", "{'k':2,'gone':1}", hidden, "jsonpaths: [\"$.k\",\"$.c\",\"$.n\",\"$.gone\"]"));
        assertEquals(
                "200 Success: OK",
                send("public/t", "{'k':3,'gone':1}", hidden, "columns: id", "jsonpaths: [\"$.k\",\"$.gone\"]"));
        assertEquals(
                "200 Success: OK",
                send("public/t", "{'k':4,'__DORIS_DELETE_SIGN__':1}", hidden, "jsonpaths: [\"$.k\"]"));
        assertRows("5", "SELECT id FROM t");
    }

    @Test
    void bothSpellingsOfTheZonesHeaderCount() throws Exception {
        start(ScratchDatabase.Kind.SQLITE);
        send("public/t", "{'id':1}", "time_zone: +08:00", "columns: id, n = unix_timestamp('1970-01-01 08:00:01')");
        send(
                "public/t",
                "{'id':2}",
                "timezone: asia/shanghai",
                "columns: id, n = unix_timestamp('1970-01-01 08:00:02')");
        assertRows("1 2", "SELECT n FROM t ORDER BY id");
    }
}
