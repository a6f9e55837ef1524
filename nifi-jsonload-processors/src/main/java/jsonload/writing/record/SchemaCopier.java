package jsonload.writing.record;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/** Copies schemas at every depth, without their defaults. Other processors edit a record's schema in place. */
public final class SchemaCopier {
    private final Map<RecordSchema, SimpleRecordSchema> copies = new IdentityHashMap<>(4);

    private final BiConsumer<RecordField, RecordField> onDefaultDropped;

    /** Null when the fields keep their names. */
    private final @Nullable UnaryOperator<List<String>> naming;

    private SchemaCopier(
            BiConsumer<RecordField, RecordField> onDefaultDropped, @Nullable UnaryOperator<List<String>> naming) {
        this.onDefaultDropped = onDefaultDropped;
        this.naming = naming;
    }

    /** Copies that refer to each other as the originals do. */
    public static RecordSchema[] copyAll(List<RecordSchema> schemas) {
        return renamed(schemas, null);
    }

    /** The same with other names for the fields, which keep the old ones as aliases. */
    static RecordSchema[] renamed(List<RecordSchema> schemas, @Nullable UnaryOperator<List<String>> naming) {
        SchemaCopier copier = new SchemaCopier((original, copy) -> {}, naming);
        RecordSchema[] copied = new RecordSchema[schemas.size()];
        for (int i = 0; i < copied.length; i++) {
            copied[i] = copier.copy(schemas.get(i));
        }
        return copied;
    }

    /** The listener hears of each field that had a default, and of its copy. */
    static RecordSchema withoutDefaults(RecordSchema schema, BiConsumer<RecordField, RecordField> listener) {
        return new SchemaCopier(listener, null).copy(schema);
    }

    private RecordSchema copy(RecordSchema schema) {
        SimpleRecordSchema copy = copies.get(schema);
        if (copy == null) {
            String text = naming == null ? schema.getSchemaText().orElse(null) : null;
            copy = text == null
                    ? new SimpleRecordSchema(schema.getIdentifier())
                    : new SimpleRecordSchema(text, schema.getSchemaFormat().orElse(null), schema.getIdentifier());
            copies.put(schema, copy);
            copy.setSchemaName(schema.getSchemaName().orElse(null));
            copy.setSchemaNamespace(schema.getSchemaNamespace().orElse(null));
            List<RecordField> fields = new ArrayList<>(schema.getFieldCount());
            List<String> names = naming == null ? null : naming.apply(schema.getFieldNames());
            for (RecordField field : schema.getFields()) {
                fields.add(names == null ? copy(field) : rename(copy(field), names.get(fields.size())));
            }
            copy.setFields(fields);
        }
        return copy;
    }

    private static RecordField rename(RecordField field, String name) {
        return name.equals(field.getFieldName())
                ? field
                : new RecordField(name, field.getDataType(), Set.of(field.getFieldName()), field.isNullable());
    }

    private RecordField copy(RecordField field) {
        DataType type = copy(field.getDataType());
        if (type == field.getDataType() && field.getDefaultValue() == null) {
            return field;
        }
        RecordField copy = new RecordField(field.getFieldName(), type, field.getAliases(), field.isNullable());
        if (field.getDefaultValue() != null) {
            onDefaultDropped.accept(field, copy);
        }
        return copy;
    }

    private DataType copy(DataType type) {
        return switch (type.getFieldType()) {
            case RECORD -> new RecordDataType(copy(((RecordDataType) type).getChildSchema()));
            case ARRAY ->
                new ArrayDataType(
                        copy(((ArrayDataType) type).getElementType()), ((ArrayDataType) type).isElementsNullable());
            case MAP ->
                new MapDataType(copy(((MapDataType) type).getValueType()), ((MapDataType) type).isValuesNullable());
            case CHOICE ->
                new ChoiceDataType(((ChoiceDataType) type)
                        .getPossibleSubTypes().stream().map(this::copy).toList());
            default -> type;
        };
    }
}
