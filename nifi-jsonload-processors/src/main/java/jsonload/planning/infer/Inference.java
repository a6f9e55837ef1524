package jsonload.planning.infer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.Load;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.Route;
import org.jspecify.annotations.Nullable;

/** The sink that finds the columns' types. It sees only good rows, so a bad one leaves no trace. */
public final class Inference implements ImmediateSink {
    private final RowPlan plan;
    private final InferenceContext context;
    private final ObjectAccumulator keys;

    /** For each of the plan's columns that is untyped. */
    private final @Nullable TypeAccumulator[] columns;

    private Inference(RowPlan plan) {
        this.plan = plan;
        this.context = new InferenceContext(
                plan.options(),
                plan.options().nested(),
                new RecordTimeTypes(plan.options().times()));
        this.keys = ObjectAccumulator.ofRows(context, plan.columns());
        this.columns = new TypeAccumulator[plan.columns().size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = plan.columns().get(i).isUntyped() ? new TypeAccumulator(context) : null;
        }
    }

    /** Reads the whole input. When it fails, the given counts hear how far this pass got. */
    public static InferredSchema of(RowPlan plan, Input input, RowCounts onFailure) {
        input.expectRereading();
        Inference inference = new Inference(plan);
        inference.context.limitKeys(input.format().layout());
        RowAccounting accounting = RowAccounting.of(Limits.NONE);
        try {
            Load pass = new Load(plan, input, accounting, inference).run();
            return new InferredSchema(inference.type(), accounting.counts(), pass);
        } catch (LoadFailure e) {
            onFailure.takeOver(accounting.counts());
            throw e;
        }
    }

    /** A row is routed only if none of its values would change a type. */
    @Override
    public Route routeOfMember(String key, int firstSlot) {
        return keys.routeOf(key);
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        JsonContainer members = row.members();
        if (members != null && row.memberSlots() == null) {
            keys.add(members.open());
        }
        for (int i = 0; i < columns.length; i++) {
            TypeAccumulator column = columns[i];
            if (column != null) {
                column.addSlot(row.slots()[i], row.parser());
            }
        }
        return null;
    }

    @Override
    public void skip(AcceptedRow row) {
        write(row);
    }

    /** The rows' own keys in the order they were first seen, and then the plan's other columns. */
    private InferredType type() {
        List<Column> all = keys.columns();
        if (columns.length > 0 || plan.options().rescues()) {
            Map<String, Column> byName = new LinkedHashMap<>();
            all.forEach(key -> byName.put(key.name(), key));
            for (int i = 0; i < columns.length; i++) {
                Column column = plan.columns().get(i);
                TypeAccumulator seen = columns[i];
                byName.put(column.name(), seen == null ? column : new Column(column.name(), seen.type()));
            }
            if (plan.options().rescues()) {
                byName.putIfAbsent(ColumnOptions.RESCUED, new Column(ColumnOptions.RESCUED, ColumnType.JSON));
            }
            all = List.copyOf(byName.values());
        }
        context.checkAtEnd(all.size() - keys.keyCount());
        Map<KeyPath, Column> leaves = context.flattens ? leavesOf(all) : Map.of();
        all = context.flattens ? List.copyOf(leaves.values()) : all;
        if (plan.options().naming() == Options.ColumnNames.SQL) {
            requireKeysOwnSpelling(all);
        }
        return new InferredType(new ColumnType.Struct(all), List.copyOf(leaves.keySet()));
    }

    /** Refuses a name in Column Types that is a key's SQL name and not the key itself. It would make an empty column that takes the name from the key's own column. */
    private void requireKeysOwnSpelling(List<Column> all) {
        for (Column declared : plan.options().declared()) {
            for (Column column : plan.keepsAllKeys() && !keys.has(declared.name()) ? all : List.<Column>of()) {
                if (!column.name().equals(declared.name())
                        && SqlNames.of(column.name()).equals(declared.name())) {
                    throw new BadSetting(
                            Options.COLUMN_TYPES.name(),
                            "it goes by the keys as they are spelt, so write %s for %s"
                                    .formatted(Fault.quote(column.name()), declared.name()));
                }
            }
        }
    }

    /** A column of the plan takes the place of the leaf of its name, unless a key at the top feeds it. */
    private Map<KeyPath, Column> leavesOf(List<Column> top) {
        List<String> planned = plan.columns().stream().map(Column::name).toList();
        Map<KeyPath, Column> leaves = new LinkedHashMap<>();
        for (Column column : top) {
            TypeAccumulator seen = planned.contains(column.name())
                    ? columns[planned.indexOf(column.name())]
                    : keys.valuesOf(column.name());
            if (seen == null) {
                leaves.put(KeyPath.of(column.name()), column);
                continue;
            }
            seen.forEachLeaf(KeyPath.of(column.name()), (key, leaf) -> {
                boolean isPlanned = plan.keepsAllKeys() && !keys.has(key.name()) && planned.contains(key.name());
                // The plan's own column is put in later, and keeps this position.
                leaves.put(isPlanned ? KeyPath.of(key.name()) : key, new Column(key.name(), leaf.type()));
            });
        }
        return leaves;
    }
}
