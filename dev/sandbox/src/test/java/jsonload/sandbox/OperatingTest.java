package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperatingTest extends SystemTest {
    @Test
    void eachFlowFileIsLoadedWhollyUnderTheOldOrTheNewParameter() throws Exception {
        Flow flow = upload(definition("fix-and-replay")
                        .parameter("Replay Directory", Files.createDirectory(folder.resolve("replay")))
                        .parameter("JSON Paths", "[\"$.file\", \"$.old\"]")
                        .parameter("Columns", "file, setting")
                        .property("Take files", "Minimum File Age", "0 sec")
                        .property("Take files", "Batch Size", "100"))
                .start();
        AtomicInteger dropped = new AtomicInteger();
        try (ExecutorService background = Executors.newSingleThreadExecutor()) {
            Future<?> change = background.submit(() -> {
                Await.until("the first rows", () -> !Folders.files(out).isEmpty());
                return flow.parameter("JSON Paths", "[\"$.file\", \"$.new\"]", false);
            });
            for (int after = 0; after < 20; after += change.isDone() ? 1 : 0) {
                int file = dropped.getAndIncrement();
                drop("f" + file, rows(200, i -> "{\"file\":" + file + ",\"old\":\"old\",\"new\":\"new\"}"));
                Thread.sleep(20);
            }
            change.get();
        }
        drain(flow);
        Map<String, Long> counts =
                lines("loaded").stream().collect(Collectors.groupingBy(line -> line, Collectors.counting()));
        assertEquals(dropped.get(), counts.size());
        assertEquals(Set.of(200L), Set.copyOf(counts.values()));
        assertEquals(
                dropped.get(),
                counts.keySet().stream()
                        .map(line -> line.split(",")[0])
                        .distinct()
                        .count());
        assertEquals(
                2,
                counts.keySet().stream()
                        .map(line -> line.split(",")[1])
                        .distinct()
                        .count());
    }

    @Test
    void settingsSurviveVersionsAndAnUntouchedFlowIsUpToDate() throws Exception {
        Rest rest = server.rest;
        String registry = rest.create(
                "controller/registry-clients",
                Map.of("name", "memory", "type", "jsonload.registry.MemoryRegistryClient"));
        Await.until(
                "the registry client",
                () -> rest.get("controller/registry-clients/" + registry)
                        .at("/component/validationStatus")
                        .asText()
                        .equals("VALID"));
        Flow flow = upload(definition("files-to-database")
                .database(Database.sqlite(folder.resolve("test.db")))
                .property("Load the table", "Line Delimiter", "\\x01"));
        JsonNode first = properties(flow);
        Map<String, String> location = new HashMap<>(
                Map.of("registryId", registry, "bucketId", "flows", "flowName", "orders", "action", "COMMIT"));
        location.put("flowId", commit(flow, location).path("flowId").asText());
        flow.start().stop();
        assertEquals("UP_TO_DATE", versionOf(flow).path("state").asText());

        rest.update(
                flow.processor("Load the table"),
                Map.of("config", Map.of("properties", Map.of("Where", "qty > 0", "Duplicate Keys", "last"))));
        assertEquals("LOCALLY_MODIFIED", versionOf(flow).path("state").asText());
        JsonNode second = properties(flow);
        commit(flow, location);
        for (String version : List.of("1", "2")) {
            rest.request(
                    "versions/update-requests/process-groups/" + flow.id,
                    Map.of(
                            "processGroupRevision",
                            revisionOf(flow),
                            "versionControlInformation",
                            ((ObjectNode) versionOf(flow)).put("version", version)));
            assertEquals(version.equals("1") ? first : second, properties(flow));
            assertEquals(
                    0,
                    rest.get("process-groups/" + flow.id + "/local-modifications")
                            .path("componentDifferences")
                            .size());
        }
    }

    private static JsonNode properties(Flow flow) throws Exception {
        return flow.rest.get(flow.processor("Load the table")).at("/component/config/properties");
    }

    private static JsonNode commit(Flow flow, Map<String, String> location) throws Exception {
        return flow.rest
                .post(
                        "versions/process-groups/" + flow.id,
                        Map.of("processGroupRevision", revisionOf(flow), "versionedFlow", location))
                .path("versionControlInformation");
    }

    private static JsonNode versionOf(Flow flow) throws Exception {
        return flow.rest.get("versions/process-groups/" + flow.id).path("versionControlInformation");
    }

    private static JsonNode revisionOf(Flow flow) throws Exception {
        return flow.rest.get("process-groups/" + flow.id).path("revision");
    }

    @Test
    void rowsAndRejectsComeOutOnceAfterAKillInMidFile() throws Exception {
        int count = 3_000_000;
        Flow flow = upload(definition("fix-and-replay")
                .parameter("Replay Directory", Files.createDirectory(folder.resolve("replay"))));
        Path file = in.resolve(".big");
        Files.write(file, (Iterable<String>)
                IntStream.range(0, count)
                                .mapToObj(i -> "{\"id\":" + (i % 1000 == 0 ? "bad" + i : i) + ",\"note\":\""
                                        + "n".repeat(40) + "\"}")::iterator);
        Files.move(file, in.resolve("big"));
        flow.start("Take files");
        Await.until("the file to be taken", () -> flow.queued() == 1 && !Files.exists(in.resolve("big")));
        Await.until("the flow to be saved", () -> server.hasSaved(flow));
        long before = contentSize();
        flow.start("Load JSON");
        Await.until("a part of the output", () -> contentSize() > before + (1 << 20));
        server.kill();
        assertTrue(contentSize() < before + 150_000_000, "the kill came in the middle");

        server.launch();
        server.awaitReady();
        drain(flow.enable().start());
        BitSet seen = new BitSet();
        for (Path output : Folders.files(out)) {
            try (Stream<String> lines = Files.lines(output)) {
                lines.forEach(line -> seen.flip(Integer.parseInt(
                        line.substring(line.indexOf(':') + 1, line.indexOf(',')).replace("bad", ""))));
            }
        }
        assertEquals(2, Folders.files(out).size());
        assertEquals(count / 1000, lines("rejected").size());
        assertEquals(count, seen.cardinality());
    }

    private long contentSize() {
        return org.apache.commons.io.FileUtils.sizeOfDirectory(
                server.home.resolve("data/content").toFile());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eightTasksWithOptionsPerFlowFileGiveTheResultsOfOne(boolean throughReader) throws Exception {
        Map<String, String> options = Map.of(
                "JSON Paths",
                "[\"$.id\", \"$.k${filename:substringBefore('-')}\"]",
                "Columns",
                "id, v, sum = id + v",
                "Max Bad Rows",
                "1");
        for (int file = 0; file < 200; file++) {
            drop(
                    file % 5 + "-" + file,
                    rows(
                            500,
                            i -> i == 9
                                    ? "oops"
                                    : i % 2 == 0
                                            ? "{\"id\":" + i + ",\"k0\":0,\"k1\":1,\"k2\":2,\"k3\":3,\"k4\":4}"
                                            : "{\"k4\":4,\"k3\":3,\"k2\":2,\"k1\":1,\"k0\":0,\"id\":" + i + "}"));
        }
        Rig rig = rig();
        Map<String, String> properties =
                new HashMap<>(throughReader ? Map.of("Record Reader", rig.reader(options)) : options);
        properties.put("Record Writer", rig.linesWriter());
        drain(rig.around(throughReader ? Rig.STANDARD + "ConvertRecord" : Rig.LOAD_JSON, properties, 8));
        for (int file = 0; file < 200; file++) {
            int v = file % 5;
            assertEquals(
                    IntStream.range(0, 500)
                            .filter(i -> i != 9)
                            .mapToObj(i -> "{\"id\":" + i + ",\"v\":" + v + ",\"sum\":" + (i + v) + "}")
                            .toList(),
                    lines("success/" + v + "-" + file));
        }
    }

    @Test
    void verifyShowsColumnsAndASample() throws Exception {
        Flow flow = upload(definition("split-and-load"));
        String results = flow.verify(
                        "Load each piece",
                        Map.of("JSON Paths", "[\"$.note\", \"$.id\"]"),
                        Map.of("jsonload.sample", "{\"note\":7,\"id\":1}\n{\"note\":\"x\"}"))
                .toString();
        for (String expected : List.of(
                "From $.note; LONG", "$.note feeds the column id, not note", "id = 7, note = 1", "row 2, line 2")) {
            assertTrue(results.contains(expected), () -> expected + " is not in " + results);
        }
    }
}
