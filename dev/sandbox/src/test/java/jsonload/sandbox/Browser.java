package jsonload.sandbox;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** A headless Chromium, found on the PATH together with its driver. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    /** The clicks so far. */
    int clicks;

    /** The test is skipped on a machine that has no Chromium. */
    Browser() {
        File chromium = onPath("chromium");
        File chromedriver = onPath("chromedriver");
        assumeTrue(chromium != null && chromedriver != null, "No chromium and chromedriver: .ci/run installs them");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--window-size=1400,1100",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        // No name resolves, so the page works only if it loads nothing from outside.
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setAcceptInsecureCerts(true);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
    }

    private static File onPath(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst()
                .orElse(null);
    }

    /** Waits for an element that is in view and has this in its text. */
    WebElement find(String selector, String text) throws Exception {
        WebElement[] found = new WebElement[1];
        Await.until(() -> selector + " with " + text + " in: " + text("body"), () -> {
            found[0] = (WebElement) driver.executeScript(
                    "return [...document.querySelectorAll(arguments[0])].find(each => each.checkVisibility() && each.textContent.includes(arguments[1]))",
                    selector,
                    text);
            return found[0] != null;
        });
        return found[0];
    }

    WebElement find(String selector) throws Exception {
        return find(selector, "");
    }

    void click(String selector, String text) throws Exception {
        clicks++;
        find(selector, text).click();
    }

    void rightClick(String selector, String text) throws Exception {
        clicks++;
        new Actions(driver).contextClick(find(selector, text)).perform();
    }

    /** Types into whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** The texts of all such elements, with a bar between them. */
    String text(String selector) {
        return (String) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText).join('|')", selector);
    }

    /** Keeps a picture of the window in the build's folder. */
    void photograph(String name) throws IOException {
        Files.write(Project.TARGET.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
