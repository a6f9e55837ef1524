package jsonload.writing.record;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import org.apache.avro.Schema;
import org.apache.nifi.avro.AvroTypeUtil;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordSchema;

/** Gives records a schema that NiFi's Avro writer can carry: legal and distinct names at every depth, and null elements. */
final class AvroSchemas {
    private final Map<Schema, Schema> records = new IdentityHashMap<>();
    private final Set<String> recordNames = new HashSet<>();

    private AvroSchemas() {}

    static RecordType legal(RecordType type) {
        Optional<String> given = GivenSchemas.avroTextOf(type.schema());
        if (given.isPresent()
                && type.schemas().keySet().stream()
                        .allMatch(struct -> fieldNames(struct.names()).equals(struct.names()))) {
            return type;
        }
        List<ColumnType.Struct> structs = List.copyOf(type.schemas().keySet());
        RecordSchema[] renamed =
                SchemaCopier.renamed(structs.stream().map(type::schemaOf).toList(), AvroSchemas::fieldNames);
        Map<ColumnType.Struct, RecordSchema> schemas = new IdentityHashMap<>();
        structs.forEach(struct -> schemas.put(struct, renamed[schemas.size()]));
        RecordSchema top = requireNonNull(schemas.get(type.struct()));
        Schema avro = given.map(GivenSchemas.newParser()::parse).orElseGet(() -> AvroTypeUtil.extractAvroSchema(top));
        String text = new AvroSchemas().copy(avro, type.struct()).toString();
        schemas.put(
                type.struct(),
                new SimpleRecordSchema(
                        top.getFields(),
                        text,
                        AvroTypeUtil.AVRO_SCHEMA_FORMAT,
                        type.schema().getIdentifier()));
        return new RecordType(type.struct(), schemas);
    }

    private static List<String> fieldNames(List<String> keys) {
        return SqlNames.assign(
                KeyPath.allOf(keys),
                List.of(),
                key -> nameOf(key.key()),
                key -> nameOf(key.key()) + SqlNames.suffixOf(key));
    }

    /** The name that NiFi's writer gives a key at the top of a record. */
    private static String nameOf(String key) {
        StringBuilder name = new StringBuilder(key);
        for (int i = 0; i < name.length(); i++) {
            if (!(i == 0 ? Character.isLetter(name.charAt(i)) : Character.isLetterOrDigit(name.charAt(i)))) {
                name.setCharAt(i, '_');
            }
        }
        return key.isEmpty() ? "UNNAMED_FIELD" : name.toString();
    }

    private Schema copy(Schema avro, ColumnType type) {
        if (avro.isUnion()) {
            Iterator<ColumnType> branches =
                    (type instanceof ColumnType.Union union ? union.branches() : List.of(type)).iterator();
            return Schema.createUnion(avro.getTypes().stream()
                    .map(branch -> branch.isNullable() || !branches.hasNext() ? branch : copy(branch, branches.next()))
                    .toList());
        }
        return switch (type) {
            case ColumnType.ArrayOf array ->
                Schema.createArray(element(avro.getElementType(), array.element(), array.nullable()));
            case ColumnType.MapOf map -> Schema.createMap(element(avro.getValueType(), map.value(), map.nullable()));
            case ColumnType.Struct struct -> records.containsKey(avro) ? records.get(avro) : copyRecord(avro, struct);
            default -> avro;
        };
    }

    private Schema element(Schema avro, ColumnType type, boolean nullable) {
        Schema copy = copy(avro, type);
        return nullable && !copy.isUnion() ? Schema.createUnion(copy, Schema.create(Schema.Type.NULL)) : copy;
    }

    private Schema copyRecord(Schema avro, ColumnType.Struct struct) {
        String name = nameOf(avro.getName());
        for (int count = 2; !recordNames.add(avro.getNamespace() + "." + name); count++) {
            name = nameOf(avro.getName()) + count;
        }
        Schema record = Schema.createRecord(name, avro.getDoc(), avro.getNamespace(), false);
        records.put(avro, record);
        List<String> names =
                fieldNames(avro.getFields().stream().map(Schema.Field::name).toList());
        List<Schema.Field> fields = new ArrayList<>();
        for (Schema.Field field : avro.getFields()) {
            Column column = struct.columns().get(field.pos());
            Schema.Field copy =
                    new Schema.Field(names.get(field.pos()), copy(field.schema(), column.type()), field.doc());
            field.aliases().forEach(copy::addAlias);
            fields.add(copy);
        }
        record.setFields(fields);
        return record;
    }
}
