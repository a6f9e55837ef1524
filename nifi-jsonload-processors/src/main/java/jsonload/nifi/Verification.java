package jsonload.nifi;

import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Options;
import jsonload.preview.Preview;
import jsonload.preview.PreviewJson;
import jsonload.preview.RecordTrial;
import jsonload.preview.TableTrial;
import jsonload.writing.database.Database;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.split.Splitter;
import jsonload.writing.table.Connections;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TableSettings;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;

/** Answers a verification request, which comes from the Verify button or from the preview page. */
final class Verification {
    /** A component's own part. It may add steps of its own to the report. */
    interface Trial {
        void run(Preview preview, Settings settings, VerificationSteps steps)
                throws IOException, SchemaNotFoundException;
    }

    private Verification() {}

    static List<ConfigVerificationResult> of(PropertyTexts settings, Map<String, String> attributes, Trial trial) {
        Preview preview = new Preview(new SampleAttributes(attributes));
        VerificationSteps steps = new VerificationSteps();
        try {
            trial.run(preview, settings.evaluate(attributes), steps);
        } catch (IOException | SchemaNotFoundException | RuntimeException e) {
            preview.errors.addFirst(Summary.of(e));
        }
        // A cluster changes the text of any step that is not successful.
        return attributes.containsKey(Attributes.PREVIEW)
                ? steps.say("Preview", PreviewJson.of(preview)).results()
                : steps.describe(preview).results();
    }

    static List<ConfigVerificationResult> ofLoad(
            PropertyContext context,
            List<PropertyDescriptor> properties,
            Function<Map<String, String>, Limits> limits,
            Map<String, String> attributes) {
        PropertyTexts texts = new PropertyTexts(context, properties);
        return of(texts, attributes, (preview, settings, steps) -> {
            preview.open(InputFormat.of(settings.texts()), settings.arguments());
            LoadPlan<Loaders<RecordLoader>> plan =
                    new LoadPlans(context, texts, limits).of(settings.texts(), attributes);
            RecordLoader records = plan.loader().records();
            new RecordTrial(preview).run(records, plan.loader().lines(), records.plan(), plan.limits());
        });
    }

    static List<ConfigVerificationResult> ofTable(
            PropertyTexts texts, Supplier<Connection> connections, Map<String, String> attributes) {
        return of(texts, attributes, (preview, settings, steps) -> {
            Map<String, String> own = settings.texts();
            preview.open(InputFormat.of(own), settings.arguments());
            LoadPlan<TableSettings> plan = TableJob.compile(own, TableOptions.of(own));
            try (Database database = Connections.open(connections::get)) {
                new TableTrial(preview, plan.loader(), ColumnOptions.of(own))
                        .run(
                                database,
                                TableJob.tableOf(own, settings),
                                plan.limits(),
                                own.containsKey(Options.LABEL.name()));
            }
            // This comes last, so that the rows are shown while the attributes for the label are still to be filled in.
            if (own.containsKey(Options.LABEL.name()) && attributes.containsKey(Attributes.PREVIEW)) {
                Options.LABEL.get(own);
            }
        });
    }

    static List<ConfigVerificationResult> ofSplit(PropertyTexts texts, Map<String, String> attributes) {
        return of(texts, attributes, (preview, settings, steps) -> {
            preview.open(InputFormat.of(settings.texts()), settings.arguments());
            Content sample = preview.content();
            if (sample != null) {
                try (Input input = sample.inputOf(sample.streams().get())) {
                    steps.describe(Splitter.cut(input, settings.texts()));
                }
            }
        });
    }
}
