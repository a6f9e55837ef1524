package jsonload.nifi;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.Limits;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.planning.plan.RowPlan;
import jsonload.writing.record.GivenSchemas;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.record.RecordType;
import jsonload.writing.table.TableRecords;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.jspecify.annotations.Nullable;

/** Compiles the properties of LoadJson and JsonLoadReader, with the schema from wherever they say. */
final class LoadPlans {
    /** The options on which the names and types in the others depend. */
    private static final List<Option<?>> INTERLOCKING = List.of(
            Options.JSON_PATHS,
            Options.COLUMNS,
            GivenSchemas.SCHEMA_TEXT,
            Options.COLUMN_TYPES,
            Options.DATE_FORMAT,
            Options.TIME_FORMAT,
            Options.TIMESTAMP_FORMAT);

    private final Function<Map<String, String>, Limits> limits;
    private final @Nullable SchemaRegistry registry;
    private final @Nullable DBCPService pool;
    private final PlanCache<LoadPlan<Loaders<RecordLoader>>> loaders = new PlanCache<>();
    private final PlanCache<LoadPlan<TableRecords<Loaders<RecordLoader>>>> tables = new PlanCache<>();

    LoadPlans(PropertyContext context, PropertyTexts settings, Function<Map<String, String>, Limits> limits) {
        Options.SchemaAccess access = Options.SCHEMA_ACCESS.get(settings.fixed());
        this.limits = limits;
        this.registry = access == Options.SchemaAccess.SCHEMA_NAME
                ? context.getProperty(ColumnProperties.SCHEMA_REGISTRY).asControllerService(SchemaRegistry.class)
                : null;
        this.pool = access == Options.SchemaAccess.DATABASE_TABLE
                ? context.getProperty(ColumnProperties.POOL).asControllerService(DBCPService.class)
                : null;
    }

    /** Checks the properties against each other, as far as that can be done without a FlowFile or another service. */
    static Collection<ValidationResult> validate(PropertyTexts settings) {
        Options.SchemaAccess access = Options.SCHEMA_ACCESS.get(settings.fixed());
        boolean selfContained =
                access == Options.SchemaAccess.INFER_SCHEMA || access == Options.SchemaAccess.SCHEMA_TEXT_PROPERTY;
        return selfContained && INTERLOCKING.stream().noneMatch(settings::varies)
                ? Descriptors.validate(() -> ownLoader(settings.fixed()))
                : List.of();
    }

    LoadPlan<Loaders<RecordLoader>> of(Map<String, String> texts, Map<String, String> attributes)
            throws IOException, SchemaNotFoundException {
        if (registry != null) {
            return ofRegistered(retrieve(registry, texts), texts);
        }
        DBCPService service = pool;
        if (service == null) {
            return loaders.get(texts, own -> compile(own, Loaders.of(ownLoader(own))));
        }
        LoadPlan<TableRecords<Loaders<RecordLoader>>> plan = tables.get(
                texts, own -> compile(own, new TableRecords<>(ColumnOptions.of(own), own, LoadPlans::ofTable)));
        return new LoadPlan<>(
                plan.format(), plan.limits(), plan.loader().loader(() -> service.getConnection(attributes)));
    }

    private static Loaders<RecordLoader> ofTable(RowPlan rows, ColumnType.Struct type) {
        return Loaders.of(new RecordLoader(rows, RecordType.of(type)));
    }

    /** A registry may change a schema at any time, so its text and its identifier are part of the key. */
    private LoadPlan<Loaders<RecordLoader>> ofRegistered(RecordSchema schema, Map<String, String> texts) {
        Function<Map<String, String>, LoadPlan<Loaders<RecordLoader>>> compiler = own -> compile(
                own,
                Loaders.of(RecordLoader.given(
                        ColumnOptions.of(own),
                        BadSetting.blaming(Options.SCHEMA_NAME.name(), () -> GivenSchemas.of(schema)))));
        if (schema.getSchemaText().isEmpty()) {
            return compiler.apply(texts);
        }
        SchemaIdentifier id = schema.getIdentifier();
        Map<String, String> key = new HashMap<>(texts);
        key.put(
                GivenSchemas.SCHEMA_TEXT.name(),
                schema.getSchemaText().get()
                        + List.of(
                                id.getName(),
                                id.getIdentifier(),
                                id.getVersion(),
                                id.getSchemaVersionId(),
                                id.getBranch()));
        return loaders.get(key, compiler);
    }

    private static RecordSchema retrieve(SchemaRegistry registry, Map<String, String> texts)
            throws IOException, SchemaNotFoundException {
        String name = Options.SCHEMA_NAME.get(texts);
        RecordSchema schema = registry.retrieveSchema(SchemaIdentifier.builder()
                .name(name)
                .version(Options.SCHEMA_VERSION.find(texts).map(Long::intValue).orElse(null))
                .branch(Options.SCHEMA_BRANCH.find(texts).orElse(null))
                .build());
        if (schema == null) {
            throw new SchemaNotFoundException("The Schema Registry has no schema named " + Fault.quote(name));
        }
        return schema;
    }

    private <T> LoadPlan<T> compile(Map<String, String> texts, T loader) {
        return new LoadPlan<>(InputFormat.of(texts), limits.apply(texts), loader);
    }

    /** For a schema that is inferred, or that stands in Schema Text. */
    private static RecordLoader ownLoader(Map<String, String> texts) {
        ColumnOptions options = ColumnOptions.of(texts);
        return Options.SCHEMA_ACCESS.get(texts) == Options.SchemaAccess.INFER_SCHEMA
                ? RecordLoader.inferring(options)
                : RecordLoader.given(options, GivenSchemas.SCHEMA_TEXT.get(texts));
    }
}
