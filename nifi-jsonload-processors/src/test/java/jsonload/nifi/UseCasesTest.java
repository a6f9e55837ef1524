package jsonload.nifi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.regex.Pattern;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sets the properties that each use case names, as it names them, and runs it. */
class UseCasesTest {
    private static final Pattern SETTING = Pattern.compile("\"([^\"]+)\"\\s+to[^`\"]*`([^`]+)`");

    @TempDir
    Path folder;

    private static TestRunner run(TestRunner runner, int useCase, String input) {
        String configuration = runner.getProcessor()
                .getClass()
                .getAnnotationsByType(UseCase.class)[useCase]
                .configuration();
        SETTING.matcher(configuration)
                .results()
                .forEach(setting -> runner.setProperty(setting.group(1), setting.group(2)));
        runner.enqueue(Trial.json(input));
        runner.run();
        return runner;
    }

    private static String written(int useCase, String input) {
        return run(TestRunners.newTestRunner(new LoadJson()), useCase, input)
                .getFlowFilesForRelationship("success")
                .getFirst()
                .getContent()
                .replace('"', '\'');
    }

    @Test
    void loadJsonCleansAFileAndPicksColumns() {
        assertEquals(2, LoadJson.class.getAnnotationsByType(UseCase.class).length);
        assertEquals("{'user-id':1,'price':2.50}\n", written(0, "[{'user-id':1,'price':'2.5'},{'price':'free'}]"));
        assertEquals(
                "{'id':1,'name':'Ana','page':3}\n", written(1, "{'data':[{'id':1,'user':{'name':'Ana'}}],'page':3}"));
    }

    @Test
    void putDatabaseJsonMakesATableAndAppliesEvents() throws Exception {
        assertEquals(2, PutDatabaseJson.class.getAnnotationsByType(UseCase.class).length);
        ScratchDatabase database = new ScratchDatabase(ScratchDatabase.Kind.SQLITE, folder);
        run(database.runner(new PutDatabaseJson()), 0, "{'user-id':1}{'user-id':2}");
        assertEquals("1 2", database.query("SELECT user_id FROM orders"));
        database.execute("DROP TABLE orders");
        run(database.runner(new PutDatabaseJson()), 1, "{'id':1}{'id':2}{'id':1,'op':'d'}");
        assertEquals("2", database.query("SELECT id FROM orders"));
        database.closeConnections();
    }
}
