package jsonload.table;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jsonload.extract.NameBindings;
import jsonload.extract.PathTree;
import jsonload.layout.ConvertingScanner;
import jsonload.layout.Positions;
import jsonload.name.NameMatcher;
import jsonload.option.ColumnOptions;
import jsonload.plan.OtherKeys;
import jsonload.plan.Projection;
import jsonload.plan.Projections;
import jsonload.plan.RowJudge;
import jsonload.type.Column;
import jsonload.type.ColumnType;

/** Makes the projection for the columns of a table. */
final class TableProjection {
    private TableProjection() {}

    /** With {@code collects}, the keys that no column takes are kept, to become columns. */
    static Projection of(
            ColumnOptions options,
            List<Column> columns,
            List<String> fields,
            boolean exact,
            boolean collects,
            RowJudge.Factory judge) {
        NameMatcher.Mode mode = NameMatcher.Mode.TABLE;
        NameMatcher matcher = new NameMatcher(Projections.namesOf(columns), mode);
        List<Projection.Source> sources = new ArrayList<>();
        Set<String> takingObjects = new HashSet<>();
        List<String> positions = new ArrayList<>();
        for (Projection.Source source : Projections.sources(options, fields, matcher)) {
            Column column =
                    source.column() < 0 ? new Column(source.name(), ColumnType.UNTYPED) : columns.get(source.column());
            boolean leftToDatabase =
                    column.storage() != null && column.storage().mayBeMissing() && !options.namesSources();
            sources.add(new Projection.Source(source.name(), source.from(), source.column(), !leftToDatabase));
            // A column that was made for the scalars among objects leaves the objects to their leaves.
            if (Projections.takesObjects(column.type()) && !(exact && column.type() instanceof ColumnType.Text)) {
                takingObjects.add(source.name());
            }
            if (options.namesSources() || column.storage() != null) {
                positions.add(source.name());
            }
        }
        Set<Projection.Rule> rules = EnumSet.noneOf(Projection.Rule.class);
        if (exact) {
            rules.add(Projection.Rule.EXACT_VALUES);
        }
        if (collects) {
            rules.add(Projection.Rule.PATHS_APART);
        }
        if (options.times().hasPatterns()) {
            rules.add(Projection.Rule.TEXT_IS_DATE);
        }
        // A table that was made from arrays lacks the columns that have only been null, so its order is no guide.
        boolean numbered = options.paths().isEmpty()
                && positions.stream().allMatch(name -> name.matches("c\\d+") || ConvertingScanner.addsMember(name));
        return new Projection(
                columns,
                sources,
                Projections.derived(options, matcher),
                mode,
                !options.paths().isEmpty()
                        ? PathTree.STEPS
                        : options.flattens()
                                ? NameBindings.ofLeaves(mode, takingObjects::contains)
                                : NameBindings.ofKeys(mode),
                collects
                        ? OtherKeys.COLLECTED
                        : Projections.otherKeys(options, options.namesSources() ? OtherKeys.IGNORED : OtherKeys.LISTED),
                numbered ? Positions.NUMBERED : Projections.positions(options, positions, collects),
                rules,
                judge);
    }
}
