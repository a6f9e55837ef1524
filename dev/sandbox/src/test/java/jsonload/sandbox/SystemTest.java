package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests that share one NiFi. Each works in a folder and a process group of its own. */
abstract class SystemTest {
    static final String ROW_SCHEMA = """
            {"type":"record","name":"row","fields":[{"name":"id","type":"long"},{"name":"note","type":["null","string"]}]}""";
    static final String PASSWORD = "pass:wörd";
    private static Server shared;

    Server server;
    Path folder;
    Path in;
    Path out;
    private final List<Flow> flows = new ArrayList<>();

    Server server() throws Exception {
        if (shared == null) {
            shared = Server.started("tests", "-Duser.timezone=UTC");
        }
        return shared;
    }

    @BeforeEach
    void makeFolders() throws Exception {
        server = server();
        folder = Files.createTempDirectory(server.home, "test");
        in = Files.createDirectory(folder.resolve("in"));
        out = Files.createDirectory(folder.resolve("out"));
    }

    @AfterEach
    void stopFlows() throws Exception {
        for (Flow flow : flows) {
            flow.stop();
        }
    }

    /** PostgreSQL with an empty schema. The test is skipped on a machine that has none. */
    static Database postgres() throws SQLException {
        String url = System.getenv("JSONLOAD_POSTGRES_URL");
        assumeTrue(url != null, "No PostgreSQL: .ci/run starts one");
        return new Database(url + "&currentSchema=flows&stringtype=unspecified", org.postgresql.Driver.class)
                .execute("DROP SCHEMA IF EXISTS flows CASCADE", "CREATE SCHEMA flows");
    }

    static void controlPostgres(String verb) throws Exception {
        assertEquals(
                0,
                new ProcessBuilder(System.getenv("JSONLOAD_POSTGRES_CONTROL"), verb)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor());
    }

    Definition definition(String name) throws Exception {
        return inFolders(new Definition(name));
    }

    Definition inFolders(Definition definition) {
        definition.isolated().parameter("Output Directory", out);
        return definition.parameters().containsKey("Input Directory")
                ? definition.parameter("Input Directory", in)
                : definition;
    }

    Flow upload(Definition definition) throws Exception {
        flows.add(Flow.upload(server, definition, 0, 0));
        if (definition.parameters().containsKey("Load Password")) {
            flows.getLast().parameter("Load Password", PASSWORD, true);
        }
        return flows.getLast().enable();
    }

    Rig rig() throws Exception {
        Rig rig = new Rig(server.rest, in, out);
        flows.add(rig.flow);
        return rig;
    }

    void drop(String name, String content) throws IOException {
        Folders.drop(in, name, content.getBytes(UTF_8));
    }

    /** Waits until all files have been taken and have left the flow. */
    void drain(Flow flow) throws Exception {
        Folders.drain(flow, in);
    }

    List<String> lines(String subfolder) throws IOException {
        return Folders.lines(out.resolve(subfolder));
    }

    static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n"));
    }
}
