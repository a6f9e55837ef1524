package jsonload.writing.record;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.EnumDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/**
 * A struct, and NiFi's schemas for it and for the structs inside it.
 *
 * @param schemas by the struct's identity; they have no defaults, because records would apply them to explicit nulls too
 */
public record RecordType(ColumnType.Struct struct, Map<ColumnType.Struct, RecordSchema> schemas) {

    /** Makes NiFi's schemas for a struct that does not hold itself. */
    public static RecordType of(ColumnType.Struct struct) {
        return of(struct, ColumnType.Struct::names);
    }

    /** The same, with these names for the fields of each struct. */
    static RecordType of(ColumnType.Struct struct, Function<ColumnType.Struct, List<String>> naming) {
        RecordType type = new RecordType(struct, new IdentityHashMap<>());
        type.toNiFi(struct, naming);
        return type;
    }

    /** Reads a schema of NiFi's. The function gives a field's default as JSON. */
    static RecordType of(RecordSchema schema, Function<RecordField, @Nullable String> defaults) {
        Map<RecordSchema, ColumnType.Struct> structs = new IdentityHashMap<>();
        ColumnType.Struct struct = structOf(schema, defaults, structs);
        Map<ColumnType.Struct, RecordSchema> schemas = new IdentityHashMap<>();
        structs.forEach((each, own) -> schemas.put(own, each));
        return new RecordType(struct, schemas);
    }

    /** The same records with text in the place of each container. */
    RecordType flat() {
        if (struct.columns().stream().noneMatch(column -> isContainer(column.type()))) {
            return this;
        }
        List<Column> columns = struct.columns().stream()
                .map(column -> isContainer(column.type())
                        ? new Column(column.name(), ColumnType.TEXT, column.nullable())
                        : column)
                .toList();
        return new RecordType(
                struct,
                new IdentityHashMap<>(Map.of(
                        struct,
                        of(new ColumnType.Struct(columns), flat -> schema().getFieldNames())
                                .schema())));
    }

    /** Whether a record holds values of the type as arrays, maps or records. */
    static boolean isContainer(ColumnType type) {
        return type instanceof ColumnType.Struct
                || type instanceof ColumnType.ArrayOf
                || type instanceof ColumnType.MapOf
                || type instanceof ColumnType.Binary
                || (type instanceof ColumnType.Union union
                        && union.branches().stream().anyMatch(RecordType::isContainer));
    }

    public RecordSchema schema() {
        return schemaOf(struct);
    }

    RecordSchema schemaOf(ColumnType.Struct type) {
        return requireNonNull(schemas.get(type));
    }

    private DataType toNiFi(ColumnType type, Function<ColumnType.Struct, List<String>> naming) {
        return switch (type) {
            case ColumnType.Bool bool -> RecordFieldType.BOOLEAN.getDataType();
            case ColumnType.Whole whole ->
                (switch (whole.bits()) {
                            case Byte.SIZE -> RecordFieldType.BYTE;
                            case Short.SIZE -> RecordFieldType.SHORT;
                            case Integer.SIZE -> RecordFieldType.INT;
                            default -> RecordFieldType.LONG;
                        })
                        .getDataType();
            case ColumnType.BigWhole whole -> RecordFieldType.BIGINT.getDataType();
            case ColumnType.Decimal decimal -> new DecimalDataType(decimal.precision(), decimal.scale());
            case ColumnType.AnyDecimal decimal ->
                new DecimalDataType(2 * ColumnType.AnyDecimal.RECORD_DIGITS, ColumnType.AnyDecimal.RECORD_DIGITS);
            case ColumnType.Other other -> RecordFieldType.STRING.getDataType();
            case ColumnType.Floating floating ->
                (floating.single() ? RecordFieldType.FLOAT : RecordFieldType.DOUBLE).getDataType();
            case ColumnType.Text text -> RecordFieldType.STRING.getDataType();
            case ColumnType.Json json -> RecordFieldType.STRING.getDataType();
            case ColumnType.Date date -> RecordFieldType.DATE.getDataType();
            case ColumnType.Time time -> RecordFieldType.TIME.getDataType();
            case ColumnType.Timestamp timestamp -> RecordFieldType.TIMESTAMP.getDataType();
            case ColumnType.Uuid uuid -> RecordFieldType.UUID.getDataType();
            case ColumnType.Char letter -> RecordFieldType.CHAR.getDataType();
            case ColumnType.Symbol symbol -> new EnumDataType(symbol.symbols());
            case ColumnType.Binary binary -> new ArrayDataType(RecordFieldType.BYTE.getDataType());
            case ColumnType.ArrayOf array -> new ArrayDataType(toNiFi(array.element(), naming), array.nullable());
            case ColumnType.MapOf map -> new MapDataType(toNiFi(map.value(), naming), map.nullable());
            case ColumnType.Union union ->
                new ChoiceDataType(union.branches().stream()
                        .map(branch -> toNiFi(branch, naming))
                        .toList());
            case ColumnType.Struct own -> {
                Iterator<String> names = naming.apply(own).iterator();
                RecordSchema schema = new SimpleRecordSchema(own.columns().stream()
                        .map(column -> new RecordField(names.next(), toNiFi(column.type(), naming), column.nullable()))
                        .toList());
                schemas.put(own, schema);
                yield new RecordDataType(schema);
            }
            case ColumnType.Untyped untyped -> throw new IllegalArgumentException("a record's fields need types");
        };
    }

    private static ColumnType.Struct structOf(
            RecordSchema schema,
            Function<RecordField, @Nullable String> defaults,
            Map<RecordSchema, ColumnType.Struct> structs) {
        ColumnType.Struct struct = structs.get(schema);
        if (struct == null) {
            List<Column> columns = new ArrayList<>();
            struct = new ColumnType.Struct(Collections.unmodifiableList(columns));
            structs.put(schema, struct);
            for (RecordField field : schema.getFields()) {
                ColumnType type = fromNiFi(field.getDataType(), child -> structOf(child, defaults, structs));
                columns.add(new Column(
                        field.getFieldName(),
                        type,
                        field.isNullable(),
                        field.getAliases(),
                        defaults.apply(field),
                        null));
            }
        }
        return struct;
    }

    private static ColumnType fromNiFi(DataType type, Function<RecordSchema, ColumnType> structs) {
        return switch (type) {
            case DecimalDataType decimal -> new ColumnType.Decimal(decimal.getPrecision(), decimal.getScale(), true);
            case EnumDataType symbols -> new ColumnType.Symbol(symbols.getEnums());
            case ArrayDataType array
            when array.getElementType().getFieldType() == RecordFieldType.BYTE -> new ColumnType.Binary();
            case ArrayDataType array ->
                new ColumnType.ArrayOf(fromNiFi(array.getElementType(), structs), array.isElementsNullable());
            case MapDataType map -> new ColumnType.MapOf(fromNiFi(map.getValueType(), structs), map.isValuesNullable());
            case ChoiceDataType choice ->
                new ColumnType.Union(choice.getPossibleSubTypes().stream()
                        .map(branch -> fromNiFi(branch, structs))
                        .toList());
            case RecordDataType record -> structs.apply(record.getChildSchema());
            default ->
                switch (type.getFieldType()) {
                    case BOOLEAN -> ColumnType.BOOLEAN;
                    case BYTE -> ColumnType.Whole.signed(Byte.SIZE);
                    case SHORT -> ColumnType.Whole.signed(Short.SIZE);
                    case INT -> ColumnType.Whole.signed(Integer.SIZE);
                    case LONG -> ColumnType.LONG;
                    case BIGINT -> new ColumnType.BigWhole();
                    case FLOAT -> new ColumnType.Floating(true);
                    case DOUBLE -> ColumnType.DOUBLE;
                    case DATE -> ColumnType.DATE;
                    case TIME -> ColumnType.TIME;
                    case TIMESTAMP -> ColumnType.TIMESTAMP;
                    case UUID -> new ColumnType.Uuid();
                    case CHAR -> new ColumnType.Char();
                    default -> ColumnType.TEXT;
                };
        };
    }
}
