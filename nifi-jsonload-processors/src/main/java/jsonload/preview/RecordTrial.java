package jsonload.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.Outline;
import jsonload.writing.lines.JsonLines;
import jsonload.writing.record.Records;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.jspecify.annotations.Nullable;

/** Tries a sample with a component that gives records. */
public final class RecordTrial {
    /** The grid is made of the first lines, so the others need not be kept. */
    private static final int KEPT_BYTES = 4 * Sample.MAX_LENGTH;

    private final Preview preview;
    private final Map<String, Grid.Heading> headings = new LinkedHashMap<>();

    /** The preview must have been opened. */
    public RecordTrial(Preview preview) {
        this.preview = preview;
    }

    /** Both sources give the same rows. The plan is null for a component whose columns are fixed. */
    public void run(Records.Source records, JsonLines.Source source, @Nullable RowPlan plan, Limits limits) {
        List<RowPlan.Mapping> mappings = plan == null ? List.of() : plan.mappings();
        if (plan != null) {
            preview.warnings.addAll(plan.misplacedPaths(column -> true));
        }
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        JsonLines lines = new JsonLines(() -> kept.size() < KEPT_BYTES ? kept : OutputStream.nullOutputStream());
        preview.read(
                (input, accounting) ->
                        source.write(input, accounting, lines).withoutFormat().sentences(),
                limits);
        lines.flush();
        Content content = preview.content();
        if (content != null) {
            try (Input input = content.inputOf(content.streams().get())) {
                records.open(input, RowAccounting.of(Limits.NONE))
                        .schema()
                        .getFields()
                        .forEach(field -> addHeading(field.getFieldName(), describe(field.getDataType()), mappings));
            }
        }
        mappings.stream()
                .filter(mapping -> mapping.type() != null)
                .forEach(mapping -> addHeading(mapping.column(), requireNonNull(mapping.type()), mappings));
        Grid grid = gridOf(
                kept.toString(UTF_8)
                        .lines()
                        .limit(Grid.MAX_ROWS)
                        .map(RecordTrial::cellsOf)
                        .toList(),
                lines.count());
        preview.grids.add(grid);
        if (plan != null) {
            suggestFlatten(grid.nestedValues(column -> true), plan.options()).ifPresent(preview.suggestions::add);
        }
    }

    private void addHeading(String name, String type, List<RowPlan.Mapping> mappings) {
        String from = mappings.stream()
                .filter(mapping -> mapping.column().equals(name))
                .map(RowPlan.Mapping::from)
                .reduce((earlier, later) -> later)
                .orElse("the row");
        headings.putIfAbsent(name, new Grid.Heading(name, type, from, Grid.State.SAME, null, false));
    }

    private static String describe(DataType type) {
        return type instanceof DecimalDataType decimal
                ? "DECIMAL(%s,%s)".formatted(decimal.getPrecision(), decimal.getScale())
                : type.getFieldType().name();
    }

    private static Map<String, Cell> cellsOf(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        Map<String, Cell> cells = new LinkedHashMap<>();
        try (RowParser parser = Syntax.STRICT.newParser()) {
            JsonContainer.membersOf(parser.open(bytes, 0, bytes.length).value())
                    .forEach((key, value) -> cells.put(key, Cell.of(value)));
        }
        return cells;
    }

    private Grid gridOf(List<Map<String, Cell>> rows, long total) {
        rows.forEach(row -> row.keySet().forEach(name -> addHeading(name, "JSON", List.of())));
        Grid grid = new Grid(null, null, Grid.State.SAME, List.copyOf(headings.values()));
        rows.forEach(row -> grid.add(() -> new Grid.Row(
                headings.keySet().stream()
                        .map(name -> row.getOrDefault(name, Cell.NULL))
                        .toList(),
                false)));
        grid.countMore(total - rows.size());
        return grid;
    }

    static Optional<Suggestion> suggestFlatten(Stream<Outline> values, ColumnOptions columns) {
        boolean isFlat =
                columns.nested() == Options.NestedValues.FLATTEN || columns.nested() == Options.NestedValues.TABLES;
        return isFlat
                        || values.noneMatch(value -> value.type() == TokenType.OBJECT
                                && !value.children().isEmpty())
                ? Optional.empty()
                : Optional.of(Suggestion.of(
                        "Each value inside an object can have a column",
                        Suggestion.Edit.choosing(Options.NESTED_VALUES, Options.NestedValues.FLATTEN)));
    }
}
