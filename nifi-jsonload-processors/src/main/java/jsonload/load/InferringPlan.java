package jsonload.load;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.expression.ColumnList;
import jsonload.expression.Expr;
import jsonload.fault.BadSetting;
import jsonload.fault.Fault;
import jsonload.fault.Spelling;
import jsonload.path.PathNames;
import jsonload.schema.Signature;
import jsonload.values.Table;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/** The plan for a schema that is inferred from each input. */
public final class InferringPlan implements Plan {
    /** Messages of one topic have a handful of schemas. The weight is the length of their signatures. */
    private static final int CACHE_WEIGHT = 8192;

    private final Shaping shaping;
    /** The fields that are known to exist before any row is read. */
    private final List<RecordField> settled;

    private final BitSet quotients;
    private final List<String> sourceNames;
    private final @Nullable RowPlan screen;
    /** Null when values, and not only their kinds, can bear on the schema or make a row bad. */
    private final @Nullable RecentPlans recent;

    private final Cache<String, RowPlan> bySignature = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHE_WEIGHT)
            .<String, RowPlan>weigher((signature, plan) -> signature.length())
            .build();

    public InferringPlan(Shaping shaping) {
        this.shaping = shaping;
        List<String> pinned =
                shaping.pins().stream().map(RecordField::getFieldName).toList();
        List<String> named =
                shaping.isOpen() ? pinned : shaping.names().isEmpty() ? PathNames.of(shaping.paths()) : shaping.names();
        settled = settle(named, pinned);
        quotients = shaping.quotientsAmong(settled);
        Set<String> sources = new LinkedHashSet<>(named);
        if (shaping.isOpen()) {
            shaping.derived().forEach(column -> sources.remove(column.name()));
            sources.addAll(operandNames());
        }
        sourceNames = List.copyOf(sources);
        screen = settled.isEmpty() && shaping.where() == null
                ? null
                : new Planner(shaping, Table.of(settled), sourceNames, Planner.Purpose.SCREEN).plan();
        recent = screen == null && !shaping.rules().times().hasPatterns() ? new RecentPlans() : null;
    }

    private List<RecordField> settle(List<String> named, List<String> pinned) {
        List<String> names = new ArrayList<>(named);
        Map<String, DataType> casts = new HashMap<>();
        for (ColumnList.Column column : shaping.derived()) {
            int index = shaping.isOpen() ? names.indexOf(column.name()) : Spelling.indexOf(column.name(), names);
            if (index < 0) {
                names.add(column.name());
            }
            if (column.expression() instanceof Expr.Cast cast) {
                casts.put(index < 0 ? column.name() : names.get(index), cast.type());
            }
        }
        Map<String, Integer> pins = Spelling.pair(names, pinned, true);
        for (int i = 0; i < pinned.size(); i++) {
            if (!pins.containsValue(i)) {
                throw new BadSetting(
                        Options.COLUMN_TYPES.name(),
                        "there is no column " + Fault.quote(pinned.get(i)) + Spelling.suggest(pinned.get(i), names));
            }
        }
        List<RecordField> fields = new ArrayList<>();
        for (String name : names) {
            RecordField pin = pins.containsKey(name) ? shaping.pins().get(pins.get(name)) : null;
            fields.add(
                    pin == null
                            ? new RecordField(name, casts.getOrDefault(name, Planner.UNDECIDED))
                            : new RecordField(name, pin.getDataType(), pin.isNullable()));
        }
        if (shaping.rescues() && !shaping.isOpen()) {
            if (names.contains(Shaping.RESCUED)) {
                throw new BadSetting(
                        Options.UNKNOWN_FIELDS.name(),
                        "rescue needs the name " + Shaping.RESCUED + ", which another column has");
            }
            fields.add(new RecordField(Shaping.RESCUED, Table.JSON));
        }
        return fields;
    }

    /** The names that expressions read and that no earlier expression gives. */
    private List<String> operandNames() {
        Set<String> derived = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (ColumnList.Column column : shaping.derived()) {
            requireNonNull(column.expression())
                    .names()
                    .filter(name -> !derived.contains(name))
                    .forEach(names::add);
            derived.add(column.name());
        }
        if (shaping.where() != null) {
            shaping.where().names().filter(name -> !derived.contains(name)).forEach(names::add);
        }
        return names;
    }

    /** Without a good row to tell, any name in an expression may be a key. */
    private List<String> sourcesFor(List<RecordField> keys, boolean anyName) {
        if (!shaping.isOpen()) {
            return sourceNames;
        }
        Set<String> names = new LinkedHashSet<>();
        keys.forEach(key -> names.add(key.getFieldName()));
        shaping.pins().stream()
                .map(RecordField::getFieldName)
                .filter(sourceNames::contains)
                .forEach(names::add);
        names.addAll(anyName ? operandNames() : List.of());
        return List.copyOf(names);
    }

    @Override
    public Load open(Input input, Sieve sieve, boolean failsEarly) {
        input.expectRereading();
        RowPlan known = recent == null ? null : recent.find(input);
        if (known != null) {
            return new Load(known, input, sieve, null);
        }
        Inference inference = new Inference(shaping, screen, quotients, input, sieve.tally());
        List<RecordField> keys = inference.keyFields();
        List<RecordField> fields = fields(keys, inference);
        boolean anyName = inference.tally().total() == inference.tally().rejected();
        RowPlan plan = bySignature.get(
                anyName + ":" + keys.size() + Signature.of(fields),
                signature -> new Planner(shaping, Table.of(fields), sourcesFor(keys, anyName), Planner.Purpose.INFERRED)
                        .plan());
        if (recent != null && inference.tally().rejected() == 0) {
            recent.learn(input, plan);
        }
        if (failsEarly && inference.hasFinalTally()) {
            sieve.limits().checkAtEnd(inference.tally());
        } else if (failsEarly) {
            // Only a rehearsal with the final types shows which rows Where filters or fails on.
            Load rehearsal = new Load(plan, input, Sieve.of(sieve.limits()), inference);
            for (Record record = rehearsal.next(); record != null; ) {
                record = rehearsal.next();
            }
        }
        return new Load(plan, input, sieve, inference);
    }

    private List<RecordField> fields(List<RecordField> keys, Inference inference) {
        if (settled.isEmpty() && !shaping.rescues()) {
            return keys;
        }
        Map<String, RecordField> fields = new LinkedHashMap<>();
        keys.forEach(key -> fields.put(key.getFieldName(), key));
        for (int i = 0; i < settled.size(); i++) {
            RecordField field = settled.get(i);
            fields.put(
                    field.getFieldName(),
                    field.getDataType() == Planner.UNDECIDED
                            ? new RecordField(field.getFieldName(), inference.typeOf(i))
                            : field);
        }
        if (shaping.rescues()) {
            fields.putIfAbsent(Shaping.RESCUED, new RecordField(Shaping.RESCUED, Table.JSON));
        }
        return List.copyOf(fields.values());
    }

    @Override
    public List<Mapping> mappings() {
        return screen == null ? List.of() : screen.mappings();
    }
}
