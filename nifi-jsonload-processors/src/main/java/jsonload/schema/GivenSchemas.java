package jsonload.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import jsonload.values.Table;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.nifi.avro.AvroTypeUtil;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.apache.nifi.serialization.record.StandardSchemaIdentifier;
import org.jspecify.annotations.Nullable;

/** Makes tables of the schemas that users give, as Avro text or through a registry. */
public final class GivenSchemas {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(com.fasterxml.jackson.core.json.JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** NiFi validates a property over and over, and many sets of options share one schema. The weight is in characters. */
    private static final Cache<String, Table> PARSED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(256 * 1024)
            .<String, Table>weigher((text, table) -> text.length())
            .build();

    private GivenSchemas() {}

    public static Table parse(String avroText) {
        return PARSED.get(avroText, text -> parse(text, null));
    }

    public static Table of(RecordSchema schema) {
        Optional<String> text = schema.getSchemaText();
        if (text.isPresent()
                && schema.getSchemaFormat()
                        .filter(AvroTypeUtil.AVRO_SCHEMA_FORMAT::equals)
                        .isPresent()) {
            return parse(text.get(), schema.getIdentifier());
        }
        Map<RecordField, String> defaults = new IdentityHashMap<>();
        return new Table(
                SchemaCopier.withoutDefaults(
                        schema, (field, copy) -> defaults.put(copy, toJson(field.getDefaultValue()))),
                defaults);
    }

    private static Table parse(String avroText, @Nullable SchemaIdentifier identifier) {
        try {
            Schema avro = newParser().parse(avroText);
            if (avro.getType() != Schema.Type.RECORD) {
                throw new IllegalArgumentException(
                        "expected an Avro record, found " + avro.getType().getName());
            }
            // The text goes on to the writer, and Avro's would put a default in the place of each null.
            JsonNode bare = JSON.readTree(avroText);
            bare.findValues("fields").forEach(GivenSchemas::dropDefaults);
            SchemaIdentifier id = identifier != null
                    ? identifier
                    : new StandardSchemaIdentifier.Builder()
                            .name(avro.getName())
                            .build();
            RecordSchema schema = AvroTypeUtil.createSchema(newParser().parse(bare.toString()), bare.toString(), id);
            return new Table(schema, AvroDefaults.of(avro, schema));
        } catch (AvroRuntimeException | JsonProcessingException | NullPointerException e) {
            // Avro reports some unknown type names with a NullPointerException.
            throw new IllegalArgumentException("not an Avro schema: " + e.getMessage(), e);
        }
    }

    /** JSON keys are not Avro names, and many schemas have a default that is not of their union's first type. */
    private static Schema.Parser newParser() {
        return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    }

    private static void dropDefaults(JsonNode fields) {
        for (JsonNode field : fields) {
            if (field instanceof ObjectNode object && !object.path("default").isNull()) {
                object.remove("default");
            }
            field.findValues("fields").forEach(GivenSchemas::dropDefaults);
        }
    }

    private static String toJson(Object value) {
        return JSON.valueToTree(value instanceof java.util.Date ? value.toString() : value)
                .toString();
    }
}
