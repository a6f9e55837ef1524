package jsonload.writing.record;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jsonload.model.fault.LoadFailure;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.infer.Inference;
import jsonload.planning.infer.InferredRows;
import jsonload.planning.infer.InferredSchema;
import jsonload.planning.infer.InferredType;
import jsonload.planning.load.Input;
import jsonload.planning.load.Load;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowPlan;
import org.jspecify.annotations.Nullable;

/** Reads inputs as records, with a given schema or one that is inferred from each. Threads share it. */
public final class RecordLoader implements Records.Source {
    /** Messages of one topic have a handful of schemas. The weight is about the number of their fields. */
    private static final int CACHE_WEIGHT = 8192;

    private static final int ENTRY_WEIGHT = 256;

    private record Compiled(InferredType type, RecordBuilder builder, InferredRows rows) {}

    private final RowPlan plan;
    private final @Nullable RecordType givenType;
    private final WriterType writer;
    private final Map<WriterType, RecordLoader> forWriters = new ConcurrentHashMap<>();
    private final @Nullable RecordBuilder given;
    private final Cache<InferredType, Compiled> inferred = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHE_WEIGHT)
            .<InferredType, Compiled>weigher((type, compiled) -> ENTRY_WEIGHT + weightOf(type.struct()))
            .build();

    /** The next message most often has the schema of the last, and comparing is cheaper than a lookup. */
    private volatile @Nullable Compiled latest;

    /** A given type has the plan's first columns. */
    public RecordLoader(RowPlan plan, @Nullable RecordType given) {
        this(plan, given, WriterType.UNKNOWN);
    }

    private RecordLoader(RowPlan plan, @Nullable RecordType given, WriterType writer) {
        this.plan = plan;
        this.givenType = given;
        this.writer = writer;
        this.given = given == null ? null : builderOf(given);
    }

    public static RecordLoader given(ColumnOptions options, RecordType schema) {
        RecordType type = options.rescues() ? GivenSchemas.withTextField(schema, ColumnOptions.RESCUED) : schema;
        return new RecordLoader(
                RowPlan.of(options, Projections.given(options, type.struct().columns())), type);
    }

    public static RecordLoader inferring(ColumnOptions options) {
        return new RecordLoader(untypedPlan(options), null);
    }

    private static RowPlan untypedPlan(ColumnOptions options) {
        return RowPlan.of(options, Projections.untyped(options));
    }

    @Override
    public RecordLoader forWriter(WriterType type) {
        return forWriters.computeIfAbsent(type, unused -> {
            // Inferred containers need no types to become text, and so stay exactly as they were written.
            boolean asText = type == WriterType.CSV
                    && givenType == null
                    && plan.options().nested() == Options.NestedValues.RECORDS;
            return new RecordLoader(
                    asText ? untypedPlan(plan.options().withNested(Options.NestedValues.JSON)) : plan, givenType, type);
        });
    }

    private RecordBuilder builderOf(RecordType type) {
        return new RecordBuilder(type, writer, plan.options().times().zone());
    }

    public RowPlan plan() {
        return plan;
    }

    @Override
    public RecordLoad open(Input input, RowAccounting accounting) {
        return open(input, accounting, false);
    }

    /** Null where the schema is inferred. */
    public @Nullable List<Column> givenColumns() {
        return givenType == null ? null : givenType.struct().columns();
    }

    /** With {@code failsEarly}, an inferring load that is going to fail does so before its first record. */
    public RecordLoad open(Input input, RowAccounting accounting, boolean failsEarly) {
        if (given != null) {
            return new RecordLoad(given, null, sink -> new Load(plan, input, accounting, sink));
        }
        InferredSchema schema = Inference.of(plan, input, accounting.counts());
        if (failsEarly) {
            try {
                accounting.limits().checkAtEnd(schema.counts());
            } catch (LoadFailure e) {
                throw schema.counts().anyGood() ? e : input.explain(e);
            }
        }
        Compiled compiled = compile(schema.type());
        return new RecordLoad(
                compiled.builder, compiled.rows, sink -> schema.pass().again(accounting, sink));
    }

    private Compiled compile(InferredType schema) {
        Compiled compiled = latest;
        if (compiled == null || !compiled.type.equals(schema)) {
            compiled = inferred.get(
                    schema,
                    type -> new Compiled(
                            type,
                            builderOf(RecordType.of(type.struct(), struct -> type.namesOf(struct, plan.options()))),
                            new InferredRows(plan, type)));
            latest = compiled;
        }
        return compiled;
    }

    private static int weightOf(ColumnType type) {
        return switch (type) {
            case ColumnType.Struct struct ->
                struct.columns().stream()
                        .mapToInt(column -> 1 + column.name().length() / 16 + weightOf(column.type()))
                        .sum();
            case ColumnType.ArrayOf array -> 1 + weightOf(array.element());
            case ColumnType.MapOf map -> 1 + weightOf(map.value());
            default -> 0;
        };
    }
}
