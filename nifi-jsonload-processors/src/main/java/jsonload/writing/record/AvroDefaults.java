package jsonload.writing.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/** Rewrites Avro's defaults as the JSON that a row would hold: dates for day counts, Base64 for bytes, and so on. */
final class AvroDefaults {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Map<RecordField, String> defaults = new IdentityHashMap<>();
    private final Set<String> visited = new HashSet<>();

    private AvroDefaults() {}

    /** The defaults of an Avro schema, for the fields of the record schema that was made from it. */
    static Map<RecordField, String> of(Schema avro, RecordSchema schema) {
        AvroDefaults collector = new AvroDefaults();
        collector.collect(avro, new RecordDataType(schema));
        return collector.defaults;
    }

    private void collect(Schema avro, DataType type) {
        if (avro.isUnion()) {
            List<Schema> branches = avro.getTypes().stream()
                    .filter(branch -> branch.getType() != Schema.Type.NULL)
                    .toList();
            for (int i = 0; i < branches.size(); i++) {
                collect(
                        branches.get(i),
                        type instanceof ChoiceDataType choice
                                ? choice.getPossibleSubTypes().get(i)
                                : type);
            }
        } else if (type instanceof ArrayDataType array && avro.getType() == Schema.Type.ARRAY) {
            collect(avro.getElementType(), array.getElementType());
        } else if (type instanceof MapDataType map) {
            collect(avro.getValueType(), map.getValueType());
        } else if (type instanceof RecordDataType record && visited.add(avro.getFullName())) {
            for (Schema.Field field : avro.getFields()) {
                RecordField own = record.getChildSchema().getField(field.pos());
                JsonNode value = Accessor.defaultValue(field);
                if (value != null && !value.isNull()) {
                    defaults.put(own, plain(value, field.schema()).toString());
                }
                collect(field.schema(), own.getDataType());
            }
        }
    }

    private static JsonNode plain(JsonNode value, Schema avro) {
        if (value.isNull()) {
            return value;
        }
        return switch (avro.getType()) {
            case UNION ->
                plain(
                        value,
                        avro.getTypes().stream()
                                .filter(branch -> takes(branch, value))
                                .findFirst()
                                .orElse(Schema.create(Schema.Type.STRING)));
            case ARRAY ->
                NODES.arrayNode()
                        .addAll(value.valueStream()
                                .map(element -> plain(element, avro.getElementType()))
                                .toList());
            case MAP, RECORD -> members(value, avro);
            case BYTES, FIXED -> bytes(value.asText().getBytes(ISO_8859_1), avro.getLogicalType());
            case INT, LONG ->
                avro.getLogicalType() == null || !value.isNumber()
                        ? value
                        : count(value, avro.getLogicalType().getName());
            default -> value;
        };
    }

    private static boolean takes(Schema branch, JsonNode value) {
        return switch (branch.getType()) {
            case ARRAY -> value.isArray();
            case MAP, RECORD -> value.isObject();
            case INT, LONG, FLOAT, DOUBLE -> value.isNumber();
            case STRING, ENUM, BYTES, FIXED -> value.isTextual();
            default -> false;
        };
    }

    private static JsonNode members(JsonNode value, Schema avro) {
        ObjectNode object = NODES.objectNode();
        value.forEachEntry((key, member) -> {
            if (avro.getType() == Schema.Type.MAP) {
                object.set(key, plain(member, avro.getValueType()));
            } else if (avro.getField(key) != null) {
                object.set(key, plain(member, avro.getField(key).schema()));
            }
        });
        return object;
    }

    private static JsonNode bytes(byte[] bytes, @Nullable LogicalType logical) {
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return NODES.textNode(
                    new BigDecimal(bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), decimal.getScale())
                            .toPlainString());
        }
        return bytes.length == 0 ? NODES.arrayNode() : NODES.binaryNode(bytes);
    }

    private static JsonNode count(JsonNode value, String logicalType) {
        long count = value.asLong();
        return switch (logicalType) {
            case "date" -> NODES.textNode(LocalDate.ofEpochDay(count).toString());
            case "time-millis" ->
                NODES.textNode(LocalTime.MIDNIGHT.plus(count, ChronoUnit.MILLIS).toString());
            case "time-micros" ->
                NODES.textNode(LocalTime.MIDNIGHT.plus(count, ChronoUnit.MICROS).toString());
            case "timestamp-millis" ->
                NODES.textNode(Instant.ofEpochMilli(count).toString());
            case "timestamp-micros" ->
                NODES.textNode(Instant.EPOCH.plus(count, ChronoUnit.MICROS).toString());
            default -> value;
        };
    }
}
