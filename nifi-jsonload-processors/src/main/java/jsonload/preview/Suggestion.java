package jsonload.preview;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.reading.layout.LayoutSettings;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowLayout;

/** Changes to some properties that belong together, and what they are good for. */
public record Suggestion(String reason, List<Edit> edits) {
    /**
     * A new value for a property. An empty one unsets it.
     *
     * @param appends whether the value is one more item for the list that the property holds
     */
    public record Edit(String property, String value, boolean appends) {
        public Edit {
            // A key of the sample must not become Expression Language or a parameter. A brace stands only in a path's
            // quoted key.
            value = JsonPath.withEscapes(value, c -> c == '{');
        }

        static Edit of(Option<?> option, String value) {
            return new Edit(option.name(), value, false);
        }

        static Edit choosing(Option<?> option, Object choice) {
            return of(option, Option.label(choice));
        }
    }

    static Suggestion of(String reason, Edit... edits) {
        return new Suggestion(reason, List.of(edits));
    }

    /** It also takes back those of a layout's settings that would be in the way. */
    static Suggestion ofLayout(String reason, LayoutSettings settings, Layout current) {
        if (settings.linePrefix()) {
            return of(reason, Edit.choosing(Options.LINE_PREFIX, true));
        }
        List<Edit> edits = new ArrayList<>();
        JsonPath root = requireNonNullElse(settings.root(), JsonPath.WHOLE);
        RowLayout rows = requireNonNullElse(settings.rows(), RowLayout.OBJECTS);
        if (!root.steps().equals(current.root().steps())) {
            edits.add(Edit.of(Options.JSON_ROOT, root.steps().isEmpty() ? "" : root.text()));
        }
        if (rows != current.rows()) {
            edits.add(Edit.choosing(Options.ROW_LAYOUT, rows));
        }
        if (settings.header() != null) {
            edits.add(Edit.of(Options.HEADER, settings.header()));
        }
        return new Suggestion(reason, edits);
    }

    /** The edits in words. */
    public String label() {
        return edits.stream()
                .map(edit -> edit.appends
                        ? edit.property + ": " + edit.value
                        : edit.value.isEmpty() ? "no " + edit.property : edit.property + " = " + edit.value)
                .collect(Collectors.joining(" and "));
    }
}
