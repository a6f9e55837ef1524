package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterTest extends SystemTest {
    private static final List<String> IN_NAMESPACE = List.of(
            "sh", "-c", "exec unshare --map-root-user --net sh -c 'ip link set lo up && exec \"$@\"' - \"$@\"", "-");

    @Test
    void twoNodesTogetherGiveTheRowsAndRejectsOfOne() throws Exception {
        assumeTrue(
                runInNamespace("true") == 0,
                "No network namespace can be made here (it takes Linux, unshare, ip, and root or user namespaces), and NiFi's cluster port would bind every interface");
        // No server can be reached from the namespace, but a file can.
        Database database = Database.sqlite(folder.resolve("events.db")).execute(ShuffledEvents.TABLE);
        assertEquals(
                0,
                runInNamespace(
                        Project.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        ClusterTrial.class.getName(),
                        database.url(),
                        database.driver().getName()),
                Files.readString(folder.resolve("trial.log")));

        assertEquals(ClusterTrial.EVENTS.table(), database.query(ShuffledEvents.QUERY));
        Flow whole = upload(ClusterTrial.splitting(definition("split-and-load"), "1 GB"))
                .start();
        drop("big", ClusterTrial.INPUT);
        drain(whole);
        assertEquals(ClusterTrial.BAD_ROWS, lines("rejected").size());
        for (String kind : List.of("loaded", "rejected")) {
            List<String> first = Folders.lines(server.home.resolveSibling("node1/out/" + kind));
            List<String> second = Folders.lines(server.home.resolveSibling("node2/out/" + kind));
            assertFalse(first.isEmpty() || second.isEmpty(), "each node has a share");
            assertEquals(
                    lines(kind).stream().sorted().toList(),
                    Stream.concat(first.stream(), second.stream()).sorted().toList());
        }
    }

    private int runInNamespace(String... command) throws Exception {
        return new ProcessBuilder(
                        Stream.concat(IN_NAMESPACE.stream(), Stream.of(command)).toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("trial.log").toFile())
                .start()
                .waitFor();
    }
}
