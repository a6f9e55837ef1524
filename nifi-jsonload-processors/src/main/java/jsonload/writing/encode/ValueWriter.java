package jsonload.writing.encode;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import jsonload.model.name.KeyPath;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.model.value.StructValue;
import jsonload.planning.infer.InferredType;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.time.IsoFormat;
import jsonload.planning.time.Moment;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Writes what a slot holds as JSON, exactly. Threads may share it. */
public final class ValueWriter {
    private final ZoneId zone;

    /** The options for values that have no type. Null where none of them applies. */
    private final @Nullable ColumnOptions options;

    /** The schema that names the fields of structs. Null where they keep their names. */
    private final @Nullable InferredType schema;

    private final Map<ColumnType.Struct, ColumnWriter> structs = new IdentityHashMap<>(2);

    /** A writer for the values of a type, and of the types inside it. */
    public ValueWriter(ColumnType type, ZoneId zone) {
        this(type, zone, null, null);
    }

    private ValueWriter(ColumnType type, ZoneId zone, @Nullable ColumnOptions options, @Nullable InferredType schema) {
        this.zone = zone;
        this.options = options;
        this.schema = schema;
        compile(type);
    }

    private void compile(ColumnType type) {
        switch (type) {
            case ColumnType.ArrayOf array -> compile(array.element());
            case ColumnType.MapOf map -> compile(map.value());
            case ColumnType.Union union -> union.branches().forEach(this::compile);
            case ColumnType.Struct struct
            when !structs.containsKey(struct) -> {
                List<String> names = schema == null ? struct.names() : schema.namesOf(struct, requireNonNull(options));
                structs.put(
                        struct,
                        new ColumnWriter(
                                names.stream()
                                        .map(name -> new Column(name, ColumnType.UNTYPED))
                                        .toList(),
                                this,
                                this,
                                schema == null));
                struct.columns().forEach(column -> compile(column.type()));
            }
            default -> {}
        }
    }

    /** A writer that follows Num As String and Nested Values, and with a schema Column Names too. */
    public static ValueWriter ofUntyped(ColumnOptions options, @Nullable InferredType schema) {
        boolean applies = schema != null || options.numbersAsStrings() || options.nested() == Options.NestedValues.JSON;
        return new ValueWriter(
                schema == null ? ColumnType.UNTYPED : schema.struct(),
                options.times().zone(),
                applies ? options : null,
                schema);
    }

    boolean changesNothing() {
        return options == null;
    }

    public ColumnWriter columnsOf(ColumnType.Struct struct) {
        return requireNonNull(structs.get(struct));
    }

    /** The usual classes come first, as tests of a class, which cost less than a switch on patterns. */
    public void write(@Nullable Object value, JsonOutput json) {
        if (value instanceof JsonValue written) {
            if (options == null) {
                written.writeTo(json);
            } else {
                writeUntyped(written, options, json);
            }
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            json.number(((Number) value).longValue());
        } else if (value instanceof String text) {
            json.string(text);
        } else if (value instanceof Double number) {
            json.number(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            json.truth(flag);
        } else if (value instanceof Instant instant) {
            writeTime(json, (out, index) -> IsoFormat.instant(instant, zone, out, index));
        } else if (value == null || Slots.unwrap(value) == null) {
            json.string(null);
        } else {
            writeOther(value, json);
        }
    }

    private void writeUntyped(JsonValue value, ColumnOptions own, JsonOutput json) {
        if (!(value instanceof JsonContainer container)) {
            if (value instanceof JsonNumber && own.numbersAsStrings()) {
                json.string(value.text());
            } else {
                value.writeTo(json);
            }
        } else if (own.nested() != Options.NestedValues.RECORDS) {
            json.string(container.text());
        } else {
            Deque<List<String>> names = new ArrayDeque<>();
            if (schema != null) {
                collectKeys(container.open(), names);
            }
            writeMembers(container.open(), names, own, json);
        }
    }

    /** Lists the keys of each object, in the order of their opening brackets. */
    private static void collectKeys(RowParser container, Deque<List<String>> objects) {
        List<String> keys = container.token() == TokenType.OBJECT ? new ArrayList<>() : null;
        if (keys != null) {
            container.spend(1);
            objects.add(keys);
        }
        while (container.next()) {
            if (keys != null) {
                container.spend(1);
                keys.add(container.key());
            }
            if (container.token().isContainer()) {
                collectKeys(container, objects);
            }
        }
    }

    /** A column of mixed kinds has no schema for its objects, so each is named from its own keys, if those have been collected. */
    private void writeMembers(RowParser container, Deque<List<String>> objects, ColumnOptions own, JsonOutput json) {
        boolean isObject = container.token() == TokenType.OBJECT;
        Iterator<String> names = isObject && schema != null
                ? own.namesFor(KeyPath.allOf(objects.remove())).iterator()
                : null;
        json.put(isObject ? '{' : '[');
        while (container.next()) {
            if (isObject) {
                json.key(names == null ? container.key() : names.next());
            } else {
                json.separate();
            }
            if (container.token().isContainer()) {
                writeMembers(container, objects, own, json);
            } else {
                writeUntyped(container.value(), own, json);
            }
        }
        json.put(isObject ? '}' : ']');
    }

    /** A container as JSON text, and a scalar without quotes. */
    public String textOf(Object value) {
        JsonOutput json = new JsonOutput();
        write(value, json);
        String text = json.toString();
        return value instanceof String own ? own : text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }

    private void writeOther(Object value, JsonOutput json) {
        switch (value) {
            case BigDecimal number -> json.raw(Numbers.toText(number));
            case BigInteger number -> json.raw(number.toString());
            case Float number when number.isInfinite() || number.isNaN() -> json.string(number.toString());
            case Float number -> json.raw(number.toString());
            case Temporal time -> writeTime(json, (out, index) -> IsoFormat.local(time, 'T', out, index));
            case Moment moment -> write(valueOf(moment), json);
            case byte[] bytes -> json.string(Base64.getEncoder().encodeToString(bytes));
            case Object[] elements -> {
                json.put('[');
                for (Object element : elements) {
                    write(element, json.separate());
                }
                json.put(']');
            }
            case Map<?, ?> members -> {
                json.put('{');
                members.forEach((key, member) -> write(member, json.key(key.toString())));
                json.put('}');
            }
            case StructValue struct -> columnsOf(struct.type()).write(struct.slots(), json);
            default -> json.string(value.toString());
        }
    }

    private @Nullable Object valueOf(Moment moment) {
        if (moment.date() == null || moment.time() == null) {
            return moment.date() == null ? moment.timeIn(zone) : moment.date();
        }
        Instant instant = moment.toInstant(zone);
        return instant == null ? moment.dateTimeIn(zone) : instant;
    }

    private interface TimeText {
        int write(byte[] out, int index);
    }

    private static void writeTime(JsonOutput json, TimeText text) {
        byte[] out = json.put('"').room(IsoFormat.MAX_LENGTH);
        json.extendTo(text.write(out, json.size())).put('"');
    }
}
