package jsonload.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.fault.Spelling;
import jsonload.input.Encoding;
import jsonload.load.Format;
import jsonload.load.Input;
import jsonload.load.Limits;
import jsonload.load.Plan;
import jsonload.load.Records;
import jsonload.load.Sieve;
import jsonload.load.Tally;
import jsonload.rows.Layout;
import jsonload.rows.Origin;
import jsonload.split.Piece;
import jsonload.split.Splitter;
import jsonload.values.Table;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.jspecify.annotations.Nullable;

/** What the Verify button shows: what the settings mean, and what they make of a sample. */
final class Verification {
    private static final int SHOWN = 5;

    private final List<ConfigVerificationResult> results = new ArrayList<>();
    private final @Nullable String sample;

    interface Steps {
        void run(Verification report, Map<String, String> texts) throws IOException, SchemaNotFoundException;
    }

    private Verification(@Nullable String sample) {
        this.sample = sample;
    }

    static List<ConfigVerificationResult> of(Settings settings, Map<String, String> attributes, Steps steps) {
        Verification report = new Verification(attributes.get(Attributes.SAMPLE));
        try {
            steps.run(report, settings.evaluate(attributes));
        } catch (IOException | SchemaNotFoundException | RuntimeException e) {
            report.add(
                    report.results.isEmpty() ? "Settings" : "Sample",
                    ConfigVerificationResult.Outcome.FAILED,
                    JsonProcessor.describe(e));
        }
        return report.results;
    }

    static List<ConfigVerificationResult> ofLoad(
            PropertyContext context,
            List<PropertyDescriptor> properties,
            Function<Map<String, String>, Limits> limits,
            Map<String, String> attributes) {
        Settings settings = new Settings(context, properties);
        return of(settings, attributes, (report, texts) -> {
            Setups.Setup setup = new Setups(context, settings, limits).of(texts);
            report.describe(setup.format());
            report.describe(setup.plan().mappings());
            report.load(setup.recipe());
        });
    }

    void describe(Format format) {
        Layout layout = format.layout();
        String place = layout.root().steps().isEmpty()
                ? "Each top-level value"
                : "What " + layout.root() + " finds in each document";
        say("Rows", place + " is a row" + (layout.stripOuterArray() ? ", or an array of rows" : ""));
    }

    private void describe(List<Plan.Mapping> mappings) {
        List<String> columns = mappings.stream().map(Plan.Mapping::column).toList();
        for (Plan.Mapping mapping : mappings) {
            String type = mapping.type() == null ? "its type is inferred" : describe(mapping.type());
            say(
                    "Column " + mapping.column(),
                    "From %s; %s".formatted(mapping.from(), mapping.kept() ? type : "only for expressions"));
            String key = mapping.path() == null ? null : mapping.path().lastKey();
            int namesake = key == null || key.equalsIgnoreCase(mapping.column()) ? -1 : Spelling.indexOf(key, columns);
            if (namesake >= 0) {
                // NiFi has no outcome for a warning.
                add(
                        "Warning",
                        ConfigVerificationResult.Outcome.SKIPPED,
                        "%s feeds the column %s, not %s: paths go by position. If that is not meant, reorder them or name them in Columns"
                                .formatted(mapping.from(), mapping.column(), columns.get(namesake)));
            }
        }
    }

    private static String describe(DataType type) {
        return type instanceof DecimalDataType decimal
                ? "DECIMAL(%s,%s)".formatted(decimal.getPrecision(), decimal.getScale())
                : type == Table.JSON ? "JSON" : type.getFieldType().name();
    }

    /** Shows all that the sample holds, and then whether the limits would let it pass. */
    void load(Recipe recipe) {
        withSample(recipe.format(), input -> {
            Sieve sieve = Sieve.of(Limits.NONE);
            Records records = recipe.records().apply(input, sieve);
            say(
                    "Schema",
                    records.schema().getFields().stream()
                            .map(field -> field.getFieldName() + " " + describe(field.getDataType()))
                            .collect(Collectors.joining(", ")));
            int count = 0;
            for (Record record = records.next(); record != null; record = records.next()) {
                if (++count <= SHOWN) {
                    say("Record " + count, show(record));
                }
            }
            Tally tally = sieve.tally();
            tally.firstRejects().stream()
                    .limit(SHOWN)
                    .forEach(reject -> add("Bad row", ConfigVerificationResult.Outcome.FAILED, reject.toString()));
            if (!records.unmatched().isEmpty()) {
                add("Warning", ConfigVerificationResult.Outcome.SKIPPED, Summary.ofUnmatched(records.unmatched()));
            }
            say(
                    "Sample",
                    "%s rows: %s loaded, %s rejected, %s filtered"
                            .formatted(tally.total(), tally.loaded(), tally.rejected(), tally.filtered()));
            recipe.limits().checkAtEnd(tally);
        });
    }

    void split(Format format, Map<String, String> texts) {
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

    private void withSample(Format format, Consumer<Input> trial) {
        if (sample == null || sample.isBlank()) {
            add(
                    "Sample",
                    ConfigVerificationResult.Outcome.SKIPPED,
                    "To try these settings, add the attribute " + Attributes.SAMPLE + " with some JSON as its value");
            return;
        }
        byte[] bytes = sample.getBytes(UTF_8);
        try (Input input = new Input(
                new ByteArrayInputStream(bytes),
                bytes.length,
                new Format(Encoding.PLAIN_UTF_8, format.layout(), Origin.START))) {
            trial.accept(input);
        }
    }

    private static String show(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case Record record ->
                record.getSchema().getFieldNames().stream()
                        .map(name -> name + ": " + show(record.getValue(name)))
                        .collect(Collectors.joining(", ", "{", "}"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + show(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case Object[] array -> Stream.of(array).map(Verification::show).collect(Collectors.joining(", ", "[", "]"));
            case String text -> '"' + text + '"';
            default -> value.toString();
        };
    }

    private void say(String step, String explanation) {
        add(step, ConfigVerificationResult.Outcome.SUCCESSFUL, explanation);
    }

    private void add(String step, ConfigVerificationResult.Outcome outcome, String explanation) {
        results.add(new ConfigVerificationResult.Builder()
                .verificationStepName(step)
                .outcome(outcome)
                .explanation(explanation)
                .build());
    }
}
