package jsonload.nifi;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.preview.Cell;
import jsonload.preview.Grid;
import jsonload.preview.Preview;
import jsonload.preview.SampleAccount;
import jsonload.preview.Suggestion;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowLayout;
import jsonload.writing.split.Piece;
import org.apache.commons.lang3.StringUtils;
import org.apache.nifi.components.ConfigVerificationResult;

/** The lines that the Verify button shows. Its pane is small, so what the user must act on comes first. */
final class VerificationSteps {
    private static final int SHOWN = 5;
    private static final int CELL_LENGTH = 60;

    private final List<ConfigVerificationResult> results = new ArrayList<>();
    private final Map<String, Integer> uses = new HashMap<>();

    List<ConfigVerificationResult> results() {
        return results;
    }

    VerificationSteps describe(Preview preview) {
        preview.errors.forEach(error -> add("Problem", ConfigVerificationResult.Outcome.FAILED, error));
        preview.suggestions.forEach(this::hint);
        SampleAccount account = preview.account();
        if (account != null) {
            say("Sample", account.summary());
        } else if (preview.sample() == null) {
            warn(
                    "Sample",
                    "To try these settings on some JSON, add the attribute " + Attributes.SAMPLE
                            + " with the JSON as its value. For PutDatabaseJson and LoadJson, Advanced in the processor's menu shows the result as a table");
        }
        preview.warnings.forEach(warning -> warn("Warning", warning));
        preview.badRows().stream()
                .limit(SHOWN)
                .forEach(row -> add(
                        "Bad row",
                        ConfigVerificationResult.Outcome.FAILED,
                        row.reject().toString()));
        InputFormat format = preview.format();
        if (format != null) {
            describe(format.layout());
        }
        preview.grids.forEach(this::describe);
        preview.statements.forEach(statement -> say("Would run", statement));
        return this;
    }

    private void hint(Suggestion suggestion) {
        warn("Hint", suggestion.reason() + ". Try " + suggestion.label());
    }

    private void describe(Layout layout) {
        String place = layout.root().steps().isEmpty()
                ? "Each top-level value"
                : "What " + layout.root() + " finds in each document";
        say(
                "Layout",
                place + " is a row" + (layout.stripOuterArray() ? ", or an array of rows" : "")
                        + (layout.rows() == RowLayout.OBJECTS ? "" : ", laid out as " + Option.label(layout.rows())));
    }

    private void describe(Grid grid) {
        String state = grid.state == Grid.State.NEW ? " would be created from the good rows" : " exists";
        if (grid.table != null) {
            say(
                    grid.array == null ? "Table" : "Child table",
                    grid.table + (grid.array == null ? "" : ", for " + grid.array + ",") + state);
        }
        for (Grid.Heading column : grid.headings) {
            say(
                    "Column " + (grid.array == null ? "" : grid.table + ".") + column.name(),
                    "From " + requireNonNullElse(column.from(), "nothing, so it takes its default") + "; "
                            + column.type()
                            + (column.isKey() ? ", in the key" : "")
                            + (column.state() == Grid.State.WIDENED
                                    ? ", widened"
                                    : column.state() == Grid.State.NEW && grid.state != Grid.State.NEW ? ", new" : ""));
        }
        for (Grid.Row row : grid.rows.subList(0, Math.min(grid.rows.size(), SHOWN))) {
            say(
                    row.deletes() ? "Delete" : grid.array == null ? "Row" : "Row of " + grid.table,
                    IntStream.range(0, row.cells().size())
                            .filter(i -> row.cells().get(i).kind() != Cell.Kind.ABSENT)
                            .mapToObj(i -> grid.headings.get(i).name() + " = "
                                    + StringUtils.abbreviate(row.cells().get(i).text(), CELL_LENGTH))
                            .collect(Collectors.joining(", ")));
        }
    }

    void describe(List<Piece> pieces) {
        say(
                "Sample",
                "%s rows in %s pieces"
                        .formatted(pieces.stream().mapToLong(Piece::rows).sum(), pieces.size()));
        for (Piece piece : pieces.subList(0, Math.min(pieces.size(), SHOWN))) {
            say(
                    "Piece",
                    "%s rows from row %s, line %s"
                            .formatted(
                                    piece.rows(),
                                    piece.origin().row(),
                                    piece.origin().line()));
        }
    }

    VerificationSteps say(String step, String explanation) {
        add(step, ConfigVerificationResult.Outcome.SUCCESSFUL, explanation);
        return this;
    }

    /** NiFi has no outcome for a warning. */
    private void warn(String step, String explanation) {
        add(step, ConfigVerificationResult.Outcome.SKIPPED, explanation);
    }

    /** A cluster shows only one step of each name, so those that repeat get a number. */
    private void add(String step, ConfigVerificationResult.Outcome outcome, String explanation) {
        int use = uses.merge(step, 1, Integer::sum);
        results.add(new ConfigVerificationResult.Builder()
                .verificationStepName(use == 1 ? step : step + " (" + use + ")")
                .outcome(outcome)
                .explanation(explanation)
                .build());
    }
}
