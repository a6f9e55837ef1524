package jsonload.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.expression.ColumnList;
import jsonload.fault.BadSetting;
import jsonload.fault.Spelling;
import jsonload.json.RowParser;
import jsonload.json.Syntax;
import jsonload.path.JsonPath;
import jsonload.path.Step;
import jsonload.rows.EnvelopePath;
import jsonload.values.Decoders;
import jsonload.values.Field;
import jsonload.values.Fields;
import jsonload.values.Misfit;
import jsonload.values.ObjectTarget;
import jsonload.values.PathTree;
import jsonload.values.Reading;
import jsonload.values.Span;
import jsonload.values.Table;
import jsonload.values.Target;
import jsonload.values.Untyped;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Works out which path feeds which field, and compiles a row plan. */
final class Planner {
    /** The type of a column whose text is kept for inference to look at. It is told from STRING by identity. */
    static final DataType UNDECIDED = new DataType(RecordFieldType.STRING, null) {};

    enum Purpose {
        GIVEN,
        /** Finds the rows that inference must leave out, and the values that it looks at. */
        SCREEN,
        INFERRED
    }

    private final Shaping shaping;
    private final Table table;
    private final List<String> sourceNames;
    private final Purpose purpose;
    /** The rows' own keys name the source fields, so they match exactly. */
    private final boolean open;

    private final Decoders decoders;
    private final List<Field> fields = new ArrayList<>();
    private final Names names;
    private final List<EnvelopePath> envelopePaths = new ArrayList<>();
    private final List<Target> envelopeTargets = new ArrayList<>();
    private final List<Plan.Mapping> mappings = new ArrayList<>();
    private final Map<String, Integer> sourceFields;
    private final Map<String, Integer> derivedFields;

    Planner(Shaping shaping, Table table, List<String> sourceNames, Purpose purpose) {
        if (shaping.paths().size() > sourceNames.size()) {
            throw new BadSetting(
                    Options.JSON_PATHS.name(),
                    "there are %s paths but only %s source fields; name more in Columns"
                            .formatted(shaping.paths().size(), sourceNames.size()));
        }
        this.shaping = shaping;
        this.table = table;
        this.sourceNames = sourceNames;
        this.purpose = purpose;
        this.open = purpose != Purpose.GIVEN && shaping.isOpen();
        this.decoders =
                new Decoders(table, shaping.rules().times(), shaping.rules().keys(), purpose == Purpose.INFERRED);
        for (RecordField field : table.schema().getFields()) {
            fields.add(
                    field.getDataType() == UNDECIDED
                            ? new Field(field.getFieldName(), Span.DECODER, true, null)
                            : decoders.field(field));
        }

        this.sourceFields = Spelling.pair(sourceNames, table.schema().getFieldNames(), !open);
        this.derivedFields = Spelling.pair(
                shaping.derived().stream().map(ColumnList.Column::name).toList(),
                table.schema().getFieldNames(),
                !open);
        this.names = new Names(shaping, table.schema(), sourceNames, sourceFields, open);
    }

    RowPlan plan() {
        Computation computation = names.compile(fields, derivedFields);
        // Any source may need a slot of its own, so the tree's notes come after those.
        int firstSpare = names.slotCount();
        PathTree tree = new PathTree(
                shaping.rules().keys(),
                !open,
                firstSpare
                        + (int) sourceNames.stream()
                                .filter(name -> fieldOf(name) < 0)
                                .count());
        List<RowPlan.Source> sources = new ArrayList<>();
        for (int i = 0; i < sourceNames.size(); i++) {
            String name = sourceNames.get(i);
            if (shaping.paths().isEmpty() || i < shaping.paths().size()) {
                sources.add(connect(
                        name,
                        shaping.paths().isEmpty() ? null : shaping.paths().get(i),
                        tree,
                        fieldOf(name) < 0 ? firstSpare++ : -1));
            }
        }
        shaping.derived()
                .forEach(column ->
                        describe("an expression", column.name(), derivedFields.getOrDefault(column.name(), -1), null));
        ObjectTarget keys = tree.buildKeys();
        Target rest = tree.buildRest();
        checkDefaults();
        boolean refusesStrays = open
                ? purpose == Purpose.INFERRED
                : shaping.unknown() == Options.UnknownFields.REJECT && !tree.takesAll();
        int rescueSlot = shaping.rescues() && !open && !tree.takesAll()
                ? table.schema().getFieldNames().indexOf(Shaping.RESCUED)
                : -1;
        RowPlan.Rescue rescue = rescueSlot < 0
                ? null
                : new RowPlan.Rescue(rescueSlot, fields.get(rescueSlot).decoder());
        return new RowPlan(
                shaping,
                decoders.schemas(),
                new Fields(fields),
                new RowPlan.Extraction(
                        tree.slotCount(),
                        keys,
                        rest,
                        envelopePaths,
                        envelopeTargets,
                        sources.toArray(RowPlan.Source[]::new)),
                computation,
                new RowPlan.Rules(!open, refusesStrays, rescue, purpose == Purpose.SCREEN),
                mappings);
    }

    /** The field that a source feeds, or -1 when it is a temporary or an expression takes its place. */
    private int fieldOf(String source) {
        int field = sourceFields.getOrDefault(source, -1);
        return derivedFields.containsValue(field) ? -1 : field;
    }

    private RowPlan.Source connect(String name, @Nullable JsonPath path, PathTree tree, int spareSlot) {
        int field = fieldOf(name);
        Integer operand = names.operandSlot(name);
        Target.Slot own = field >= 0
                ? new Target.Slot(field, fields.get(field).decoder())
                : operand != null
                        ? new Target.Slot(operand, Untyped.AS_WRITTEN)
                        : new Target.Slot(spareSlot, Span.DECODER);
        Target target = field >= 0 && operand != null
                ? new Target.Both(own, new Target.Slot(operand, Untyped.AS_WRITTEN))
                : own;
        if (path == null) {
            Integer declared = sourceFields.get(name);
            tree.add(
                    List.of(new Step.Key(name)),
                    declared == null
                            ? Set.of()
                            : table.schema().getField(declared).getAliases(),
                    target);
        } else if (path.fromDocument()) {
            connectEnvelope(EnvelopePath.of(path, shaping.root()), path, tree, target);
        } else {
            tree.add(path.steps(), Set.of(), target);
        }
        describe(path == null ? "the key " + name : path.text(), name, field, path);
        return new RowPlan.Source(name, own.index(), field >= 0 || operand != null || !sourceFields.containsKey(name));
    }

    private void connectEnvelope(EnvelopePath cut, JsonPath path, PathTree tree, Target target) {
        if (cut.readsRow(shaping.root())) {
            tree.add(path.steps().subList(cut.anchor(), path.steps().size()), Set.of(), target);
        } else {
            envelopePaths.add(cut);
            envelopeTargets.add(target);
        }
    }

    private void describe(String from, String name, int field, @Nullable JsonPath path) {
        DataType type = field < 0 ? UNDECIDED : table.schema().getField(field).getDataType();
        mappings.add(new Plan.Mapping(
                from, field < 0 ? name : fields.get(field).name(), type == UNDECIDED ? null : type, field >= 0, path));
    }

    /** A default that does not fit its own field is the schema's fault, not a row's. */
    private void checkDefaults() {
        if (table.defaults().isEmpty()) {
            return;
        }
        try (RowParser parser = Syntax.STRICT.newParser()) {
            Reading reading = new Reading(decoders.schemas().toArray(RecordSchema[]::new), true);
            for (Field field : fields) {
                if (field.fallback() != null && field.fallback().read(parser, reading) instanceof Misfit misfit) {
                    throw new BadSetting(
                            Options.SCHEMA_TEXT.name(),
                            "the default of "
                                    + misfit.inField(field.name()).toFault().reason());
                }
            }
        }
    }
}
