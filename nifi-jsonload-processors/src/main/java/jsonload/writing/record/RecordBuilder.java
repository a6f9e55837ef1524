package jsonload.writing.record;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.model.value.StructValue;
import jsonload.writing.encode.ValueWriter;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Turns slots into a MapRecord, in place. It is compiled once for a type, and threads share it. */
final class RecordBuilder {
    /** Gives the value that a record holds, or a Misfit. It passes on a value of another class, which is a misfit that was kept. */
    private interface Converter {
        Object convert(Object value, RecordSchema[] schemas);
    }

    private static final Misfit NOT_FINITE = new Misfit(
            Fault.Kind.TYPE, "NiFi's JSON writer cannot write NaN or Infinity; without a Record Writer they are kept");

    private final RecordType type;
    private final WriterType writer;
    private final WriterTimes times;
    private final ZoneId zone;
    private final List<RecordSchema> templates = new ArrayList<>();
    private final Map<ColumnType.Struct, StructConverter> structs = new IdentityHashMap<>();
    private final StructConverter root;

    /** Times inside JSON text are written in the zone. */
    RecordBuilder(RecordType type, WriterType writer, ZoneId zone) {
        this.type = switch (writer) {
            case AVRO -> AvroSchemas.legal(type);
            case CSV -> type.flat();
            default -> type;
        };
        this.writer = writer;
        this.times = new WriterTimes(writer);
        this.zone = zone;
        this.root = ofStruct(type.struct());
    }

    /** Schemas for one reader, the rows' own first. Other processors edit a record's schema in place. */
    RecordSchema[] copySchemas() {
        return SchemaCopier.copyAll(templates);
    }

    /** Gives a Record, or a Misfit for a value that no record can hold. */
    Object build(@Nullable Object[] slots, Map<String, @Nullable Object> unknown, RecordSchema[] schemas) {
        return root.build(slots, unknown, schemas);
    }

    /** Null for a type whose values a record holds as they are. */
    private @Nullable Converter of(ColumnType column) {
        if (writer == WriterType.CSV && RecordType.isContainer(column)) {
            ValueWriter values = new ValueWriter(column, zone);
            return (value, schemas) -> values.textOf(value);
        }
        return switch (column) {
            case ColumnType.Floating floating
            when writer == WriterType.JSON ->
                (value, schemas) -> value instanceof Number number
                                && !(value instanceof BigDecimal)
                                && !Double.isFinite(number.doubleValue())
                        ? NOT_FINITE
                        : value;
            case ColumnType.Date date -> this::toSql;
            case ColumnType.Time time -> this::toSql;
            case ColumnType.Timestamp timestamp -> this::toSql;
            case ColumnType.Binary binary -> (value, schemas) -> value instanceof byte[] bytes ? boxed(bytes) : value;
            case ColumnType.ArrayOf array -> ofArray(of(array.element()));
            case ColumnType.MapOf map -> ofMap(of(map.value()));
            case ColumnType.Struct struct -> ofStruct(struct);
            case ColumnType.Union union ->
                ofUnion(union.branches().stream()
                        .map(this::of)
                        .filter(Objects::nonNull)
                        .toList());
            default -> null;
        };
    }

    @SuppressWarnings("UnusedVariable") // It is a Converter.
    private Object toSql(Object value, RecordSchema[] schemas) {
        return times.convert(value);
    }

    private static Object[] boxed(byte[] bytes) {
        Object[] boxed = new Object[bytes.length];
        Arrays.setAll(boxed, i -> bytes[i]);
        return boxed;
    }

    private static @Nullable Converter ofArray(@Nullable Converter element) {
        return element == null
                ? null
                : (value, schemas) -> {
                    if (value instanceof Object[] elements) {
                        for (int i = 0; i < elements.length; i++) {
                            elements[i] = elements[i] == null ? null : element.convert(elements[i], schemas);
                            if (elements[i] instanceof Misfit misfit) {
                                return misfit.inElement(i);
                            }
                        }
                    }
                    return value;
                };
    }

    private static @Nullable Converter ofMap(@Nullable Converter values) {
        return values == null
                ? null
                : (value, schemas) -> {
                    if (!(value instanceof Map<?, ?> members)) {
                        return value;
                    }
                    Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
                    for (Map.Entry<?, ?> member : members.entrySet()) {
                        Object own = member.getValue() == null ? null : values.convert(member.getValue(), schemas);
                        if (own instanceof Misfit misfit) {
                            return misfit.inField(member.getKey().toString());
                        }
                        converted.put(member.getKey(), own);
                    }
                    return converted;
                };
    }

    /** Each branch passes on the values of the others. */
    private static Converter ofUnion(List<Converter> branches) {
        return (value, schemas) -> {
            Object converted = value;
            for (Converter branch : branches) {
                converted = branch.convert(converted, schemas);
            }
            return converted;
        };
    }

    private StructConverter ofStruct(ColumnType.Struct struct) {
        StructConverter converter = structs.get(struct);
        if (converter == null) {
            RecordSchema schema = type.schemaOf(struct);
            converter = new StructConverter(struct, templates.size(), new SlotMap.Keys(schema.getFieldNames()));
            structs.put(struct, converter);
            templates.add(schema);
            List<Converter> own = new ArrayList<>();
            IntStream.Builder indexes = IntStream.builder();
            for (int i = 0; i < struct.columns().size(); i++) {
                Converter column = of(struct.columns().get(i).type());
                if (column != null) {
                    own.add(column);
                    indexes.add(i);
                }
            }
            converter.indexes = indexes.build().toArray();
            converter.converters = own.toArray(Converter[]::new);
        }
        return converter;
    }

    private static final class StructConverter implements Converter {
        private final ColumnType.Struct struct;
        private final int schemaIndex;
        private final SlotMap.Keys keys;

        /** The columns that need converting. They are set after construction, because a struct may hold its own type. */
        private int[] indexes = {};

        private Converter[] converters = {};

        StructConverter(ColumnType.Struct struct, int schemaIndex, SlotMap.Keys keys) {
            this.struct = struct;
            this.schemaIndex = schemaIndex;
            this.keys = keys;
        }

        @Override
        public Object convert(Object value, RecordSchema[] schemas) {
            return value instanceof StructValue own && own.type() == struct
                    ? build(own.slots(), own.unknown(), schemas)
                    : value;
        }

        Object build(@Nullable Object[] slots, Map<String, @Nullable Object> unknown, RecordSchema[] schemas) {
            for (int i = 0; i < indexes.length; i++) {
                Object value = slots[indexes[i]];
                if (value != null && value != Slots.NULL) {
                    Object converted = converters[i].convert(value, schemas);
                    if (converted instanceof Misfit misfit) {
                        return misfit.inField(struct.columns().get(indexes[i]).name());
                    }
                    slots[indexes[i]] = converted;
                }
            }
            SlotMap values = new SlotMap(keys, slots);
            if (!unknown.isEmpty()) {
                unknown.forEach(values::putUnlessField);
            }
            return new MapRecord(schemas[schemaIndex], values);
        }
    }
}
