package jsonload.writing.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.option.Option;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.nifi.avro.AvroTypeUtil;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.apache.nifi.serialization.record.StandardSchemaIdentifier;
import org.jspecify.annotations.Nullable;

/** Reads the schemas that users give, as Avro text or through a registry. */
public final class GivenSchemas {
    public static final Option<RecordType> SCHEMA_TEXT = new Option<>("Schema Text", null, GivenSchemas::parse);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(com.fasterxml.jackson.core.json.JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** NiFi validates a property over and over, and many sets of options share one schema. The weight is in characters. */
    private static final Cache<String, RecordType> PARSED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(256 * 1024)
            .<String, RecordType>weigher((text, table) -> text.length())
            .build();

    private GivenSchemas() {}

    public static RecordType parse(String avroText) {
        return PARSED.get(avroText, text -> parse(text, null));
    }

    public static RecordType of(RecordSchema schema) {
        Optional<String> text = avroTextOf(schema);
        if (text.isPresent()) {
            return parse(text.get(), schema.getIdentifier());
        }
        Map<RecordField, String> defaults = new IdentityHashMap<>();
        RecordSchema bare = SchemaCopier.withoutDefaults(
                schema, (field, copy) -> defaults.put(copy, toJson(field.getDefaultValue())));
        return RecordType.of(bare, defaults::get);
    }

    /** The schema with a nullable string field at its end, unless it has the name. Avro text stays, since only that tells micros from millis. */
    static RecordType withTextField(RecordType type, String name) {
        if (type.struct().names().contains(name)) {
            return type;
        }
        RecordSchema schema = type.schemaOf(type.struct());
        List<RecordField> fields = new ArrayList<>(schema.getFields());
        fields.add(new RecordField(name, RecordFieldType.STRING.getDataType()));
        SimpleRecordSchema wider = avroTextOf(schema)
                .map(text -> new SimpleRecordSchema(
                        fields, withTextField(text, name), AvroTypeUtil.AVRO_SCHEMA_FORMAT, SchemaIdentifier.EMPTY))
                .orElseGet(() -> new SimpleRecordSchema(fields));
        wider.setSchemaName(schema.getSchemaName().orElse(null));
        wider.setSchemaNamespace(schema.getSchemaNamespace().orElse(null));
        List<Column> columns = new ArrayList<>(type.struct().columns());
        columns.add(new Column(name, ColumnType.TEXT));
        ColumnType.Struct struct = new ColumnType.Struct(List.copyOf(columns));
        Map<ColumnType.Struct, RecordSchema> schemas = new IdentityHashMap<>(type.schemas());
        schemas.put(struct, wider);
        return new RecordType(struct, schemas);
    }

    private static String withTextField(String avroText, String name) {
        try {
            JsonNode avro = JSON.readTree(avroText);
            avro.withArrayProperty("fields")
                    .addObject()
                    .put("name", name)
                    .putArray("type")
                    .add("null")
                    .add("string");
            return avro.toString();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Optional<String> avroTextOf(RecordSchema schema) {
        return schema.getSchemaFormat()
                .filter(AvroTypeUtil.AVRO_SCHEMA_FORMAT::equals)
                .flatMap(format -> schema.getSchemaText());
    }

    private static RecordType parse(String avroText, @Nullable SchemaIdentifier identifier) {
        try {
            Schema avro = newParser().parse(avroText);
            if (avro.getType() != Schema.Type.RECORD) {
                throw new IllegalArgumentException(
                        "expected an Avro record, found " + avro.getType().getName());
            }
            // The schema's text is passed on to the Record Writer. The defaults are removed from it, since the Avro
            // writer would replace each null with one.
            JsonNode bare = JSON.readTree(avroText);
            bare.findValues("fields").forEach(GivenSchemas::dropDefaults);
            SchemaIdentifier id = identifier != null
                    ? identifier
                    : new StandardSchemaIdentifier.Builder()
                            .name(avro.getName())
                            .build();
            RecordSchema schema = AvroTypeUtil.createSchema(newParser().parse(bare.toString()), bare.toString(), id);
            return RecordType.of(schema, AvroDefaults.of(avro, schema)::get);
        } catch (AvroRuntimeException | JsonProcessingException | NullPointerException e) {
            // Avro reports some unknown type names with a NullPointerException.
            throw new IllegalArgumentException("not an Avro schema: " + e.getMessage(), e);
        }
    }

    /** JSON keys are not Avro names, and many schemas have a default that is not of their union's first type. */
    static Schema.Parser newParser() {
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
