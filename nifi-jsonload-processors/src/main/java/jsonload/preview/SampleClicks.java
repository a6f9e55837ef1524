package jsonload.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Options;
import jsonload.reading.layout.LayoutHint;
import jsonload.reading.layout.Outline;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.Origin;
import jsonload.reading.rows.RowLayout;
import org.jspecify.annotations.Nullable;

/** Works out what a click in the sample means: an array becomes the root, and a value becomes a column. */
final class SampleClicks {
    private final Layout layout;

    /** In other layouts and formats, a path in the text is not the one that Columns reads. */
    private final boolean readsPaths;

    private final Set<String> columns;
    private final Set<String> paths;

    /** The sets have the names of the columns that are fed already, and the paths that Columns has for them. */
    SampleClicks(InputFormat format, Set<String> columns, Set<String> paths) {
        this.paths = paths;
        this.layout = format.layout();
        this.readsPaths =
                format.source().isPlain() && layout.rows() == RowLayout.OBJECTS && format.origin() == Origin.START;
        this.columns = columns;
    }

    /** Null for the array that has the rows already. The path starts at the document. */
    @Nullable
    Suggestion onArray(Outline array, List<Step> path, List<Outline> siblings) {
        Suggestion suggestion = Suggestion.ofLayout(
                "Make this array the rows", LayoutHint.ofArray(array, generalized(path, true), siblings), layout);
        return suggestion.edits().isEmpty() ? null : suggestion;
    }

    /** Null for a value that has its column, or that no path can read. */
    @Nullable
    Suggestion onValue(List<Step> path) {
        List<Step> root = layout.root().steps();
        boolean isInRow = sharedSteps(path) == root.size();
        List<Step> steps = isInRow ? path.subList(root.size(), path.size()) : generalized(path, false);
        if (isInRow && layout.stripOuterArray() && !steps.isEmpty() && steps.getFirst() instanceof Step.Index) {
            steps = steps.subList(1, steps.size());
        }
        String words = steps.stream()
                .map(step -> step instanceof Step.Key(String name)
                        ? name
                        : step instanceof Step.Index(int index) ? Integer.toString(index) : "")
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining("_"));
        String name = SqlNames.assign(List.of(KeyPath.of(words)), List.of()).getFirst();
        JsonPath source = JsonPath.of(!isInRow, steps);
        if (!readsPaths
                || words.isEmpty()
                || paths.contains(source.text())
                || (isInRow && (columns.contains(name) || columns.contains(words)))) {
            return null;
        }
        // A value of the document may have the name of one in the rows, as an id does.
        String own = columns.contains(name) ? "document_" + name : name;
        return columns.contains(own)
                ? null
                : Suggestion.of(
                        "Add the column " + own,
                        new Suggestion.Edit(
                                Options.COLUMNS.name(), ColumnList.quoteIfNeeded(own) + " = " + source, true));
    }

    /** How many of a path's first steps the root takes too. */
    private int sharedSteps(List<Step> path) {
        List<Step> root = layout.root().steps();
        int count = 0;
        while (count < Math.min(root.size(), path.size()) && takes(root.get(count), path.get(count))) {
            count++;
        }
        return count;
    }

    private static boolean takes(Step ofRoot, Step step) {
        return ofRoot.fansOut() ? ofRoot.isInObject() == step.isInObject() : ofRoot.equals(step);
    }

    /** A path with the root's wildcards as far as it follows the root, and if asked with a wildcard for each later index. */
    private List<Step> generalized(List<Step> path, boolean everyElement) {
        List<Step> steps = new ArrayList<>(layout.root().steps().subList(0, sharedSteps(path)));
        path.stream()
                .skip(steps.size())
                .forEach(step -> steps.add(everyElement && step instanceof Step.Index ? new Step.Each() : step));
        return steps;
    }
}
