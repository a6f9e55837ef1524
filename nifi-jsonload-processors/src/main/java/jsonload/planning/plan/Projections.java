package jsonload.planning.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jsonload.model.fault.BadSetting;
import jsonload.model.name.NameMatcher;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.ExprType;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.reading.extract.KeyBindings;
import jsonload.reading.extract.NameBindings;
import jsonload.reading.layout.ConvertingScanner;
import jsonload.reading.layout.Positions;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.PathNames;
import org.jspecify.annotations.Nullable;

/** Makes the projections for a given schema and for inference, and the parts that every projection shares. */
public final class Projections {
    private Projections() {}

    /** For a schema that the user gave. It must have the column for rescued keys, if that is asked for. */
    public static Projection given(ColumnOptions options, List<Column> columns) {
        List<String> fields = options.names().isEmpty() ? withoutRescued(options, namesOf(columns)) : options.names();
        return byNames(options, columns, fields, Set.of());
    }

    /** For columns that have a type only where Column Types or a CAST gives one. */
    public static Projection untyped(ColumnOptions options) {
        Set<Projection.Rule> rules = EnumSet.noneOf(Projection.Rule.class);
        if (options.times().hasPatterns()) {
            rules.add(Projection.Rule.TEXT_IS_DATE);
        }
        if (options.namesSources()) {
            List<String> fields = options.names().isEmpty() ? PathNames.of(options.pathsInRow()) : options.names();
            return byNames(options, DeclaredColumns.ofSources(options, fields), fields, rules);
        }
        rules.add(Projection.Rule.PATHS_APART);
        List<Column> columns = DeclaredColumns.besideKeys(options);
        NameMatcher matcher = new NameMatcher(namesOf(columns), NameMatcher.Mode.EXACT);
        List<Projection.Source> sources = sources(options, DeclaredColumns.keysRead(options), matcher);
        return new Projection(
                columns,
                sources,
                derived(options, matcher),
                NameMatcher.Mode.EXACT,
                keysByName(options, NameMatcher.Mode.EXACT, columns, sources),
                OtherKeys.KEPT,
                Positions.NUMBERED,
                rules,
                WholeRowJudge::new);
    }

    private static Projection byNames(
            ColumnOptions options, List<Column> columns, List<String> fields, Set<Projection.Rule> rules) {
        NameMatcher.Mode mode = NameMatcher.Mode.ANY_CASE;
        NameMatcher matcher = new NameMatcher(namesOf(columns), mode);
        List<Projection.Source> sources = sources(options, fields, matcher);

        return new Projection(
                columns,
                sources,
                derived(options, matcher),
                mode,
                keysByName(options, mode, columns, sources),
                otherKeys(options, OtherKeys.IGNORED),
                positions(options, fields),
                rules,
                WholeRowJudge::new);
    }

    private static KeyBindings.Factory keysByName(
            ColumnOptions options, NameMatcher.Mode mode, List<Column> columns, List<Projection.Source> sources) {
        if (!options.flattens() || !options.paths().isEmpty()) {
            return NameBindings.ofKeys(mode);
        }
        Set<String> takingScalars = sources.stream()
                .filter(source -> source.column() >= 0
                        && !takesObjects(columns.get(source.column()).type()))
                .map(Projection.Source::name)
                .collect(Collectors.toSet());
        return NameBindings.ofLeaves(mode, name -> !takingScalars.contains(name));
    }

    public static List<String> namesOf(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** No key feeds the column for rescued keys. */
    private static List<String> withoutRescued(ColumnOptions options, List<String> columns) {
        return columns.stream()
                .filter(name -> !(options.rescues() && name.equals(ColumnOptions.RESCUED)))
                .toList();
    }

    /** Source fields that stand for the columns of their names. The paths feed them by position. */
    private static List<Projection.Source> sources(ColumnOptions options, List<String> fields, NameMatcher columns) {
        requireFieldForEachPath(options, fields.size());
        Map<String, Integer> pairs = columns.pair(fields);
        List<Projection.Source> sources = new ArrayList<>();
        for (String field : fields) {
            sources.add(new Projection.Source(
                    field,
                    fromOf(options, field, sources.size()),
                    pairs.getOrDefault(field, Projection.NO_COLUMN),
                    true));
        }
        return sources;
    }

    public static void requireFieldForEachPath(ColumnOptions options, int fields) {
        if (options.paths().size() > fields) {
            throw new BadSetting(
                    Options.JSON_PATHS.name(),
                    "there are %s paths but only %s source fields; name more in Columns"
                            .formatted(options.paths().size(), fields));
        }
    }

    /** What feeds the source field at some place in their list. */
    public static Projection.From fromOf(ColumnOptions options, String field, int place) {
        List<JsonPath> paths = options.paths();
        return paths.isEmpty()
                ? new Projection.From.Key("the key " + field)
                : place < paths.size() ? new Projection.From.Path(paths.get(place)) : new Projection.From.Nothing();
    }

    private static List<Projection.Derived> derived(ColumnOptions options, NameMatcher columns) {
        Map<String, Integer> pairs = columns.pair(
                options.derived().stream().map(ColumnList.Item::name).toList());
        return options.derived().stream()
                .map(item -> new Projection.Derived(
                        item.name(),
                        requireNonNull(item.expression()),
                        pairs.getOrDefault(item.name(), Projection.NO_COLUMN)))
                .toList();
    }

    /** Whether a column of this type can hold an object as one value. */
    public static boolean takesObjects(ColumnType type) {
        return type instanceof ColumnType.Text
                || ExprType.of(type) == ExprType.ANY
                || ExprType.of(type) == ExprType.CONTAINER;
    }

    /** What Unknown Fields asks for. */
    public static OtherKeys otherKeys(ColumnOptions options, OtherKeys ignored) {
        return switch (options.unknown()) {
            case IGNORE -> ignored;
            case REJECT -> OtherKeys.REFUSED;
            case RESCUE -> OtherKeys.RESCUED;
        };
    }

    /** The elements of an array feed these fields in their order, unless paths read the row. */
    public static @Nullable Positions positions(ColumnOptions options, List<String> fields) {
        if (options.paths().isEmpty()) {
            return new Positions(
                    fields.stream()
                            .filter(name -> !ConvertingScanner.addsMember(name))
                            .toList(),
                    false);
        }
        boolean indexed = options.paths().stream()
                .anyMatch(path -> !path.fromDocument()
                        && (path.steps().isEmpty() || !path.steps().getFirst().isInObject()));
        return indexed ? null : Positions.NUMBERED;
    }
}
