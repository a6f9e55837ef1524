package jsonload.load;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jsonload.expression.ColumnList;
import jsonload.expression.Evaluation;
import jsonload.expression.Expr;
import jsonload.expression.ExprCompiler;
import jsonload.expression.Node;
import jsonload.expression.Sort;
import jsonload.fault.BadSetting;
import jsonload.fault.Spelling;
import jsonload.values.Field;
import jsonload.values.Untyped;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** What the names in expressions stand for, and the slots that hold their values. */
final class Names {
    private final Shaping shaping;
    private final RecordSchema schema;
    private final List<String> sourceNames;
    private final Map<String, Integer> sourceFields;
    private final boolean exact;
    private final Map<String, Integer> operandSlots = new LinkedHashMap<>();
    private final Map<String, Integer> derivedSlots = new LinkedHashMap<>();
    private int slotCount;

    /** The map gives each source's index among the schema's fields, if it has one. */
    Names(
            Shaping shaping,
            RecordSchema schema,
            List<String> sourceNames,
            Map<String, Integer> sourceFields,
            boolean exact) {
        this.shaping = shaping;
        this.schema = schema;
        this.sourceNames = sourceNames;
        this.sourceFields = sourceFields;
        this.exact = exact;
        this.slotCount = schema.getFieldCount();
    }

    /** The map gives each derived column's index among the fields, if it has one. */
    Computation compile(List<Field> fields, Map<String, Integer> derivedFields) {
        List<Computation.Derived> derived = new ArrayList<>();
        for (ColumnList.Column column : shaping.derived()) {
            Node node = BadSetting.blaming(
                    Options.COLUMNS.name(), () -> compiler(List.of()).value(requireNonNull(column.expression())));
            int field = derivedFields.getOrDefault(column.name(), -1);
            derivedSlots.put(column.name(), slotCount);
            derived.add(new Computation.Derived(
                    column.name(),
                    node,
                    slotCount++,
                    field,
                    field < 0 ? null : fields.get(field).decoder()));
        }
        Expr condition = shaping.where();
        List<Integer> typed = IntStream.range(0, fields.size())
                .filter(i -> schema.getField(i).getDataType() != Planner.UNDECIDED)
                .boxed()
                .toList();
        Predicate<Evaluation> where = condition == null
                ? null
                : BadSetting.blaming(Options.WHERE.name(), () -> compiler(typed).condition(condition));
        List<Computation.Operand> operands = new ArrayList<>();
        operandSlots.forEach((name, slot) -> {
            Integer field = sourceFields.get(name);
            Field.Default fallback = field == null ? null : fields.get(field).fallback();
            operands.add(new Computation.Operand(
                    name, slot, fallback == null ? null : new Field.Default(fallback.json(), Untyped.AS_WRITTEN)));
        });
        return new Computation(
                operands.toArray(Computation.Operand[]::new), derived.toArray(Computation.Derived[]::new), where);
    }

    /** The slot for a source's value as it was written, if an expression reads it. */
    @Nullable
    Integer operandSlot(String source) {
        return operandSlots.get(source);
    }

    int slotCount() {
        return slotCount;
    }

    /** A name is first one of these fields, then an earlier derived name, then a source field. */
    private ExprCompiler compiler(List<Integer> fields) {
        List<String> names = new ArrayList<>();
        fields.forEach(field -> names.add(schema.getField(field).getFieldName()));
        names.addAll(derivedSlots.keySet());
        int firstSource = names.size();
        names.addAll(sourceNames);
        return new ExprCompiler(
                names,
                name -> {
                    int index = exact ? names.indexOf(name) : indexOfShadowing(name, names, firstSource);
                    if (index < 0) {
                        return null;
                    } else if (index < fields.size()) {
                        return new ExprCompiler.Variable(
                                fields.get(index),
                                Sort.of(schema.getField(fields.get(index)).getDataType()));
                    }
                    String found = names.get(index);
                    return new ExprCompiler.Variable(
                            derivedSlots.containsKey(found)
                                    ? derivedSlots.get(found)
                                    : operandSlots.computeIfAbsent(found, source -> slotCount++),
                            Sort.ANY);
                },
                shaping.rules().times());
    }

    /** A source that feeds a field spelt in another case is that field, so the field's or the derived value comes first. */
    private int indexOfShadowing(String name, List<String> names, int firstSource) {
        int index = Spelling.indexOf(name, names);
        int shadow = index >= firstSource && sourceFields.containsKey(names.get(index))
                ? Spelling.indexOf(name, names.subList(0, firstSource))
                : -1;
        return shadow >= 0 ? shadow : index;
    }
}
