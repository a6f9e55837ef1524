package jsonload.writing.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jsonload.nifi.PutDatabaseJson;
import jsonload.preview.Sample;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answer that the preview page gets, held against what a load then does. */
class PreviewTest extends TableTest {
    private static final String EXTEND = "Table Changes=extend";
    private static final String RESPONSE = """
            {'page':7,'data':[{'id':1,'user':{'name':'Ana'},'items':[{'sku':'a','qty':2},{'sku':'b','qty':1}]},
            {'id':2,'user':{'name':'Bo'},'items':[{'sku':'c','qty':5}]}]}""";

    private JsonNode preview(Map<String, String> sample, String... properties) throws Exception {
        PutDatabaseJson processor = new PutDatabaseJson();
        TestRunner runner = database.runner(processor, properties);
        runner.assertValid();
        Map<String, String> attributes = new HashMap<>(sample);
        attributes.put("jsonload.preview", "true");
        return RandomJson.MAPPER.readTree(processor
                .verify(runner.getProcessContext(), runner.getLogger(), attributes)
                .getLast()
                .getExplanation());
    }

    private JsonNode preview(String sample, String... properties) throws Exception {
        return preview(Map.of("jsonload.sample", Trial.json(sample)), properties);
    }

    private JsonNode previewOfFile(byte[] file, String... properties) throws Exception {
        return preview(
                Map.of(
                        "jsonload.sample.base64",
                        Base64.getEncoder()
                                .encodeToString(Arrays.copyOf(file, Math.min(file.length, Sample.MAX_LENGTH + 1)))),
                properties);
    }

    /** Its bad row lies before the sample's cut, and its page number after it. */
    private static String longDocumentWithOneBadRow() {
        String rows = rows(100_000, i -> "{\"a\":" + (i == 5000 ? "oops" : i) + "}");
        return "{\"data\":[" + rows.replace('\n', ',') + "],\"page\":2}";
    }

    private static List<String> each(JsonNode list, String field) {
        return list.valueStream().map(item -> item.path(field).asText()).toList();
    }

    private static String rowsOf(JsonNode grid) {
        return grid.path("rows")
                .valueStream()
                .map(row -> String.join("|", each(row.path("cells"), "text")))
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> settingsOf(JsonNode suggestion) {
        return suggestion
                .path("edits")
                .valueStream()
                .map(edit -> edit.path("property").asText() + "="
                        + edit.path("value").asText());
    }

    private static JsonNode clickOn(JsonNode preview, String text) {
        return preview.path("lines")
                .valueStream()
                .flatMap(line -> line.path("parts").valueStream())
                .filter(part -> part.path("text").asText().equals(Trial.json(text)))
                .findFirst()
                .orElseThrow()
                .path("click");
    }

    private static void assertMentions(String expected, JsonNode found) {
        assertTrue(
                found.valueStream().anyMatch(text -> text.asText().contains(Trial.json(expected))), found.toString());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void theFirstSuggestionsLeadToTheTablesThatALoadMakes(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        List<String> settings = new ArrayList<>();
        JsonNode preview = preview(RESPONSE);
        for (int click = 0; click < 4; click++) {
            settingsOf(preview.at("/suggestions/0")).forEach(settings::add);
            preview = preview(RESPONSE, settings.toArray(String[]::new));
        }
        assertEquals(List.of("JSON Root=$.data", EXTEND, "Nested Values=tables", "Key Columns=id"), settings);
        assertEquals("[]", preview.path("suggestions").toString());
        assertEquals(List.of("new", "new"), each(preview.path("grids"), "state"));
        assertThrows(SQLException.class, this::columns);

        check("success", RESPONSE, settings.toArray(String[]::new));
        assertEquals(columns(), String.join(" ", each(preview.at("/grids/0/headings"), "name")));
        assertRows(rowsOf(preview.at("/grids/0")), "SELECT * FROM t ORDER BY 1");
        assertRows(rowsOf(preview.at("/grids/1")), "SELECT * FROM t__items ORDER BY sku");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void driftIsShownAndNotMade(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check("success", "{'id':1,'price':20}", EXTEND);
        String sample = "{'id':2,'price':19.5,'note':'x'}{'id':'n/a','price':1}";
        JsonNode grid = preview(sample, EXTEND).at("/grids/0");
        assertEquals("id price", columns());
        assertEquals(List.of("same", "widened", "new", "new"), each(grid.path("headings"), "state"));

        check("success", sample, EXTEND);
        assertEquals(columns(), String.join(" ", each(grid.path("headings"), "name")));
        assertRows(rowsOf(grid), "SELECT * FROM t WHERE price < 20 ORDER BY price DESC");
    }

    @Test
    void eachBadRowIsMarkedWhereItStands() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT, note TEXT)");
        String sample = "{'id':1,'note':'é'}\n{'id':'x'}\n{'id':3,,}\n" + rows(50, i -> "{'id':4}") + "\n{'id':[]}";
        JsonNode preview = preview(sample);
        byte[] bytes = sample.getBytes(UTF_8);
        assertEquals(
                "54 rows: 51 loaded, 3 rejected, 0 filtered",
                preview.path("summary").asText());
        assertEquals(
                List.of("{'id':'x'}", "{'id':3,,}", "{'id':[]}"),
                preview.path("badRows")
                        .valueStream()
                        .map(row -> new String(
                                Arrays.copyOfRange(
                                        bytes,
                                        row.path("start").asInt(),
                                        row.path("end").asInt()),
                                UTF_8))
                        .toList());
        assertTrue(each(preview.path("lines"), "start").containsAll(each(preview.path("badRows"), "start")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "gz", "zip", "array"})
    void theRowInWhichALargeFileIsCutIsNotBad(String form) throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        Random random = new Random(1);
        String text = Trial.json(rows(100_000, i -> "{'id':%s,'note':'é%s'}".formatted(i, random.nextLong())));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = form.equals("gz")
                ? new GZIPOutputStream(file)
                : form.equals("zip") ? new ZipOutputStream(file) : file) {
            if (out instanceof ZipOutputStream zip) {
                zip.putNextEntry(new ZipEntry("rows.json"));
            }
            out.write((form.equals("array") ? "[" + text.replace("\n", ",") + "]" : text).getBytes(UTF_8));
        }
        JsonNode preview = previewOfFile(file.toByteArray(), EXTEND);
        assertEquals(
                "[] [] true", preview.path("errors") + " " + preview.path("badRows") + " " + preview.path("isCut"));
        assertTrue(preview.at("/grids/0/total").asInt() > 20_000);
    }

    @Test
    void aFileThatIsReallyCutOffHasABadRow() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        assertEquals(
                1,
                previewOfFile(Trial.json("{'id':1}\n{'id':").getBytes(UTF_8), EXTEND)
                        .path("rejected")
                        .asInt());
    }

    @Test
    void aClickMakesAnArrayTheRootAndAValueAColumn() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        JsonNode preview = preview(RESPONSE, EXTEND, "JSON Root=$.data");
        assertEquals(
                List.of("JSON Root=$.data[*].items"),
                settingsOf(clickOn(preview, "'items': [")).toList());
        assertTrue(clickOn(preview, "'data': [").isMissingNode());
        String columns = Stream.of("7", "'Ana'")
                .map(value -> clickOn(preview, value).at("/edits/0/value").asText())
                .collect(Collectors.joining(", "));
        check("success", RESPONSE, EXTEND, "JSON Root=$.data", "Columns=" + columns);
        assertRows("1|7|Ana 2|7|Bo", "SELECT id, page, user_name FROM t");
    }

    @Test
    void aKeyOfTheSampleBecomesNoExpressionOrParameter() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String sample = "{'${x} #{y}':[{'id':1},{'id':2}],'n':2}";
        String root = settingsOf(preview(sample, EXTEND).at("/suggestions/0"))
                .findFirst()
                .orElseThrow();
        assertFalse(root.contains("{"), root);
        check("success", sample, EXTEND, root);
        assertRows("1 2", "SELECT id FROM t");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aNewNameThatLooksLikeAMistakeIsPointedOut(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE orders (id INT)");
        assertEquals(
                "Table Name = orders",
                preview("{'id':1}", EXTEND, "Table Name=order")
                        .at("/suggestions/0/label")
                        .asText());
        assertEquals(
                "Database Schema = shop and Table Name = sales",
                preview("{'id':1}", EXTEND, "Table Name=shop.sales")
                        .at("/suggestions/0/label")
                        .asText());
        assertEquals(
                List.of("Key Columns = id"),
                each(preview("{'id':1}", EXTEND, "Table Name=users").path("suggestions"), "label"));
    }

    @Test
    void anUpsertWithoutAKeyIsOfferedOne() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE made (id INT)");
        String rows = "{'op':'u','id':1,'event_id':1}\n{'op':'u','id':1,'event_id':2}";
        JsonNode fresh = preview(rows, EXTEND, "Table Name=users", "Operation=upsert", "Delete When=op = 'd'");
        assertTrue(fresh.at("/errors/0").asText().contains("has no primary key"), fresh.toString());
        assertEquals(List.of("Key Columns = id"), each(fresh.path("suggestions"), "label"));

        JsonNode lacking = preview(rows + "\n{'event_id':3}", EXTEND, "Table Name=users", "Operation=upsert");
        assertEquals(List.of(), each(lacking.path("suggestions"), "label"));

        JsonNode stored = preview(rows, "Table Name=made", "Operation=upsert");
        assertTrue(stored.at("/errors/0").asText().contains("has no primary key"), stored.toString());
        assertEquals(List.of(), each(stored.path("suggestions"), "label"));
    }

    @Test
    void aWrongKeyNamesTheKeysThatExist() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE made (id INT PRIMARY KEY, note TEXT)");
        assertMentions(
                "The rows have the keys ['id', 'note']",
                preview("{'id':1,'note':'a'}", EXTEND, "Key Columns=idd").path("errors"));
        assertMentions(
                "The columns are ['id', 'note']",
                preview("{'id':1}", "Table Name=made", "Operation=upsert", "Key Columns=idd")
                        .path("errors"));
    }

    @Test
    void keysThatRepeatAreCounted() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT PRIMARY KEY)");
        JsonNode preview = preview("{'id':1}{'id':2}{'id':1}{'id':1}");
        assertMentions("2 of the 4 rows for t have the key ['id'] of an earlier row", preview.path("warnings"));
        assertEquals("Operation = upsert", preview.at("/suggestions/0/label").asText());
        assertMentions(
                "so it is a bad row",
                preview("{'id':1}{'id':1}", "Operation=replace").path("warnings"));
    }

    @Test
    void aSourceFormatIsSuggested() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        assertEquals(
                "Source Format = mongodb",
                preview("{'_id':{'$oid':'5f1d7f3e2c8b4a0001a1b2c3'}}", EXTEND)
                        .at("/suggestions/0/label")
                        .asText());
    }

    @Test
    void whatWouldFailTheWholeLoadIsAnError() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE made (id INT PRIMARY KEY)");
        assertMentions(
                "fewer than Min Rows (5)",
                preview("{'id':1}", "Table Name=made", "Operation=replace", "Min Rows=5")
                        .path("errors"));
        assertMentions(
                "fewer than Min Rows",
                preview("[]", "Table Name=made", "Operation=replace").path("errors"));
        assertMentions("only nulls", preview("{'a':null}", EXTEND).path("errors"));
        assertMentions(
                "Label",
                preview("{'id':1}", "Table Name=made", "Label=${absent}").path("errors"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void aNewTableRefusesInThePreviewWhatItRefusesInTheLoad(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        String input = "{'id':'a','n':'x'}{'id':'b','n':'\\u0000'}{'id':'%s','n':'y'}{'id':'a','n':'z'}"
                .formatted("k".repeat(300));
        List<String> shown = each(preview(input, EXTEND, "Key Columns=id").path("badRows"), "row");
        Outcome outcome = load(runner(EXTEND, "Key Columns=id"), input, Map.of());
        assertEquals(
                outcome.rejects().stream()
                        .map(reject -> reject.path("row").asText())
                        .toList(),
                shown);
        assertEquals(kind == ScratchDatabase.Kind.SQLITE ? 1 : 2, shown.size());
    }

    @Test
    void theCutOfALargeFileMakesNoRowBad() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String rows = rows(80_000, i -> "{\"id\":" + i + ",\"a\":\"北京\"}");
        for (int shift = 0; shift < 3; shift++) {
            JsonNode wide = previewOfFile(
                    ("\uFEFF" + " ".repeat(7 * shift) + rows).getBytes(StandardCharsets.UTF_16LE), EXTEND);
            assertEquals("[] []", wide.path("errors") + " " + wide.path("badRows"));
        }
        byte[] file = ("{\"data\":[" + rows.replace('\n', ',') + "],\"page\":1}").getBytes(UTF_8);
        JsonNode preview = previewOfFile(file, EXTEND, "JSON Root=$.data", "Columns=page = ^.page");
        assertEquals("[] []", preview.path("errors") + " " + preview.path("badRows"));
        assertMentions("beyond the first megabyte", preview.path("warnings"));
    }

    @Test
    void theCutHidesNoEarlierBadRowAndNeedsNoWarningAfterWholeDocuments() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String input = rows(
                4_000,
                i -> "{\"data\":[" + "{\"a\":1,\"b\":\"a text that fills the row\"},".repeat(9) + "{\"a\":2}],\"page\":"
                        + (i == 5 || i == 9 ? "oops" : i) + "}");
        String[] settings = {EXTEND, "JSON Root=$.data", "Columns=a, page = ^.page"};
        JsonNode preview = previewOfFile(input.getBytes(UTF_8), settings);
        List<String> rejected = load(runner(settings), input, Map.of()).rejects().stream()
                .map(reject -> reject.path("row").asText())
                .toList();
        assertEquals(22, rejected.size());
        assertEquals(rejected, each(preview.path("badRows"), "row"));
        assertFalse(preview.path("warnings").toString().contains("beyond the first megabyte"));
    }

    @Test
    void aBadRowInTheDocumentThatIsCutMakesNoOtherRowBad() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String input = "{\"data\":[{\"a\":0}],\"page\":1}\n" + longDocumentWithOneBadRow();
        JsonNode preview = previewOfFile(input.getBytes(UTF_8), EXTEND, "JSON Root=$.data", "Columns=a, page = ^.page");
        assertEquals(List.of("5002"), each(preview.path("badRows"), "row"));
        assertMentions("beyond the first megabyte", preview.path("warnings"));
    }

    @Test
    void rowsThatTheCutHidesCountForTheLimits() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        byte[] file = longDocumentWithOneBadRow().getBytes(UTF_8);
        String root = "JSON Root=$.data";
        String columns = "Columns=a, page = ^.page";
        assertEquals(
                "[]", previewOfFile(file, EXTEND, root, columns).path("errors").toString());
        assertEquals(
                "[]",
                previewOfFile(file, EXTEND, root, columns, "Max Filter Ratio=0.01")
                        .path("errors")
                        .toString());
        assertMentions(
                "Max Bad Rows",
                previewOfFile(file, EXTEND, root, columns, "Max Bad Rows=0").path("errors"));
    }

    @Test
    void aLimitThatDependsOnHiddenRowsIsAWarning() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        String input = longDocumentWithOneBadRow();
        byte[] file = input.getBytes(UTF_8);
        String root = "JSON Root=$.data";
        String columns = "Columns=a, page = ^.page";
        String[] filtering = {EXTEND, root, columns, "Where=a < 10", "Max Filter Ratio=0.01"};
        JsonNode preview = previewOfFile(file, filtering);
        assertEquals("[] []", preview.path("errors") + " " + preview.path("suggestions"));
        assertMentions("Max Filter Ratio", preview.path("warnings"));
        TestRunner runner = runner(filtering);
        load(runner, input, Map.of());
        String reason = runner.getFlowFilesForRelationship("failure").getFirst().getAttribute("record.error.message");
        assertTrue(reason.contains("1 of 11 rows are bad"), reason);
        assertFalse(previewOfFile(file, EXTEND, root, columns).toString().contains("No row is good"));
        assertMentions(
                "1 of 1 rows are bad",
                previewOfFile(file, EXTEND, root, columns, "Max Filter Ratio=0").path("errors"));
    }

    @Test
    void aWrongKeyIsComparedWithTheLeavesUnderFlatten() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "");
        assertMentions(
                "The rows have the keys ['user_id']",
                preview("{'user':{'id':1}}", EXTEND, "Nested Values=flatten", "Key Columns=user_idd")
                        .path("errors"));
    }
}
