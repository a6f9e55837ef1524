package jsonload.sandbox;

import java.nio.file.Path;
import java.util.Locale;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The page behind Advanced, as a user reaches and reads it. */
final class PreviewPage {
    private final Browser browser;

    /** Opens it for the processor "tested", from the canvas of a NiFi at this address. */
    PreviewPage(Browser browser, String address, Flow flow) throws Exception {
        this.browser = browser;
        String processor = flow.processor("tested").replace("processors/", "");
        browser.driver.get("about:blank");
        browser.driver.get(address + "/nifi/#/process-groups/" + flow.id + "/Processor/" + processor);
        browser.rightClick("#id-" + processor, "tested");
        browser.click(".context-menu-item", "Advanced");
        browser.driver.switchTo().frame(browser.find("iframe"));
        settle();
    }

    /** Waits until the result is that of the last edit. */
    PreviewPage settle() throws Exception {
        browser.find("#result[aria-busy=false]");
        return this;
    }

    PreviewPage takeFromQueue() throws Exception {
        browser.click("#from-queue", "");
        browser.find("#sample-lines");
        return settle();
    }

    PreviewPage open(Path file) throws Exception {
        browser.driver.findElement(By.id("file")).sendKeys(file.toString());
        browser.find("#sample-name", file.getFileName().toString());
        return settle();
    }

    /** Types a sample, and goes on to its rows. */
    PreviewPage type(String sample) throws Exception {
        browser.find("#sample-text").sendKeys(sample);
        browser.click("#from-text", "Show the rows");
        return settle();
    }

    PreviewPage follow(String suggestion) throws Exception {
        browser.click(".suggestion", suggestion);
        return settle();
    }

    PreviewPage set(String property, String value) throws Exception {
        browser.find("#setting-" + property.toLowerCase(Locale.ROOT).replace(' ', '-'))
                .sendKeys(Keys.chord(Keys.CONTROL, "a"), value);
        return settle();
    }

    void apply() throws Exception {
        browser.click("#apply", "");
        browser.find("#status", "Applied");
    }

    boolean mayApply() throws Exception {
        return browser.find("#apply").isEnabled();
    }

    String columns() {
        return browser.text("th .name");
    }

    String cells() {
        return browser.text("td");
    }
}
