package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The preview page under NiFi's rights and request token, and behind a proxy's path. */
class SecurePreviewTest {
    @Test
    void aWriterAppliesAndAReaderOnlyTries() throws Exception {
        try (Browser browser = new Browser();
                SecureServer secure = new SecureServer()) {
            Path in = Files.createDirectory(secure.server.home.resolve("in"));
            Flow flow = new Rig(secure.logIn("writer"), in, secure.server.home.resolve("out"))
                    .aroundStopped(Rig.LOAD_JSON, Map.of());
            Folders.drop(in, "rows.json", "{\"data\":[{\"a\":1},{\"a\":2}]}".getBytes(UTF_8));
            Await.until("the file to be queued", () -> flow.queued() == 1);

            logIn(browser, secure, "reader");
            PreviewPage page = new PreviewPage(browser, secure.address(), flow)
                    .takeFromQueue()
                    .follow("JSON Root = $.data");
            assertEquals("1|2", page.cells());
            browser.find("#notice", "only read");
            assertFalse(page.mayApply());

            browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
            logIn(browser, secure, "writer");
            new PreviewPage(browser, secure.address(), flow)
                    .takeFromQueue()
                    .follow("JSON Root = $.data")
                    .apply();
            assertEquals(
                    "$.data",
                    flow.rest
                            .get(flow.processor("tested"))
                            .at("/component/config/properties/JSON Root")
                            .asText());
        }
    }

    private static void logIn(Browser browser, SecureServer secure, String user) throws Exception {
        browser.driver.get("about:blank");
        browser.driver.get(secure.address() + "/nifi/#/login");
        browser.find("input[formcontrolname=username]").sendKeys(user, Keys.TAB, secure.password, Keys.ENTER);
        browser.find("#canvas-container");
    }
}
