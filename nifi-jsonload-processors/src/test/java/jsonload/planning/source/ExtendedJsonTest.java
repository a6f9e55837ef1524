package jsonload.planning.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.nifi.LoadJson;
import jsonload.testing.RandomJson;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** MongoDB's own library writes random documents, and each of their values must come out as it went in. */
class ExtendedJsonTest {
    private final Random random = new Random(22);

    @ParameterizedTest
    @EnumSource(names = {"EXTENDED", "RELAXED"})
    void everyValueIsKept(JsonMode mode) throws Exception {
        List<BsonDocument> documents =
                Stream.generate(() -> document(3)).limit(2000).toList();
        TestRunner runner = TestRunners.newTestRunner(new LoadJson());
        runner.setProperty("Source Format", "mongodb");
        runner.enqueue(documents.stream()
                .map(each -> each.toJson(
                        JsonWriterSettings.builder().outputMode(mode).build()))
                .collect(Collectors.joining("\n")));
        runner.run();
        runner.assertTransferCount("rejected", 0);
        List<String> lines = runner.getFlowFilesForRelationship("success")
                .getFirst()
                .getContent()
                .lines()
                .toList();
        assertEquals(documents.size(), lines.size());
        for (int i = 0; i < lines.size(); i++) {
            assertHolds(documents.get(i), RandomJson.MAPPER.readTree(lines.get(i)));
        }
    }

    private static void assertHolds(BsonValue expected, JsonNode actual) {
        switch (expected) {
            case BsonDocument document -> {
                assertEquals(document.size(), actual.size());
                document.forEach((key, value) -> assertHolds(value, actual.get(key)));
            }
            case BsonArray array -> {
                assertEquals(array.size(), actual.size());
                for (int i = 0; i < array.size(); i++) {
                    assertHolds(array.get(i), actual.get(i));
                }
            }
            case BsonDouble number ->
                assertEquals(
                        number.getValue(),
                        Double.isFinite(number.getValue())
                                ? actual.doubleValue()
                                : Double.parseDouble(actual.textValue()));
            case BsonDecimal128 number ->
                assertEquals(0, number.getValue().bigDecimalValue().compareTo(actual.decimalValue()), actual::toString);
            case BsonInt32 number -> assertEquals("" + number.getValue(), actual.toString());
            case BsonInt64 number -> assertEquals("" + number.getValue(), actual.toString());
            case BsonDateTime time ->
                assertEquals(Instant.ofEpochMilli(time.getValue()), Instant.parse(actual.textValue()));
            case BsonObjectId id -> assertEquals(id.getValue().toHexString(), actual.textValue());
            case BsonBinary bytes ->
                assertEquals(
                        bytes.getType() == 4
                                ? bytes.asUuid().toString()
                                : Base64.getEncoder().encodeToString(bytes.getData()),
                        actual.textValue());
            case BsonString text -> assertEquals(text.getValue(), actual.textValue());
            default ->
                assertEquals(
                        expected.isNull() ? "null" : "" + expected.asBoolean().getValue(), actual.toString());
        }
    }

    private BsonDocument document(int depth) {
        BsonDocument document = new BsonDocument();
        for (int i = random.nextInt(5); i >= 0; i--) {
            document.put("k" + random.nextInt(9), value(depth));
        }
        return document;
    }

    private BsonValue value(int depth) {
        return switch (random.nextInt(depth == 0 ? 11 : 14)) {
            case 0 -> new BsonInt32(random.nextInt());
            case 1 -> new BsonInt64(random.nextLong());
            case 2 ->
                new BsonDouble(
                        random.nextInt(9) == 0
                                ? random.nextInt(-1, 2) / 0.0
                                : Double.longBitsToDouble(random.nextLong()));
            case 3 ->
                new BsonDecimal128(new Decimal128(BigDecimal.valueOf(random.nextLong(), random.nextInt(-40, 40))));
            case 4 -> new BsonDateTime(random.nextLong() >> random.nextInt(14, 40));
            case 5 -> new BsonObjectId(new ObjectId(bytes(12)));
            case 6 -> new BsonBinary(bytes(random.nextInt(9)));
            case 7 -> new BsonBinary(new UUID(random.nextLong(), random.nextLong()));
            case 8 -> new BsonString("$é\"\n" + random.nextInt());
            case 9 -> BsonBoolean.valueOf(random.nextBoolean());
            case 10 -> BsonNull.VALUE;
            case 11 ->
                new BsonArray(Stream.generate(() -> value(depth - 1))
                        .limit(random.nextInt(4))
                        .toList());
            default -> document(depth - 1);
        };
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
