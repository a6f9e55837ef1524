package jsonload.values;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import jsonload.time.TimeRules;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.EnumDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/** Compiles the types of a table into decoders. */
public final class Decoders {
    private final Table table;
    private final TimeRules times;
    private final KeyRules keyRules;
    private final boolean inferred;
    private final List<RecordSchema> schemas;
    private final Map<RecordSchema, RecordDecoder> records = new IdentityHashMap<>();
    private @Nullable Decoders forDefaults;

    public Decoders(Table table, TimeRules times, KeyRules keyRules, boolean inferred) {
        this(table, times, keyRules, inferred, new ArrayList<>(List.of(table.schema())));
    }

    private Decoders(Table table, TimeRules times, KeyRules keyRules, boolean inferred, List<RecordSchema> schemas) {
        this.table = table;
        this.times = times;
        this.keyRules = keyRules;
        this.inferred = inferred;
        this.schemas = schemas;
    }

    /** The table's schema, and then those of the records compiled so far. */
    public List<RecordSchema> schemas() {
        return schemas;
    }

    public Field field(RecordField field) {
        String json = table.defaults().get(field);
        Field.Default fallback =
                json == null ? null : new Field.Default(json, forDefaults().of(field.getDataType()));
        return new Field(field.getFieldName(), of(field.getDataType()), field.isNullable(), fallback);
    }

    /** Defaults are written in ISO 8601, whatever the formats for the data are. */
    private Decoders forDefaults() {
        if (forDefaults == null) {
            forDefaults = new Decoders(table, times.withoutPatterns(), keyRules, inferred, schemas);
            forDefaults.forDefaults = forDefaults;
        }
        return forDefaults;
    }

    public static Decoder ofScalar(DataType type, TimeRules times) {
        return switch (type.getFieldType()) {
            case BOOLEAN -> new BooleanDecoder();
            case BYTE -> new NumberDecoder.Whole(Byte.SIZE);
            case SHORT -> new NumberDecoder.Whole(Short.SIZE);
            case INT -> new NumberDecoder.Whole(Integer.SIZE);
            case LONG -> new NumberDecoder.Whole(Long.SIZE);
            case BIGINT -> new NumberDecoder.BigWhole();
            case FLOAT -> new NumberDecoder.Floating(true);
            case DOUBLE -> new NumberDecoder.Floating(false);
            case DECIMAL ->
                new NumberDecoder.Decimal(((DecimalDataType) type).getPrecision(), ((DecimalDataType) type).getScale());
            case DATE, TIME, TIMESTAMP -> new TimeDecoder(type.getFieldType(), times);
            case ENUM -> TokenDecoder.ofEnum(((EnumDataType) type).getEnums());
            case UUID -> TokenDecoder.ofUuid();
            case CHAR -> TokenDecoder.ofChar();
            default -> type == Table.JSON ? new JsonDecoder() : new StringDecoder();
        };
    }

    private Decoder of(DataType type) {
        return switch (type) {
            case ArrayDataType array -> new ArrayDecoder(array, of(array.getElementType()));
            case MapDataType map ->
                new MapDecoder(of(map.getValueType()), map.isValuesNullable(), keyRules.duplicates());
            case RecordDataType record -> ofRecord(record.getChildSchema());
            case ChoiceDataType choice ->
                new UnionDecoder(choice.getPossibleSubTypes().stream()
                        .map(branch -> new UnionDecoder.Branch(branch.getFieldType(), of(branch)))
                        .toList());
            default -> ofScalar(type, times);
        };
    }

    private Decoder ofRecord(RecordSchema schema) {
        RecordDecoder decoder = records.get(schema);
        if (decoder == null) {
            decoder = new RecordDecoder(schemas.size(), inferred);
            records.put(schema, decoder);
            schemas.add(schema);
            List<Field> fields = new ArrayList<>();
            List<ObjectTarget.Member> members = new ArrayList<>();
            for (RecordField declared : schema.getFields()) {
                Field field = field(declared);
                members.add(new ObjectTarget.Member(
                        field.name(),
                        declared.getAliases(),
                        fields.size(),
                        new Target.Slot(fields.size(), field.decoder())));
                fields.add(field);
            }
            decoder.complete(new Fields(fields), new ObjectTarget(members, keyRules, !inferred));
        }
        return decoder;
    }
}
