package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.plan.Mismatches;
import jsonload.writing.record.RecordLoad;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.split.Piece;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.controller.VerifiableControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.jspecify.annotations.Nullable;

@Tags({"json", "jsonl", "ndjson", "record", "reader", "jsonpath", "doris"})
@CapabilityDescription("""
        Reads JSON of any layout as records: lines, arrays, envelopes, indented or compressed text. Takes Doris's load options to \
        pick, rename, derive and filter columns. No value changes silently: the first bad row fails the FlowFile with its line \
        and reason. To keep the good rows and route the bad ones, use LoadJson.""")
@SeeAlso(LoadJson.class)
public final class JsonLoadReader extends AbstractControllerService
        implements RecordReaderFactory, VerifiableControllerService {
    private static final List<PropertyDescriptor> PROPERTIES =
            Descriptors.join(ColumnProperties.ALL, InputProperties.READER_BAD_ROWS, InputProperties.LAYOUT);

    private record Enabled(PropertyTexts settings, LoadPlans plans) {}

    /** A stream of messages that all lack one field must not raise a bulletin for each. */
    private final Cache<Mismatches, Boolean> recentMismatches = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(1024)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    private volatile @Nullable Enabled enabled;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return LoadPlans.validate(new PropertyTexts(context, PROPERTIES));
    }

    @OnEnabled
    public void readProperties(ConfigurationContext context) {
        PropertyTexts settings = new PropertyTexts(context, PROPERTIES);
        enabled = new Enabled(settings, new LoadPlans(context, settings, Limits::ofReader));
        recentMismatches.invalidateAll();
    }

    @Override
    public RecordReader createRecordReader(
            @Nullable Map<String, String> variables, InputStream in, long inputLength, ComponentLog log)
            throws MalformedRecordException, IOException, SchemaNotFoundException {
        Enabled current = requireNonNull(enabled);
        Map<String, String> attributes = variables == null ? Map.of() : variables;
        Input input = null;
        try {
            Settings settings = current.settings.evaluate(attributes);
            LoadPlan<Loaders<RecordLoader>> plan = current.plans.of(settings.texts(), attributes);
            input = new Input(
                    in, inputLength, Piece.formatOf(plan.format(), attributes, inputLength), settings.arguments());
            RowAccounting accounting = RowAccounting.of(plan.limits());
            RecordLoad load = plan.loader().records().open(input, accounting, true);
            return new LoadReader(load, input, in, new Warning(log, accounting.counts(), recentMismatches));
        } catch (LoadFailure | UncheckedIOException e) {
            if (input != null) {
                input.close();
            }
            throw LoadReader.checked(e);
        }
    }

    private record Warning(ComponentLog log, RowCounts counts, Cache<Mismatches, Boolean> recentMismatches)
            implements Consumer<Mismatches> {
        @Override
        public void accept(Mismatches mismatches) {
            boolean known = mismatches.isEmpty() || recentMismatches.asMap().putIfAbsent(mismatches, true) != null;
            String warning = Summary.of(counts, "bad, and skipped", known ? Mismatches.NONE : mismatches);
            if (!warning.isEmpty()) {
                log.warn("{}", warning);
            }
        }
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ConfigurationContext context, ComponentLog log, Map<String, String> attributes) {
        return Verification.ofLoad(context, PROPERTIES, Limits::ofReader, attributes);
    }
}
