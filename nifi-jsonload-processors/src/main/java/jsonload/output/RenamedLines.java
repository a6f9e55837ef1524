package jsonload.output;

import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.fault.Fault;
import jsonload.infer.Inference;
import jsonload.infer.InferredRows;
import jsonload.infer.InferredSchema;
import jsonload.infer.InferredType;
import jsonload.json.JsonContainer;
import jsonload.json.JsonNumber;
import jsonload.json.JsonOutput;
import jsonload.json.JsonValue;
import jsonload.load.ImmediateSink;
import jsonload.load.Input;
import jsonload.load.RowAccounting;
import jsonload.name.KeyPath;
import jsonload.option.ColumnOptions;
import jsonload.plan.AcceptedRow;
import jsonload.plan.Gaps;
import jsonload.plan.RowPlan;
import jsonload.type.ColumnType;
import jsonload.value.StructValue;
import org.jspecify.annotations.Nullable;

/** Writes rows under the names that flatten or Column Names give. Those depend on all the keys, so the input is read twice. */
final class RenamedLines implements ImmediateSink {
    private final ColumnOptions options;
    private final InferredType schema;
    private final InferredRows rows;
    private final JsonLines lines;
    private final ValueWriter values;
    private final Map<ColumnType.Struct, byte[][]> keys = new IdentityHashMap<>();

    private RenamedLines(RowPlan plan, InferredType schema, JsonLines lines) {
        this.options = plan.options();
        this.schema = schema;
        this.rows = InferredRows.asWritten(plan, schema);
        this.lines = lines;
        this.values = new ValueWriter(options.times().zone());
    }

    static Gaps write(RowPlan plan, Input input, RowAccounting accounting, JsonLines lines) {
        InferredSchema inferred = Inference.of(plan, input, accounting.counts());
        return inferred.pass()
                .again(accounting, new RenamedLines(plan, inferred.type(), lines))
                .run()
                .gaps();
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        writeStruct(schema.struct(), rows.slotsOf(row), lines.json());
        lines.endLine();
        return null;
    }

    private void writeStruct(ColumnType.Struct struct, @Nullable Object[] slots, JsonOutput json) {
        byte[][] names = keys.computeIfAbsent(
                struct,
                own -> schema.namesOf(own, options).stream()
                        .map(name -> new JsonOutput().string(name).put(':').toBytes())
                        .toArray(byte[][]::new));
        json.put('{');
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] != null) {
                write(slots[i], json.separate().raw(names[i]));
            }
        }
        json.put('}');
    }

    private void write(@Nullable Object value, JsonOutput json) {
        if (value instanceof JsonNumber number && options.numbersAsStrings()) {
            json.string(number.text());
        } else if (value instanceof JsonContainer container) {
            writeUntyped(container, json);
        } else if (value instanceof JsonValue written) {
            written.writeTo(json);
        } else if (value instanceof StructValue struct) {
            writeStruct(struct.type(), struct.slots(), json);
        } else if (value instanceof Object[] elements) {
            json.put('[');
            Stream.of(elements).forEach(element -> write(element, json.separate()));
            json.put(']');
        } else if (value instanceof Map<?, ?> members) {
            json.put('{');
            members.forEach((key, member) -> write(member, json.key(key.toString())));
            json.put('}');
        } else {
            values.write(value, json);
        }
    }

    /** A column of mixed kinds has no schema for its objects, so each is named from its own keys. */
    private void writeUntyped(JsonContainer container, JsonOutput json) {
        List<JsonValue> members = container.members();
        Iterator<String> names = container.isObject()
                ? options.namesFor(members.stream()
                                .map(member -> KeyPath.of(member.key()))
                                .toList())
                        .iterator()
                : null;
        json.put(names == null ? '[' : '{');
        members.forEach(member -> write(member, names == null ? json.separate() : json.key(names.next())));
        json.put(names == null ? ']' : '}');
    }
}
