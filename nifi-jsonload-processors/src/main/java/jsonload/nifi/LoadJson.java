package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import jsonload.planning.load.Limits;
import jsonload.writing.record.RecordLoader;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.jspecify.annotations.Nullable;

@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"json", "jsonl", "ndjson", "record", "load", "convert", "jsonpath", "doris", "reject"})
@CapabilityDescription("""
        Turns JSON of any layout into records: lines, arrays, envelopes, indented or compressed text. Good rows go to success \
        and bad rows to rejected, each with its line and reason, so one bad row costs one row. Takes Doris's load options \
        to pick, rename, derive and filter columns.""")
@SeeAlso({PutDatabaseJson.class, JsonLoadReader.class, SplitJsonRows.class, ConvertJsonToKeyValue.class})
@ReadsAttribute(
        attribute = "jsonload.split.*",
        description = "Set by SplitJsonRows, so that rejects name their place in the original file")
@WritesAttributes({
    @WritesAttribute(
            attribute = Attributes.TOTAL,
            description = "The rows that were read: loaded + rejected + filtered"),
    @WritesAttribute(attribute = Attributes.LOADED, description = "The rows that became records"),
    @WritesAttribute(attribute = Attributes.REJECTED, description = "The bad rows"),
    @WritesAttribute(attribute = Attributes.FILTERED, description = "The rows that Where dropped"),
    @WritesAttribute(attribute = Attributes.BYTES, description = "The size of the input"),
    @WritesAttribute(
            attribute = Attributes.NULLED,
            description = "The values that became null because Strict Mode is off, if any did"),
    @WritesAttribute(
            attribute = Attributes.TRUNCATED,
            description = "true when the input ends inside a row, an array or an envelope"),
    @WritesAttribute(attribute = Attributes.UNMATCHED, description = "The columns that no row had, if any"),
    @WritesAttribute(
            attribute = Attributes.RECORD_COUNT,
            description = "On success and rejected: the records in the FlowFile"),
    @WritesAttribute(attribute = "mime.type", description = "On success and rejected: the type of the content"),
    @WritesAttribute(
            attribute = Attributes.ERROR_MESSAGE,
            description = "On failure: the cause, and the first bad row's reason"),
    @WritesAttribute(
            attribute = Attributes.ERRORS,
            description = "On failure: the first ten rejects, without their text, as JSON")
})
@UseCase(
        description = "Turn JSON of any layout into checked JSON Lines, and keep the bad rows",
        keywords = {"jsonl", "reject"},
        configuration = """
                Set "Column Types" to the types that matter, such as `price DECIMAL(10,2), at TIMESTAMP`. Other values pass as \
                they are. Connect rejected and failure to a place where someone will look. For a database, use PutDatabaseJson.""")
@UseCase(
        description = "Pick columns out of an API's response",
        keywords = {"http", "envelope"},
        configuration = """
        Set "JSON Root" to the array of rows, such as `$.data`, and "JSON Paths" to `["$.id", "$.user.name", "^.page"]`.""")
public final class LoadJson extends RecordProcessor implements VerifiableProcessor {
    private static final List<PropertyDescriptor> PROPERTIES = Descriptors.join(
            List.of(RECORD_WRITER), ColumnProperties.ALL, InputProperties.PROCESSOR_BAD_ROWS, InputProperties.LAYOUT);

    private volatile @Nullable LoadPlans plans;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return LoadPlans.validate(new PropertyTexts(context, PROPERTIES));
    }

    @Override
    void prepare(ProcessContext context, PropertyTexts settings) {
        plans = new LoadPlans(context, settings, Limits::ofProcessor);
    }

    @Override
    LoadPlan<Loaders<RecordLoader>> plan(Map<String, String> texts, Map<String, String> attributes)
            throws IOException, SchemaNotFoundException {
        return requireNonNull(plans).of(texts, attributes);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return Verification.ofLoad(context, PROPERTIES, Limits::ofProcessor, attributes);
    }
}
