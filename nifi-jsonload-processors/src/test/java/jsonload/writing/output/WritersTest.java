package jsonload.writing.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jsonload.nifi.LoadJson;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads back the bytes that LoadJson writes. The tests' JVM has a zone with summer time. */
class WritersTest {
    private static final List<String> KEYS = List.of(
            "$oid",
            "user-agent",
            "user_agent",
            "+1",
            "-1",
            "user",
            "address",
            "user_address",
            "@t",
            "1",
            "",
            "北京",
            "a b",
            "A");
    private static final List<String> DAYS =
            List.of("0001-01-01", "1500-03-01", "1582-10-04", "1890-06-01", "1969-12-31", "2026-03-09");

    enum Writer {
        NONE,
        JSON,
        AVRO,
        CSV
    }

    /** A key has one kind in every row, since a column of mixed kinds is text. */
    private static JsonNode value(String key, int depth, Random random) {
        var nodes = RandomJson.MAPPER.getNodeFactory();
        return switch (random.nextInt(6) == 0 ? -1 : Math.floorMod(key.hashCode() + depth, depth < 3 ? 5 : 2)) {
            case 0 -> nodes.numberNode(random.nextLong());
            case 1 -> nodes.textNode("é\\\",\n" + random.nextInt());
            case 2 -> nodes.arrayNode().add(value(key + "]", depth + 1, random)).addNull();
            case 3, 4 -> object(depth + 1, random);
            default -> nodes.nullNode();
        };
    }

    private static ObjectNode object(int depth, Random random) {
        ObjectNode object = RandomJson.MAPPER.createObjectNode();
        KEYS.stream().filter(key -> random.nextInt(4) == 0).forEach(key -> object.set(key, value(key, depth, random)));
        return object;
    }

    @ParameterizedTest
    @EnumSource
    void everyValueIsWrittenOrItsRowIsRejected(Writer writer) throws Exception {
        Random random = new Random(writer.ordinal());
        Instant clockChange = ZoneId.systemDefault()
                .getRules()
                .nextTransition(Instant.parse("2026-08-01T00:00:00Z"))
                .getInstant();
        int kept = 0;
        for (int file = 0; file < 20; file++) {
            List<ObjectNode> rows = new ArrayList<>();
            for (int i = 0; i < 10; i++) {
                Instant at = random.nextInt(4) == 0
                        ? Instant.parse(DAYS.get(random.nextInt(DAYS.size())) + "T12:00:00Z")
                        : clockChange.plusSeconds(1800L * random.nextInt(-8, 8));
                rows.add(object(0, random)
                        .put("day", DAYS.get(Math.min(random.nextInt(12), DAYS.size() - 1)))
                        .put("at", at.toString()));
            }
            TestRunner runner = runner(writer);
            runner.enqueue(rows.stream()
                    .map(JsonNode::toString)
                    .collect(Collectors.joining("\n"))
                    .getBytes(UTF_8));
            runner.run();
            runner.assertTransferCount("failure", 0);
            for (MockFlowFile rejected : runner.getFlowFilesForRelationship("rejected")) {
                for (String line : new String(rejected.toByteArray(), UTF_8)
                        .lines()
                        .toList()
                        .reversed()) {
                    assertTrue(writer != Writer.NONE && line.matches(".*(would change|cannot hold).*"), line);
                    rows.remove(RandomJson.MAPPER.readTree(line).path("row").asInt() - 1);
                }
            }
            List<JsonNode> written = rows.isEmpty()
                    ? List.of()
                    : read(
                            writer,
                            runner.getFlowFilesForRelationship("success")
                                    .getFirst()
                                    .toByteArray());
            assertEquals(
                    rows.stream().map(WritersTest::leaves).toList(),
                    written.stream().map(WritersTest::leaves).toList());
            kept += rows.size();
        }
        assertTrue(kept > 60, "rows kept: " + kept);
    }

    @Test
    void nanCostsOneRowWithTheJsonWriter() throws Exception {
        TestRunner runner = runner(Writer.JSON);
        runner.setProperty("Column Types", "a DOUBLE");
        runner.enqueue("{\"a\":\"NaN\"}{\"a\":1.5}");
        runner.run();
        runner.getFlowFilesForRelationship("success").getFirst().assertContentEquals("{\"a\":1.5}");
        runner.assertTransferCount("rejected", 1);
    }

    /** The later rows are routed, and their text is copied around the columns' values. */
    @Test
    void aColumnTakesThePlaceOfItsKeyInEveryLine() throws Exception {
        Map<String, String> lines = Map.of(
                "{'n':1.50,'at':'2026-01-02 03:04:05','s':'a\\/b','day':'2026-01-02'}",
                "{'n':1.50,'at':'2026-01-02T03:04:05Z','s':'a\\/b','day':'2026-01-02','twice':3.00}",
                "{'twice':[1,{}],'n':2,'at':null}",
                "{'twice':4,'n':2,'at':null}",
                "{'n':3,'o':{'at':'x'}}",
                "{'n':3,'o':{'at':'x'},'twice':6}",
                "{'n': 4, '\\u0061t': '2026-01-02T03:04:05+01:00'}",
                "{'n':4,'at':'2026-01-02T02:04:05Z','twice':8}");
        TestRunner runner = runner(Writer.NONE);
        runner.setProperty("Columns", "twice = 2 * n");
        runner.setProperty("Time Zone", "UTC");
        lines.forEach((row, line) -> {
            runner.clearTransferState();
            runner.enqueue(Trial.json(row + "\n").repeat(20));
            runner.run();
            runner.getFlowFilesForRelationship("success")
                    .getFirst()
                    .assertContentEquals(Trial.json(line + "\n").repeat(20));
        });
    }

    private static TestRunner runner(Writer writer) throws Exception {
        TestRunner runner = TestRunners.newTestRunner(new LoadJson());
        runner.setProperty("Column Types", "day DATE, at TIMESTAMP");
        runner.setProperty("When No Row Is Good", "reject");
        if (writer != Writer.NONE) {
            Map<String, String> settings = new HashMap<>(
                    writer == Writer.AVRO
                            ? Map.of()
                            : Map.of("Date Format", "uuuu-MM-dd", "Timestamp Format", "uuuu-MM-dd'T'HH:mm:ssXXXXX"));
            settings.putAll(
                    writer == Writer.CSV
                            ? Map.of("CSV Format", "rfc-4180")
                            : writer == Writer.JSON ? Map.of("output-grouping", "output-oneline") : Map.of());
            var service = writer == Writer.JSON
                    ? new JsonRecordSetWriter()
                    : writer == Writer.CSV
                            ? new org.apache.nifi.csv.CSVRecordSetWriter()
                            : new org.apache.nifi.avro.AvroRecordSetWriter();
            runner.addControllerService("writer", service, settings);
            runner.enableControllerService(service);
            runner.setProperty("Record Writer", "writer");
        }
        return runner;
    }

    /** Each value that is not null, under its path. */
    private static Map<String, String> leaves(JsonNode row) {
        Map<String, String> leaves = new TreeMap<>();
        collect("", row, leaves);
        leaves.compute("/at", (key, at) -> OffsetDateTime.parse(at).toInstant().toString());
        return leaves;
    }

    private static void collect(String path, JsonNode value, Map<String, String> leaves) {
        value.forEachEntry((key, member) -> collect(path + "/" + key, member, leaves));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            collect(path + "[" + i, value.get(i), leaves);
        }
        if (value.isValueNode() && !value.isNull()) {
            leaves.put(path, value.asText());
        }
    }

    private static List<JsonNode> read(Writer writer, byte[] bytes) throws IOException {
        List<JsonNode> rows = new ArrayList<>();
        if (writer == Writer.AVRO) {
            try (var avro = new org.apache.avro.file.DataFileStream<>(
                    new ByteArrayInputStream(bytes), new org.apache.avro.generic.GenericDatumReader<>())) {
                avro.forEach(record -> rows.add(RandomJson.MAPPER.valueToTree(plain("", record))));
            }
        } else if (writer == Writer.CSV) {
            var lines = org.apache.commons.csv.CSVFormat.RFC4180
                    .parse(new StringReader(new String(bytes, UTF_8)))
                    .getRecords();
            for (var line : lines.subList(1, lines.size())) {
                ObjectNode row = RandomJson.MAPPER.createObjectNode();
                for (int i = 0; i < line.size(); i++) {
                    String cell = line.get(i);
                    row.putPOJO(
                            lines.getFirst().get(i),
                            cell.isEmpty()
                                    ? null
                                    : cell.matches("(?s)[\\[{].*") ? RandomJson.MAPPER.readTree(cell) : cell);
                }
                rows.add(RandomJson.MAPPER.readTree(row.toString()));
            }
        } else {
            RandomJson.MAPPER
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(bytes)
                    .forEachRemaining(rows::add);
        }
        return rows;
    }

    /** A field that was renamed has its key as an alias. */
    private static Object plain(String key, Object avro) {
        return switch (avro) {
            case null -> null;
            case org.apache.avro.generic.GenericRecord record -> {
                Map<String, Object> members = new HashMap<>();
                for (var field : record.getSchema().getFields()) {
                    members.put(
                            field.aliases().stream().findFirst().orElse(field.name()),
                            plain(field.name(), record.get(field.pos())));
                }
                yield members;
            }
            case List<?> elements ->
                elements.stream().map(element -> plain("", element)).toList();
            case Integer day when key.equals("day") -> LocalDate.ofEpochDay(day).toString();
            case Long millis
            when key.equals("at") -> Instant.ofEpochMilli(millis).toString();
            default -> avro.toString();
        };
    }

    /** Chooses a writer by an attribute, as NiFi's RecordSetWriterLookup does. */
    private static final class Lookup extends AbstractControllerService implements RecordSetWriterFactory {
        final Map<String, RecordSetWriterFactory> writers =
                Map.of("csv", new CSVRecordSetWriter(), "json", new JsonRecordSetWriter());

        @Override
        public RecordSchema getSchema(Map<String, String> variables, RecordSchema read) {
            return read;
        }

        @Override
        public RecordSetWriter createWriter(
                ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> variables)
                throws SchemaNotFoundException, IOException {
            return writers.get(variables.get("format")).createWriter(log, schema, out, variables);
        }
    }

    @Test
    void eachFlowFileIsShapedForItsOwnWriter() throws Exception {
        Lookup lookup = new Lookup();
        TestRunner runner = TestRunners.newTestRunner(LoadJson.class);
        for (var writer : lookup.writers.entrySet()) {
            runner.addControllerService(writer.getKey(), writer.getValue());
            runner.enableControllerService(writer.getValue());
        }
        runner.addControllerService("lookup", lookup);
        runner.enableControllerService(lookup);
        runner.setProperty("Record Writer", "lookup");
        runner.enqueue("{\"a\":{\"b\":1}}", Map.of("format", "csv"));
        runner.enqueue("{\"a\":{\"b\":1}}", Map.of("format", "json"));
        runner.run(2);
        runner.getFlowFilesForRelationship("success").getLast().assertContentEquals("[{\"a\":{\"b\":1}}]");
    }
}
