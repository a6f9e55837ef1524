package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFlowsTest extends SystemTest {
    static HttpServer serve(String body) throws IOException {
        byte[] response = body.getBytes(UTF_8);
        HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.createContext("/games", exchange -> {
            exchange.sendResponseHeaders(200, response.length);
            exchange.getResponseBody().write(response);
            exchange.close();
        });
        api.start();
        return api;
    }

    @Test
    void apiResponseBecomesCsvAndAvro() throws Exception {
        HttpServer api = serve(
                "{\"data\":[{\"id\":1,\"home\":{\"name\":\"Ajax, A\"}},{\"id\":2,\"home\":{\"name\":\"Köln\\\\\",\"$ref\":[1,null]}}],\"season\":2026}");
        try {
            upload(definition("api-to-csv-and-avro")
                            .parameter(
                                    "URL",
                                    "http://127.0.0.1:" + api.getAddress().getPort() + "/games"))
                    .start();
            Await.until("both files", () -> Folders.files(out).size() == 2);
        } finally {
            api.stop(0);
        }
        assertEquals(List.of("id,home,season", "1,\"Ajax, A\",2026", "2,Köln\\,2026"), lines("csv"));
        assertEquals(
                List.of("avro", "csv"),
                Folders.files(out).stream().map(PathUtils::getExtension).toList());
        try (DataFileReader<Object> avro = new DataFileReader<>(
                Folders.files(out.resolve("avro")).getFirst().toFile(), new GenericDatumReader<>())) {
            assertEquals(
                    "{\"id\": 1, \"home\": {\"name\": \"Ajax, A\", \"_ref\": null}} {\"id\": 2, \"home\": {\"name\": \"Köln\\\\\", \"_ref\": [1, null]}}",
                    avro.next() + " " + avro.next());
        }
    }

    @Test
    void shortAndLongCsvLinesAreSetAside() throws Exception {
        Flow flow = upload(definition("csv-with-bad-lines")).start();
        drop("games.csv", "id,home,score\n1,Ajax,3\n\n2,Köln\n3,Lyon\\n,0\n4,Oslo,1,extra\n");
        drain(flow);
        assertEquals(
                List.of("{\"id\":1,\"home\":\"Ajax\",\"score\":3}", "{\"id\":3,\"home\":\"Lyon\\\\n\",\"score\":0}"),
                lines("valid"));
        assertEquals(2, lines("invalid").size());
        assertTrue(
                lines("invalid").toString().matches(".*Köln.*Oslo.*extra.*"),
                lines("invalid").toString());
    }

    @Test
    void fixedRejectsAreReplayed() throws Exception {
        Path replay = Files.createDirectory(folder.resolve("replay"));
        Flow flow = upload(definition("fix-and-replay")
                        .parameter("Replay Directory", replay)
                        .parameter("JSON Root", "$.data")
                        .parameter("JSON Paths", "[\"^.id\", \"$.qty\"]")
                        .parameter("Column Types", "qty INT"))
                .start();
        drop("orders", "{\"data\":[{\"qty\":1},{\"qty\":\"two\"},{\"qty\":three}],\"id\":6}");
        drain(flow);
        assertEquals(2, lines("rejected").size());
        Path rejects = out.resolve("rejected/orders");
        String fixed = Files.readString(rejects).replace("two", "2");
        Files.delete(rejects);
        Folders.drop(replay, "orders", fixed.getBytes(UTF_8));
        Folders.drain(flow, replay);
        assertEquals(Set.of("{\"id\":6,\"qty\":1}", "{\"id\":6,\"qty\":2}"), Set.copyOf(lines("loaded")));
        assertEquals(List.of("{\"id\":6,\"data\":[{\"qty\":three}]}"), lines("rejected"));
    }

    @Test
    void leavesBecomeCsv() throws Exception {
        Flow flow = upload(definition("key-value")).start();
        drop("f.json", "[{\"a\":{\"b\":[1.50,\"x,y\"]}},{\"c\":oops}]");
        drain(flow);
        assertEquals(
                List.of(
                        "source,document,path,key,value,type",
                        "f.json,1,[0]/a/b[0],[0],1.50,number",
                        "f.json,1,[0]/a/b[1],[1],\"x,y\",string"),
                lines("leaves"));
        assertEquals(1, lines("rejected").size());
    }

    @Test
    void piecesOfAnEnvelopeLoadWithTheirOriginalPlaces() throws Exception {
        Flow flow = upload(ClusterTrial.splitting(definition("split-and-load"), "10 KB"))
                .start();
        drop("big", ClusterTrial.INPUT);
        drain(flow);
        assertTrue(Folders.files(out.resolve("loaded")).size() > 5);
        assertEquals(
                ClusterTrial.ROWS - ClusterTrial.BAD_ROWS,
                Set.copyOf(lines("loaded")).size());
        for (String line : lines("rejected")) {
            JsonNode reject = Rest.JSON.readTree(line);
            assertTrue(
                    ClusterTrial.INPUT.startsWith(
                            reject.path("raw").asText(), reject.path("offset").asInt()),
                    line);
        }
        assertEquals(ClusterTrial.BAD_ROWS, lines("rejected").size());
    }

    @Test
    void kafkaFlowImportsAndOurProcessorInItIsValid() throws Exception {
        Flow flow = Flow.upload(server, definition("kafka"), 0, 0);
        Await.until(
                "LoadJson to be valid",
                () -> flow.rest
                        .get(flow.processor("Load JSON"))
                        .at("/component/validationStatus")
                        .asText()
                        .equals("VALID"));
        assertEquals(5, flow.processors().size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka-to-database", "debezium-mirror"})
    void aFlowFromKafkaToADatabaseImportsAndOurProcessorInItIsValid(String name) throws Exception {
        Flow flow = Flow.upload(server, definition(name).database(Database.sqlite(folder.resolve("events.db"))), 0, 0);
        String pool = "controller-services/"
                + flow.rest
                        .get(flow.processor("Load the table"))
                        .at("/component/config/properties/Database Connection Pooling Service")
                        .asText();
        flow.rest.put(
                pool + "/run-status", Map.of("revision", flow.rest.get(pool).path("revision"), "state", "ENABLED"));
        Await.until(
                "PutDatabaseJson to be valid",
                () -> flow.rest
                        .get(flow.processor("Load the table"))
                        .at("/component/validationStatus")
                        .asText()
                        .equals("VALID"));
        assertEquals(3, flow.processors().size());
    }
}
