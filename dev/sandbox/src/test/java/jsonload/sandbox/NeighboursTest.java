package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.Test;

/** JsonLoadReader under NiFi's own record processors and writers, across real class loaders. */
class NeighboursTest extends SystemTest {
    private static final String FIRST = "{\"ID\":1,\"title\":\"Iı\",\"at\":{\"city\":\"Rome\",\"zip\":1}}";
    private static final String SECOND = "{\"ID\":2,\"title\":\"b\",\"at\":{\"city\":\"Oslo\",\"zip\":2}}";
    private static final String BOTH = FIRST + "\n" + SECOND;
    private static final Map<String, String> TYPED =
            Map.of("Column Types", "price DECIMAL(20,2), at TIMESTAMP, day DATE", "Time Zone", "Asia/Shanghai");
    private static final String TYPED_ROW =
            "{\"price\":123456789012345678.90,\"at\":\"2026-03-09 10:00:00.5\",\"day\":\"2026-03-09\",\"n\":9007199254740993}";

    /** Each input is a file of its own, and each has left the flow before the next goes in. */
    private void run(String processor, Map<String, String> reading, Map<String, String> own, String... inputs)
            throws Exception {
        Rig rig = rig();
        boolean titled =
                Set.of("UpdateRecord", "RemoveRecordField", "SplitRecord").contains(processor);
        Map<String, String> properties = new HashMap<>(own);
        properties.put(titled ? "Record Reader" : "record-reader", rig.reader(reading));
        properties.put(titled ? "Record Writer" : "record-writer", rig.linesWriter());
        Flow flow = rig.around(Rig.STANDARD + processor, properties);
        for (int i = 0; i < inputs.length; i++) {
            drop("f" + i, inputs[i]);
        }
        drain(flow);
        assertEquals(List.of(), lines("failure"), flow.bulletins().toString());
    }

    @Test
    void validateRecordGetsMisfitsAndUnknownKeys() throws Exception {
        run(
                "ValidateRecord",
                Map.of("Schema Access Strategy", "schema-text-property", "Schema Text", ROW_SCHEMA),
                Map.of("allow-extra-fields", "false"),
                "{\"id\":1}\n{\"id\":2,\"extra\":0}\n{\"note\":\"no id\"}\n{\"id\":\"x\"}");
        assertEquals(List.of("{\"id\":1}"), lines("valid"));
        assertEquals(List.of("{\"id\":2,\"extra\":0}", "{\"note\":\"no id\"}", "{\"id\":\"x\"}"), lines("invalid"));
    }

    @Test
    void queryRecord() throws Exception {
        run(
                "QueryRecord",
                Map.of(),
                Map.of("found", "SELECT title, RPATH_STRING(\"at\", '/city') AS city FROM FLOWFILE WHERE ID > 1"),
                BOTH);
        assertEquals(List.of("{\"title\":\"b\",\"city\":\"Oslo\"}"), lines("found"));
    }

    @Test
    void updateRecord() throws Exception {
        run("UpdateRecord", Map.of(), Map.of("/at/city", "Bern", "/added", "new"), FIRST);
        assertEquals(
                List.of("{\"ID\":1,\"title\":\"Iı\",\"at\":{\"city\":\"Bern\",\"zip\":1},\"added\":\"new\"}"),
                lines("success"));
    }

    @Test
    void removeRecordFieldSpoilsNoLaterFlowFile() throws Exception {
        run(
                "RemoveRecordField",
                Map.of(),
                Map.of("gone", "/at/${filename:equals('f0'):ifElse('zip','city')}"),
                FIRST,
                SECOND);
        assertEquals(
                List.of(FIRST.replace(",\"zip\":1", ""), SECOND.replace("\"city\":\"Oslo\",", "")), lines("success"));
    }

    @Test
    void mergeRecord() throws Exception {
        run("MergeRecord", Map.of(), Map.of("min-records", "2"), FIRST, SECOND);
        assertEquals(1, Folders.files(out.resolve("merged")).size());
        assertEquals(Set.of(FIRST, SECOND), Set.copyOf(lines("merged")));
    }

    @Test
    void partitionRecord() throws Exception {
        run("PartitionRecord", Map.of(), Map.of("city", "/at/city"), BOTH + FIRST);
        assertEquals(2, Folders.files(out.resolve("success")).size());
        assertEquals(
                List.of(FIRST, FIRST, SECOND),
                lines("success").stream().sorted().toList());
    }

    @Test
    void splitRecord() throws Exception {
        run("SplitRecord", Map.of(), Map.of("Records Per Split", "1"), BOTH);
        assertEquals(2, Folders.files(out.resolve("splits")).size());
        assertEquals(List.of(FIRST, SECOND), lines("splits"));
    }

    private Path convert(String writer, Map<String, String> writing) throws Exception {
        Rig rig = rig();
        Flow flow = rig.around(
                Rig.STANDARD + "ConvertRecord",
                Map.of(
                        "Record Reader",
                        rig.reader(TYPED),
                        "Record Writer",
                        rig.flow.service("org.apache.nifi." + writer, writing)));
        drop("typed", TYPED_ROW);
        drain(flow);
        return Folders.files(out.resolve("success")).getFirst();
    }

    @Test
    void avroWriter() throws Exception {
        try (DataFileReader<org.apache.avro.generic.GenericRecord> avro = new DataFileReader<>(
                convert("avro.AvroRecordSetWriter", Map.of()).toFile(), new GenericDatumReader<>())) {
            var record = avro.next();
            assertEquals(
                    new BigInteger("12345678901234567890"), new BigInteger(((ByteBuffer) record.get("price")).array()));
            assertEquals(Instant.parse("2026-03-09T02:00:00.5Z").toEpochMilli(), record.get("at"));
            assertEquals((int) LocalDate.parse("2026-03-09").toEpochDay(), record.get("day"));
            assertEquals(9007199254740993L, record.get("n"));
        }
    }

    @Test
    void csvWriter() throws Exception {
        assertEquals(
                List.of(
                        "price,at,day,n",
                        "123456789012345678.90,"
                                + Instant.parse("2026-03-09T02:00:00.5Z").toEpochMilli()
                                + ",2026-03-09,9007199254740993"),
                Files.readAllLines(convert("csv.CSVRecordSetWriter", Map.of("Date Format", "yyyy-MM-dd"))));
    }

    @Test
    void jsonWriter() throws Exception {
        assertEquals(
                "[{\"price\":123456789012345678.90,\"at\":"
                        + Instant.parse("2026-03-09T02:00:00.5Z").toEpochMilli()
                        + ",\"day\":\"2026-03-09\",\"n\":9007199254740993}]",
                Files.readString(convert("json.JsonRecordSetWriter", Map.of("Date Format", "yyyy-MM-dd"))));
    }
}
