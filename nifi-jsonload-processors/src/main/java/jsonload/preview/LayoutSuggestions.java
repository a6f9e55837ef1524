package jsonload.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.planning.source.FormatHint;
import jsonload.planning.source.SourceFormat;
import jsonload.reading.layout.LayoutHint;
import jsonload.reading.layout.LayoutSettings;
import jsonload.reading.rows.Origin;
import jsonload.reading.rows.RowScanner;
import org.jspecify.annotations.Nullable;

/** Suggests the settings that find the rows of a sample. */
final class LayoutSuggestions {
    private LayoutSuggestions() {}

    /** Those that the text alone calls for. */
    static List<Suggestion> of(Sample sample, Content content) {
        InputFormat format = content.format();
        SourceFormat source = format.source().isPlain() ? FormatHint.formatOf(sample.text()) : null;
        List<Suggestion> found = new ArrayList<>();
        if (source != null) {
            found.add(Suggestion.of(
                    "The sample looks like that of " + Option.label(source),
                    Suggestion.Edit.choosing(Options.SOURCE_FORMAT, source)));
        }
        // The schemas of events have arrays that look like rows.
        if (mayHaveOtherRows(format) && (source == null || !source.hasSchemas())) {
            if (hasOneRow(content)) {
                found.addAll(suggest("The sample is one row", LayoutHint.of(sample.text(), format.layout()), format));
            } else if (format.layout().root().steps().isEmpty()) {
                found.addAll(suggest(
                        "Each row is little but a long list",
                        LayoutHint.ofEnvelope(sample.text(), format.layout()),
                        format));
            }
        }
        return found;
    }

    static List<Suggestion> withoutGoodRow(Sample sample, Content content) {
        InputFormat format = content.format();
        return mayHaveOtherRows(format)
                ? suggest("No row is good", LayoutHint.of(sample.text(), format.layout()), format)
                : List.of();
    }

    private static boolean mayHaveOtherRows(InputFormat format) {
        return format.origin() == Origin.START && !format.source().hasSchemas();
    }

    private static boolean hasOneRow(Content content) {
        try (Input input = content.inputOf(content.streams().get())) {
            RowScanner rows = input.scanObjects(List.of(), null);
            return rows.next() && !rows.next();
        } catch (LoadFailure e) {
            // The pass that loads the sample reports it.
            return false;
        }
    }

    private static List<Suggestion> suggest(String reason, @Nullable LayoutSettings settings, InputFormat format) {
        return Stream.ofNullable(settings)
                .map(each -> Suggestion.ofLayout(reason, each, format.layout()))
                .filter(each -> !each.edits().isEmpty())
                .toList();
    }
}
