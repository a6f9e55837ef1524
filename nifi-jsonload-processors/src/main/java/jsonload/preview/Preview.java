package jsonload.preview;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.InputFormat;
import jsonload.reading.input.Encoding;
import org.jspecify.annotations.Nullable;

/** What some settings make of a sample, as far as it has been found out. A step that fails leaves what the earlier ones have found. */
public final class Preview {
    /** The causes for which the sample would fail as a whole, or change its values. */
    public final List<String> errors = new ArrayList<>();

    public final List<String> warnings = new ArrayList<>();

    /** The most pressing one comes first. */
    public final List<Suggestion> suggestions = new ArrayList<>();

    public final List<Grid> grids = new ArrayList<>();

    /** Those that a load would run before its first row. */
    public final List<String> statements = new ArrayList<>();

    private final SampleSource source;
    private @Nullable InputFormat format;
    private @Nullable Sample sample;
    private @Nullable Content content;
    private @Nullable SampleAccount account;

    /** Gives the user's sample, or null when there is none. */
    public interface SampleSource {
        @Nullable
        Sample decode(Encoding encoding) throws IOException;

        /** The format of the sample's rows, which is another if it is a piece of a file. */
        InputFormat formatOf(InputFormat whole, Sample sample);
    }

    public Preview(SampleSource source) {
        this.source = source;
    }

    /** The first step. It decodes the sample, and looks at how its rows lie. For the arguments, see {@link Content}. */
    public void open(InputFormat whole, List<String> arguments) throws IOException {
        format = whole;
        sample = source.decode(whole.encoding());
        if (sample != null) {
            content = sample.contentFor(source.formatOf(whole, sample), arguments);
            suggestions.addAll(LayoutSuggestions.of(sample, content));
        }
    }

    /** A preview of the same sample in which nothing has been found yet. */
    Preview another() {
        Preview other = new Preview(source);
        other.format = format;
        other.sample = sample;
        other.content = content;
        return other;
    }

    /** Runs a pass over the sample if there is one, and then holds it against the limits. The pass gives what it has to warn of. */
    void read(BiFunction<Input, RowAccounting, List<String>> pass, Limits limits) {
        if (sample == null || content == null) {
            return;
        }
        SampleAccount own = new SampleAccount(content.format().origin().offset(), sample.isCut());
        try (Input input = content.inputOf(content.streams().get())) {
            warnings.addAll(pass.apply(input, own.accounting));
        } finally {
            own.finish();
            account = own;
        }
        own.describeCut().ifPresent(warnings::add);
        if (own.accounting.counts().nulled() > 0) {
            errors.add(own.accounting.counts().describeNulled());
        }
        if (!own.bestCounts().anyGood() && suggestions.isEmpty()) {
            suggestions.addAll(LayoutSuggestions.withoutGoodRow(sample, content));
        }
        failureOf(limits, own.counts()).ifPresent(failure -> {
            if (failureOf(limits, own.bestCounts()).isPresent()) {
                errors.add(failure);
            } else if (limits.maxRatio() != null) {
                warnings.add("Whether a load keeps to Max Filter Ratio depends on rows that cannot be shown. "
                        + "The others alone would fail: " + failure);
            }
        });
    }

    private static Optional<String> failureOf(Limits limits, RowCounts counts) {
        try {
            limits.checkAtEnd(counts);
            return Optional.empty();
        } catch (LoadFailure e) {
            return Optional.of(requireNonNull(e.getMessage()));
        }
    }

    /** Null until the settings have been read. */
    public @Nullable InputFormat format() {
        return content != null ? content.format() : format;
    }

    public @Nullable Sample sample() {
        return sample;
    }

    /** Null without a sample. */
    public @Nullable Content content() {
        return content;
    }

    /** Null until the sample has been read. */
    public @Nullable SampleAccount account() {
        return account;
    }

    public List<BadRow> badRows() {
        return account == null ? List.of() : account.badRows();
    }
}
