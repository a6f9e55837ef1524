package jsonload.nifi;

import java.util.List;
import java.util.Map;
import jsonload.planning.load.Limits;
import jsonload.planning.option.InputFormat;
import jsonload.preview.RecordTrial;
import jsonload.reading.rows.RowLayout;
import jsonload.writing.keyvalue.KeyValueLoader;
import jsonload.writing.keyvalue.Leaves;
import jsonload.writing.keyvalue.PathStyle;
import jsonload.writing.keyvalue.ValueStyle;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.VerifiableProcessor;

@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"json", "flatten", "key", "value", "path", "leaf", "record", "explore"})
@CapabilityDescription("""
        Gives one record for each leaf of JSON whose shape is unknown: source, document, path, key, value and type. Reads any \
        layout, as a stream. A bad row gives no leaf, and goes to rejected with its line and reason.""")
@SeeAlso({LoadJson.class, SplitJsonRows.class})
@ReadsAttribute(
        attribute = "jsonload.split.*",
        description = "Set by SplitJsonRows, so that paths and rejects are those of the original file")
@WritesAttributes({
    @WritesAttribute(
            attribute = "jsonload.rows.*",
            description = "total, loaded, rejected and filtered. They count rows, not leaves"),
    @WritesAttribute(attribute = Attributes.BYTES, description = "The size of the input"),
    @WritesAttribute(attribute = Attributes.TRUNCATED, description = "true when the input is cut off"),
    @WritesAttribute(
            attribute = Attributes.RECORD_COUNT,
            description = "The leaves on success, and the bad rows on rejected"),
    @WritesAttribute(attribute = "mime.type", description = "The type of the content on success and rejected"),
    @WritesAttribute(attribute = Attributes.ERROR_MESSAGE, description = "On failure: the cause"),
    @WritesAttribute(attribute = Attributes.ERRORS, description = "On failure: the first ten rejects")
})
public final class ConvertJsonToKeyValue extends RecordProcessor implements VerifiableProcessor {
    private static final List<PropertyDescriptor> PROPERTIES = Descriptors.join(
            List.of(
                    RECORD_WRITER,
                    Descriptors.text(Leaves.SOURCE_NAME, "What the field source holds.")
                            .defaultValue("${filename}")
                            .build(),
                    Descriptors.dropDown(
                                    Leaves.PATH_STYLE,
                                    PathStyle.class,
                                    "slash: [0]/address/city. jsonpath: $[0].address.city. pointer (RFC 6901): /0/address/city.")
                            .build(),
                    Descriptors.dropDown(Leaves.VALUE_STYLE, ValueStyle.class, """
                            exact: strings and numbers as written. normalized: strings trimmed, blank and null as the text null, and \
                            fractions printed as doubles.""")
                            .build(),
                    InputProperties.JSON_ROOT),
            InputProperties.PROCESSOR_BAD_ROWS,
            InputProperties.LAYOUT);

    private final PlanCache<LoadPlan<Loaders<KeyValueLoader>>> plans = new PlanCache<>();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    LoadPlan<Loaders<KeyValueLoader>> plan(Map<String, String> texts, Map<String, String> attributes) {
        return plans.get(texts, own -> {
            KeyValueLoader loader = new KeyValueLoader(own);
            return new LoadPlan<>(
                    InputFormat.of(own, RowLayout.VALUES), Limits.ofProcessor(own), new Loaders<>(loader, loader));
        });
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return Verification.of(new PropertyTexts(context, PROPERTIES), attributes, (preview, settings, steps) -> {
            LoadPlan<Loaders<KeyValueLoader>> plan = plan(settings.texts(), attributes);
            preview.open(plan.format(), settings.arguments());
            new RecordTrial(preview).run(plan.loader().records(), plan.loader().lines(), null, plan.limits());
        });
    }
}
