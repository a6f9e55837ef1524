package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Drives the preview page in Chromium. */
class PreviewPageTest extends SystemTest {
    private static final String POOL = "Database Connection Pooling Service";
    private static final String RESPONSE = """
        {"page": 1, "data": [
          {"id": 1, "customer": {"name": "Ana", "city": "Lisboa"}, "total": 19.90, "items": [{"sku": "tea", "qty": 2}, {"sku": "cup", "qty": 1}]},
          {"id": 2, "customer": {"name": "Bo", "city": "Oslo"}, "total": 7.50, "items": [{"sku": "rice", "qty": 5}]},
          {"id": 3, "customer": {"name": "Chen"}, "total": 1.2.0},
          {"id": 4, "customer": {"name": "Dara", "city": "Lima"}, "total": 42, "items": []}
        ]}
        """;

    private Browser browser;

    @BeforeEach
    void startBrowser() {
        browser = new Browser();
    }

    @AfterEach
    void endBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    private PreviewPage open(Flow flow) throws Exception {
        return new PreviewPage(browser, "http://127.0.0.1:" + server.port, flow);
    }

    private static String saved(Flow flow, String property) throws Exception {
        return flow.rest
                .get(flow.processor("tested"))
                .at("/component/config/properties")
                .path(property)
                .asText();
    }

    @Test
    void eightClicksAndANameLoadAParentAndAChildTable() throws Exception {
        Database database = postgres();
        Rig rig = rig();
        Flow flow = rig.aroundStopped(Rig.PUT_JSON, Map.of(POOL, rig.flow.pool(database)));
        drop("orders.json", RESPONSE);
        Await.until("the file to be queued", () -> flow.queued() == 1);

        PreviewPage page = open(flow);
        browser.press("orders");
        page.takeFromQueue()
                .follow("JSON Root = $.data")
                .follow("Table Changes = extend")
                .follow("Nested Values = tables");
        page.follow("Key Columns = id");
        flow.rest.update(flow.processor("tested"), Map.of("name", "Load orders"));
        browser.find("#title", "Load orders");
        page.settle();
        browser.photograph("preview");
        page.apply();
        assertEquals(8, browser.clicks);
        assertEquals("id|customer_name|customer_city|total|orders_id|_index|sku|qty", page.columns());
        assertTrue(browser.text(".line.bad").contains("1.2.0"), browser.text(".line.bad"));
        assertEquals(List.of(), database.query("SELECT tablename FROM pg_tables WHERE schemaname = 'flows'"));

        drain(flow.enable().start());
        assertEquals(
                page.cells(),
                Stream.concat(
                                database.query("SELECT * FROM orders ORDER BY 1").stream(),
                                database.query("SELECT * FROM orders__items ORDER BY 1, 2").stream())
                        .flatMap(List::stream)
                        .collect(Collectors.joining("|")));
        assertEquals(1, lines("rejected").size());
        browser.find("#notice", "running");
        assertFalse(page.set("Where", "id > 1").mayApply());
    }

    @Test
    void theKeyboardAlonePicksARootAndAColumnForLoadJson() throws Exception {
        Flow flow = rig().aroundStopped(Rig.LOAD_JSON, Map.of());
        PreviewPage page = open(flow).type("{\"page\":7,\"rows\":[{\"a\":1}]}");
        browser.find("#from-text").sendKeys(Keys.TAB);
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_LEFT, Keys.ENTER);
        page.settle();
        browser.press(Keys.ENTER);
        assertEquals("a|page", page.settle().columns());
        assertEquals("1|7", page.cells());
        browser.find("#apply").sendKeys(Keys.ENTER);
        browser.find("#status", "Applied");
        assertEquals("$.rows page = ^.page", saved(flow, "JSON Root") + " " + saved(flow, "Columns"));
    }

    @Test
    void theTextOfACompressedFileStaysText() throws Exception {
        String markup = "<img src=x onerror=alert(1)> ${a} #{b} 北京";
        Path file = folder.resolve("<b>rows.gz");
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(file))) {
            zipped.write(("{\"<i>key\":\"" + markup + "\"}\n<script>alert(2)</script>").getBytes(UTF_8));
        }
        PreviewPage page = open(rig().aroundStopped(Rig.LOAD_JSON, Map.of())).open(file);
        assertEquals("<i>key", page.columns());
        assertEquals(markup, page.cells());
        assertTrue(browser.text(".line.bad").contains("<script>alert(2)</script>"));
        assertEquals(List.of(), browser.driver.findElements(By.cssSelector("main :is(img, b, i, script)")));
    }

    @Test
    void applyKeepsAParameterReferenceUnlessItIsToldToReplaceIt() throws Exception {
        Flow flow = rig().aroundStopped(Rig.LOAD_JSON, Map.of());
        String context = flow.rest.create(
                "parameter-contexts",
                Map.of(
                        "name",
                        flow.id,
                        "parameters",
                        List.of(Map.of("parameter", Map.of("name", "Root", "value", "$.a", "sensitive", false)))));
        flow.stop();
        flow.rest.update("process-groups/" + flow.id, Map.of("parameterContext", Map.of("id", context)));
        flow.rest.update(
                flow.processor("tested"), Map.of("config", Map.of("properties", Map.of("JSON Root", "#{Root}"))));

        PreviewPage page = open(flow).type("{\"a\":[{\"x\":1}],\"b\":[{\"x\":2},{\"x\":3}]}");
        assertEquals("1", page.cells());
        assertEquals("3", page.set("JSON Root", "$.b").set("Where", "x > 2").cells());
        page.apply();
        assertEquals("#{Root} x > 2", saved(flow, "JSON Root") + " " + saved(flow, "Where"));
        browser.click("label.reference", "#{Root}");
        page.settle().apply();
        assertEquals("$.b", saved(flow, "JSON Root"));

        flow.rest.update(
                flow.processor("tested"), Map.of("config", Map.of("properties", Map.of("JSON Root", "#{Root}"))));
        PreviewPage again =
                open(flow).type("{\"a\":[{\"x\":1}],\"pairs\":[[1,2],[3,4]]}").set("Where", "true");
        browser.click("#sample-lines button", "pairs");
        again.settle().apply();
        assertEquals(
                "#{Root} objects true",
                saved(flow, "JSON Root") + " " + saved(flow, "Row Layout") + " " + saved(flow, "Where"));
    }

    @Test
    void aWrongSettingIsNamedAndTheThemeIsNiFis() throws Exception {
        PreviewPage page = open(rig().aroundStopped(Rig.LOAD_JSON, Map.of())).type("{\"a\":\"${b} #{c}\"}");
        assertEquals("${b} #{c}", page.cells());
        page.set("Where", "a >");
        assertTrue(browser.text("#messages .error").contains("Where"), browser.text("#messages"));

        assertEquals("rgba(250, 250, 250, 1)", browser.find("body").getCssValue("background-color"));
        browser.driver.executeScript("parent.document.body.classList.add('darkMode')");
        assertEquals("rgba(48, 48, 48, 1)", browser.find("body").getCssValue("background-color"));
    }
}
