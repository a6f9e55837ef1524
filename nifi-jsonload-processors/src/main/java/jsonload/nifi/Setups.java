package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import jsonload.fault.BadSetting;
import jsonload.fault.Fault;
import jsonload.load.Format;
import jsonload.load.GivenPlan;
import jsonload.load.InferringPlan;
import jsonload.load.Limits;
import jsonload.load.Option;
import jsonload.load.Options;
import jsonload.load.Plan;
import jsonload.load.Shaping;
import jsonload.schema.GivenSchemas;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.jspecify.annotations.Nullable;

/** Compiles a loading component's properties, and keeps the results by their evaluated text. */
final class Setups {
    /** In characters of property text. Each entry also counts ENTRY_WEIGHT, so at most 64 are kept. */
    private static final int CACHE_WEIGHT = 1 << 20;

    private static final int ENTRY_WEIGHT = 1 << 14;
    /** The options on which the names and types in the others depend. */
    private static final List<Option<?>> INTERLOCKING = List.of(
            Options.JSON_PATHS,
            Options.COLUMNS,
            Options.SCHEMA_TEXT,
            Options.COLUMN_TYPES,
            Options.DATE_FORMAT,
            Options.TIME_FORMAT,
            Options.TIMESTAMP_FORMAT);

    record Setup(Format format, Limits limits, Plan plan) {
        Recipe recipe() {
            return new Recipe(format, limits, (input, sieve) -> plan.open(input, sieve, false));
        }
    }

    /** A registry may change a schema at any time, so its text is part of the key. */
    private record Key(
            Map<String, String> texts,
            String schemaText,
            @Nullable SchemaIdentifier schemaId) {
        int weight() {
            return ENTRY_WEIGHT
                    + schemaText.length()
                    + texts.values().stream().mapToInt(String::length).sum();
        }
    }

    private final Settings settings;
    private final Function<Map<String, String>, Limits> limits;
    private final @Nullable SchemaRegistry registry;
    private final Cache<Key, Setup> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHE_WEIGHT)
            .<Key, Setup>weigher((key, setup) -> key.weight())
            .build();
    private volatile @Nullable Setup ofFixedTexts;

    Setups(PropertyContext context, Settings settings, Function<Map<String, String>, Limits> limits) {
        this.settings = settings;
        this.limits = limits;
        this.registry = usesRegistry(settings)
                ? context.getProperty(ShapingProperties.SCHEMA_REGISTRY).asControllerService(SchemaRegistry.class)
                : null;
    }

    private static boolean usesRegistry(Settings settings) {
        return Options.SCHEMA_ACCESS.get(settings.fixed()) == Options.SchemaAccess.SCHEMA_NAME;
    }

    /** Checks the properties against each other, as far as that can be done without a FlowFile or a registry. */
    static Collection<ValidationResult> validate(Settings settings) {
        try {
            if (!usesRegistry(settings) && INTERLOCKING.stream().noneMatch(settings::varies)) {
                plan(settings.fixed(), null);
            }
            return List.of();
        } catch (BadSetting e) {
            return List.of(Descriptors.invalid(e));
        }
    }

    Setup of(Map<String, String> texts) throws IOException, SchemaNotFoundException {
        if (registry != null) {
            RecordSchema schema = retrieve(registry, texts);
            Optional<String> text = schema.getSchemaText();
            return text.isEmpty()
                    ? compile(texts, schema)
                    : cache.get(new Key(texts, text.get(), schema.getIdentifier()), key -> compile(texts, schema));
        }
        if (texts != settings.fixed()) {
            return cache.get(new Key(texts, "", null), key -> compile(texts, null));
        }
        Setup setup = ofFixedTexts;
        if (setup == null) {
            setup = compile(texts, null);
            ofFixedTexts = setup;
        }
        return setup;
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

    private Setup compile(Map<String, String> texts, @Nullable RecordSchema registered) {
        return new Setup(Format.of(texts, false), limits.apply(texts), plan(texts, registered));
    }

    private static Plan plan(Map<String, String> texts, @Nullable RecordSchema registered) {
        Shaping shaping = Shaping.of(texts);
        return switch (Options.SCHEMA_ACCESS.get(texts)) {
            case INFER_SCHEMA -> new InferringPlan(shaping);
            case SCHEMA_TEXT_PROPERTY -> new GivenPlan(shaping, Options.SCHEMA_TEXT.get(texts));
            case SCHEMA_NAME ->
                new GivenPlan(
                        shaping,
                        BadSetting.blaming(
                                Options.SCHEMA_NAME.name(), () -> GivenSchemas.of(requireNonNull(registered))));
        };
    }
}
