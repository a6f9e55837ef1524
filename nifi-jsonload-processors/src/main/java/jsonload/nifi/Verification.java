package jsonload.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.planning.plan.Gaps;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.Origin;
import jsonload.reading.rows.RowLayout;
import jsonload.writing.database.Table;
import jsonload.writing.lines.JsonLines;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.split.Piece;
import jsonload.writing.split.Splitter;
import jsonload.writing.table.TablePreview;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.jspecify.annotations.Nullable;

/** What the Verify button shows: what the settings mean, and what they make of a sample. */
final class Verification {
    private static final String HINT = "Hint";
    private static final int SHOWN = 5;

    private final List<ConfigVerificationResult> results = new ArrayList<>();
    private final @Nullable String sample;
    private List<String> arguments = List.of();

    interface Steps {
        void run(Verification report, Map<String, String> texts) throws IOException, SchemaNotFoundException;
    }

    private Verification(@Nullable String sample) {
        this.sample = sample == null || sample.isBlank() ? null : sample;
    }

    static List<ConfigVerificationResult> of(PropertyTexts settings, Map<String, String> attributes, Steps steps) {
        Verification report = new Verification(attributes.get(Attributes.SAMPLE));
        try {
            Settings own = settings.evaluate(attributes);
            report.arguments = own.arguments();
            steps.run(report, own.texts());
        } catch (IOException | SchemaNotFoundException | RuntimeException e) {
            report.fail(report.results.isEmpty() ? "Settings" : "Sample", Summary.of(e));
        }
        return report.results;
    }

    static List<ConfigVerificationResult> ofLoad(
            PropertyContext context,
            List<PropertyDescriptor> properties,
            Function<Map<String, String>, Limits> limits,
            Map<String, String> attributes) {
        PropertyTexts settings = new PropertyTexts(context, properties);
        return of(settings, attributes, (report, texts) -> {
            LoadPlan<Loaders<RecordLoader>> plan = new LoadPlans(context, settings, limits).of(texts, attributes);
            report.describe(plan.format());
            report.describe(plan.loader().records().plan().mappings(), "");
            plan.loader().records().plan().misplacedPaths(column -> true).forEach(report::warn);
            report.load(plan);
        });
    }

    void describe(InputFormat format) {
        Layout layout = format.layout();
        String place = layout.root().steps().isEmpty()
                ? "Each top-level value"
                : "What " + layout.root() + " finds in each document";
        say(
                "Rows",
                place + " is a row" + (layout.stripOuterArray() ? ", or an array of rows" : "")
                        + (layout.rows() == RowLayout.OBJECTS ? "" : ", laid out as " + Option.label(layout.rows())));
    }

    void describe(TablePreview preview) {
        for (TablePreview.Target target : preview.targets()) {
            Table table = target.table();
            String prefix = target.array() == null ? "" : table.name().name() + ".";
            say(
                    target.array() == null ? "Table" : "Child table",
                    table.name()
                            + (target.array() == null ? "" : ", for " + target.array() + ",")
                            + (table.has(Table.Trait.ABSENT) ? " would be created from the good rows" : " exists"));
            describe(target.mappings(), prefix);
            List<String> fed =
                    target.mappings().stream().map(RowPlan.Mapping::column).toList();
            table.columns().stream()
                    .filter(column -> !fed.contains(column.name()))
                    .forEach(column -> say(
                            "Column " + prefix + column.name(),
                            "From nothing, so it takes its default; " + column.sqlType()));
        }
        preview.warnings().forEach(this::warn);
        preview.statements().forEach(statement -> say("Would run", statement));
    }

    private void describe(List<RowPlan.Mapping> mappings, String prefix) {
        for (RowPlan.Mapping mapping : mappings) {
            say(
                    "Column " + prefix + mapping.column(),
                    "From %s; %s"
                            .formatted(
                                    mapping.from(),
                                    Objects.requireNonNullElse(mapping.type(), "only for expressions")));
        }
    }

    /** Null when the user gave none. */
    @Nullable
    Content sample(InputFormat format) {
        byte[] bytes = sample == null ? null : sample.getBytes(UTF_8);
        return bytes == null
                ? null
                : new Content(
                        () -> new ByteArrayInputStream(bytes),
                        bytes.length,
                        format.asPlainText(format.layout(), Origin.START),
                        arguments);
    }

    void load(LoadPlan<? extends Loaders<?>> plan) {
        Content content = sample(plan.format());
        if (content != null) {
            try (Input input = content.inputOf(content.streams().get())) {
                RecordSchema schema = plan.loader()
                        .records()
                        .open(input, RowAccounting.of(Limits.NONE))
                        .schema();
                say(
                        "Schema",
                        schema.getFields().stream()
                                .map(field -> field.getFieldName() + " " + describe(field.getDataType()))
                                .collect(Collectors.joining(", ")));
            }
        }
        load(plan.format(), plan.limits(), plan.loader().lines());
    }

    private static String describe(DataType type) {
        return type instanceof DecimalDataType decimal
                ? "DECIMAL(%s,%s)".formatted(decimal.getPrecision(), decimal.getScale())
                : type.getFieldType().name();
    }

    /** Shows all that the sample holds, and then whether the limits would let it pass. */
    void load(InputFormat format, Limits limits, JsonLines.Source source) {
        withSample(format, input -> {
            RowAccounting accounting = RowAccounting.of(Limits.NONE);
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            JsonLines lines = new JsonLines(() -> written);
            Gaps gaps = source.write(input, accounting, lines);
            lines.flush();
            written.toString(UTF_8).lines().limit(SHOWN).forEach(line -> say("Row", line));
            RowCounts counts = accounting.counts();
            counts.firstRejects().stream().limit(SHOWN).forEach(reject -> fail("Bad row", reject.toString()));
            if (counts.nulled() > 0) {
                fail("Values", Summary.ofNulled(counts));
            }
            Summary.of(gaps).forEach(this::warn);
            say(
                    "Sample",
                    "%s rows: %s loaded, %s rejected, %s filtered"
                            .formatted(counts.total(), counts.loaded(), counts.rejected(), counts.filtered()));
            if ((counts.total() == 1 || !counts.anyGood()) && !input.hint().isEmpty()) {
                add(
                        HINT,
                        ConfigVerificationResult.Outcome.SKIPPED,
                        (counts.anyGood() ? "The sample is one row" : "No row is good") + input.hint());
            }
            limits.checkAtEnd(counts);
        });
    }

    void split(InputFormat format, Map<String, String> texts) {
        withSample(format, input -> {
            List<Piece> pieces = Splitter.cut(input, texts);
            say(
                    "Sample",
                    "%s rows in %s pieces"
                            .formatted(pieces.stream().mapToLong(Piece::rows).sum(), pieces.size()));
            pieces.stream()
                    .limit(SHOWN)
                    .forEach(piece -> say(
                            "Piece",
                            "%s rows from row %s, line %s"
                                    .formatted(
                                            piece.rows(),
                                            piece.origin().row(),
                                            piece.origin().line())));
        });
    }

    private void withSample(InputFormat format, Consumer<Input> trial) {
        Content content = sample(format);
        if (content == null) {
            add(
                    "Sample",
                    ConfigVerificationResult.Outcome.SKIPPED,
                    "To try these settings, add the attribute " + Attributes.SAMPLE + " with some JSON as its value");
            return;
        }
        try (Input input = content.inputOf(content.streams().get())) {
            trial.accept(input);
        }
    }

    private void say(String step, String explanation) {
        add(step, ConfigVerificationResult.Outcome.SUCCESSFUL, explanation);
    }

    /** NiFi has no outcome for a warning. */
    private void warn(String explanation) {
        add("Warning", ConfigVerificationResult.Outcome.SKIPPED, explanation);
    }

    private void fail(String step, String explanation) {
        add(step, ConfigVerificationResult.Outcome.FAILED, explanation);
    }

    private void add(String step, ConfigVerificationResult.Outcome outcome, String explanation) {
        results.add(new ConfigVerificationResult.Builder()
                .verificationStepName(step)
                .outcome(outcome)
                .explanation(explanation)
                .build());
    }
}
