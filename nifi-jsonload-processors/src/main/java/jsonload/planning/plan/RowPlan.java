package jsonload.planning.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.type.Column;
import jsonload.planning.option.ColumnOptions;
import jsonload.reading.extract.Target;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.EnvelopePath;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to judge and decode a row. It is compiled from the settings alone, so no row bears on another's
 * verdict. Threads share a plan.
 */
public record RowPlan(
        ColumnOptions options,
        Projection projection,
        Extraction extraction,
        Computation computation,
        RowJudge judge,
        List<Mapping> mappings) {

    public static RowPlan of(ColumnOptions options, Projection projection) {
        return new RowPlanner(options, projection).plan();
    }

    /** The columns that are known before any row is read. They are untyped where nobody gave a type. */
    public List<Column> columns() {
        return projection.columns();
    }

    public boolean isForTable() {
        return columns().stream().anyMatch(column -> column.storage() != null);
    }

    /** Whether every key of a row is a column. */
    public boolean keepsAllKeys() {
        return projection.otherKeys() == OtherKeys.KEPT;
    }

    /** A sentence for each path that ends in the name of another column than the one it feeds, if that one meets a test. */
    public List<String> misplacedPaths(Predicate<String> goesByPosition) {
        List<String> columns = Projections.namesOf(columns());
        List<String> sentences = new ArrayList<>();
        for (Mapping mapping : mappings) {
            String key = mapping.path == null ? null : mapping.path.lastKey();
            int namesake = key == null || key.equalsIgnoreCase(mapping.column) ? -1 : Spelling.indexOf(key, columns);
            if (namesake >= 0 && goesByPosition.test(mapping.column)) {
                sentences.add(
                        "%s feeds the column %s, not %s: paths go by position. If that is not meant, reorder them or name them in Columns"
                                .formatted(mapping.from, mapping.column, columns.get(namesake)));
            }
        }
        return sentences;
    }

    /** How a row's values reach their slots. */
    record Extraction(
            int slotCount,
            RowReader reader,
            List<EnvelopePath> envelopePaths,
            List<Target> envelopeTargets,
            Source[] sources) {}

    /**
     * A source field that has a path, and a slot that is not empty when the path has found something. It is not needed when
     * a derived column takes its place without reading it.
     */
    record Source(String name, int slot, boolean needed) {}

    /** A source field or derived column, in words. A temporary has no type. */
    public record Mapping(
            String from,
            String column,
            @Nullable String type,
            @Nullable JsonPath path) {}

    public List<EnvelopePath> envelopePaths() {
        return extraction.envelopePaths;
    }

    /** The slot that a source field is read into. One that stands for no column holds a Span there. */
    public int slotOf(String source) {
        return Stream.of(extraction.sources)
                .filter(each -> each.name.equals(source))
                .findFirst()
                .orElseThrow()
                .slot;
    }
}
