package jsonload.plan;

import java.util.List;
import java.util.Set;
import jsonload.expression.Expr;
import jsonload.extract.KeyBindings;
import jsonload.layout.Positions;
import jsonload.name.NameMatcher;
import jsonload.path.JsonPath;
import jsonload.type.Column;
import org.jspecify.annotations.Nullable;

/**
 * Says what feeds each column, and what becomes of the rest of a row. It holds every decision about names, so that the planner
 * only compiles. {@link Projections} makes one for a given schema or for inference, and a table makes its own.
 *
 * @param derived the derived items of Columns, in their order
 * @param names how a name in an expression finds its column or field
 * @param keys binds a row's keys to the sources that have no path
 * @param positions the names for the elements of a row that is an array; null when paths index it
 */
public record Projection(
        List<Column> columns,
        List<Source> sources,
        List<Derived> derived,
        NameMatcher.Mode names,
        KeyBindings.Factory keys,
        OtherKeys otherKeys,
        @Nullable Positions positions,
        Set<Rule> rules,
        RowJudge.Factory judge) {

    public static final int NO_COLUMN = -1;

    public enum Rule {
        /** Nothing is rounded, since nobody chose the columns' types. */
        EXACT_VALUES,
        /** In a condition, untyped text that fits a set format is that date. */
        TEXT_IS_DATE,
        /** The paths in expressions are read beside the sources, and take no key away from them. */
        PATHS_APART
    }

    /** Where a source field gets its value. */
    public sealed interface From {
        /** The key that is bound to it. */
        record Key() implements From {}

        record Path(JsonPath path) implements From {}

        /** There are fewer paths than source fields. */
        record Nothing() implements From {}
    }

    /**
     * A source field.
     *
     * @param column the index of the column that it stands for, or NO_COLUMN for a temporary
     * @param isExpected whether to warn when no row has it
     */
    public record Source(String name, From from, int column, boolean isExpected) {}

    /** A derived name, and the index of its column or NO_COLUMN. */
    public record Derived(String name, Expr expression, int column) {}

    /** The column that a source feeds, or NO_COLUMN when it is a temporary or an expression takes its place. */
    int columnFedBy(Source source) {
        return derived.stream().anyMatch(each -> each.column == source.column) ? NO_COLUMN : source.column;
    }
}
