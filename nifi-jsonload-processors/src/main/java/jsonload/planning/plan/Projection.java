package jsonload.planning.plan;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import jsonload.model.name.NameMatcher;
import jsonload.model.type.Column;
import jsonload.planning.expression.Expr;
import jsonload.reading.extract.KeyBindings;
import jsonload.reading.layout.Positions;
import jsonload.reading.path.JsonPath;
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
        PATHS_APART,
        /** A row that matches no field is still good, as an element for a child table is, whose position is stored. */
        MAY_MATCH_NOTHING,

        /** A derived column that is just a path is missing, not null, where the path finds nothing. */
        PATHS_MAY_BE_MISSING,
        /** The rows are applied as changes, so an event that empties a table counts although it has no row. */
        MIRRORS
    }

    /** Where a source field gets its value. */
    public sealed interface From {
        /** The key that is bound to it, in words. */
        record Key(String description) implements From {}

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

    /** The same with these of its columns before the others. */
    public Projection startingWith(List<Column> first) {
        List<Column> ordered = Stream.concat(first.stream(), columns.stream().filter(column -> !first.contains(column)))
                .toList();
        IntUnaryOperator moved = column -> column < 0 ? NO_COLUMN : ordered.indexOf(columns.get(column));
        return new Projection(
                ordered,
                sources.stream()
                        .map(each -> new Source(each.name, each.from, moved.applyAsInt(each.column), each.isExpected))
                        .toList(),
                derived.stream()
                        .map(each -> new Derived(each.name, each.expression, moved.applyAsInt(each.column)))
                        .toList(),
                names,
                keys,
                otherKeys,
                positions,
                rules,
                judge);
    }

    /** The column that a source feeds, or NO_COLUMN when it is a temporary or an expression takes its place. */
    public int columnFedBy(Source source) {
        return derived.stream().anyMatch(each -> each.column == source.column) ? NO_COLUMN : source.column;
    }
}
