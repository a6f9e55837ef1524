package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.Expr;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.plan.DeclaredColumns;
import jsonload.planning.plan.Projection;
import jsonload.planning.plan.Projections;
import jsonload.reading.layout.ConvertingScanner;
import jsonload.reading.layout.Positions;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.PathNames;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.table.binding.Binding;
import org.jspecify.annotations.Nullable;

/** Works out the source fields and the derived columns of a load into a table, and adds the candidates that they need. */
public final class TableSources {
    public final List<Projection.Source> sources = new ArrayList<>();
    public final List<Projection.Derived> derived = new ArrayList<>();

    /** The key of the element that feeds each of the table's columns, where the elements of arrays go by position. */
    final Map<Integer, KeyPath> positions = new HashMap<>();

    private final ColumnOptions options;
    private final TableOptions tableOptions;
    private final PlannedColumns columns;
    private final Table table;

    /** The names that Delete When reads. A field that only tells which rows to delete is not stored. */
    private final List<String> markers;

    TableSources(ColumnOptions options, TableOptions tableOptions, PlannedColumns columns) {
        this.options = options;
        this.tableOptions = tableOptions;
        this.columns = columns;
        this.table = columns.table;
        this.markers = tableOptions.deleteWhen() == null
                ? List.of()
                : tableOptions.deleteWhen().names().map(Expr.Name::name).toList();
        List<String> operands = DeclaredColumns.operands(options).stream()
                .map(operand -> operand.name().name())
                .toList();
        List<String> named = Stream.of(Projections.namesOf(options.declared()), newKey(), operands)
                .flatMap(List::stream)
                .toList();
        if (!options.names().isEmpty()) {
            addNames();
        } else if (!options.paths().isEmpty()) {
            addPaths();
        } else {
            named.forEach(columns::require);
        }
        addDerived();
        addTypes();
        if (!options.namesSources()) {
            addKeys(named);
            addTemporaries(
                    tableOptions.changes() == Options.TableChanges.NONE
                            ? markers
                            : Stream.concat(markers.stream(), operands.stream()).toList());
            // A key that Table From Row reads is not reported as unknown when the table has no column for it.
            if (tableOptions.fromRow() != null && !columns.mayChange()) {
                addTemporaries(tableOptions
                        .fromRow()
                        .name()
                        .names()
                        .map(Expr.Name::name)
                        .toList());
            }
        }
    }

    /** The names that must become columns if they are none yet. */
    private List<String> newKey() {
        return Stream.concat(
                        table.isAbsent() ? tableOptions.keyColumns().stream() : Stream.empty(),
                        Stream.ofNullable(tableOptions.versionColumn()))
                .toList();
    }

    /** Each plain name in Columns stands for a column. Of two names for one column, the better match has it. */
    private void addNames() {
        List<String> names = options.names();
        Projections.requireFieldForEachPath(options, names.size());
        Map<String, NameMatcher.Match> matches = new HashMap<>();
        for (String name : names) {
            NameMatcher.Match fed = options.paths().isEmpty() ? columns.fedBy(KeyPath.of(name)) : null;
            int index = fed != null ? fed.index() : columns.indexOf(name);
            if (index >= 0) {
                matches.put(
                        name,
                        fed != null
                                ? fed
                                : new NameMatcher.Match(
                                        index,
                                        columns.names().get(index).equals(name)
                                                ? NameMatcher.EXACT
                                                : Integer.MAX_VALUE));
            }
        }
        Map<Integer, String> holders = new HashMap<>();
        names.stream()
                .filter(matches::containsKey)
                .sorted(Comparator.comparing(
                        name -> requireNonNull(matches.get(name)).rank()))
                .forEach(name ->
                        holders.putIfAbsent(requireNonNull(matches.get(name)).index(), name));
        List<JsonPath> paths = options.pathsInRow();
        for (String name : names) {
            int place = sources.size();
            NameMatcher.Match match = matches.get(name);
            int column = match != null && name.equals(holders.get(match.index()))
                    ? match.index()
                    : markers.contains(name) && !newKey().contains(name)
                            ? Projection.NO_COLUMN
                            : columns.add(name, place < paths.size() ? canonical(paths.get(place)) : null);
            sources.add(new Projection.Source(name, Projections.fromOf(options, name, place), column, true));
        }
    }

    private static JsonPath canonical(JsonPath path) {
        return JsonPath.of(path.fromDocument(), path.steps());
    }

    /** A path feeds the column that is bound to what it finds. The other paths feed the columns that are not bound, in their order. */
    private void addPaths() {
        List<JsonPath> paths =
                options.pathsInRow().stream().map(TableSources::canonical).toList();
        List<Integer> free = new ArrayList<>(
                IntStream.range(0, table.columns().size()).boxed().toList());
        int[] fed = new int[paths.size()];
        Arrays.fill(fed, Projection.NO_COLUMN);
        for (BiPredicate<JsonPath, JsonPath> finds :
                List.<BiPredicate<JsonPath, JsonPath>>of(JsonPath::equals, TableSources::spellOneKey)) {
            for (int i = 0; i < fed.length; i++) {
                JsonPath path = paths.get(i);
                fed[i] = fed[i] >= 0
                        ? fed[i]
                        : takeFirst(
                                free,
                                column ->
                                        sourceOf(column) != null && finds.test(path, requireNonNull(sourceOf(column))));
            }
        }
        List<String> pathNames = PathNames.of(paths);
        List<String> unread = new ArrayList<>(markers.stream()
                .distinct()
                .filter(name -> columns.indexOf(name) < 0
                        && options.derived().stream()
                                .noneMatch(item -> item.name().equalsIgnoreCase(name)))
                .toList());
        for (int i = 0; i < fed.length; i++) {
            int marker = fed[i] >= 0 ? -1 : markerFor(pathNames.get(i), unread, free);
            if (marker >= 0) {
                sources.add(new Projection.Source(
                        unread.remove(marker),
                        new Projection.From.Path(options.paths().get(i)),
                        Projection.NO_COLUMN,
                        true));
                continue;
            }
            int column = fed[i] >= 0 ? fed[i] : takeFirst(free, each -> sourceOf(each) == null && hasPosition(each));
            column = column >= 0 ? column : columns.add(pathNames.get(i), paths.get(i));
            if (column < 0) {
                throw new BadSetting(
                        Options.JSON_PATHS.name(),
                        columns.bindings.byColumn().isEmpty()
                                ? "there are %s paths but only %s columns; name the source fields in Columns"
                                        .formatted(paths.size(), i)
                                : "no column of the table %s was made for %s, and the others are bound to other keys; name the source fields in Columns"
                                        .formatted(table.name(), options.paths().get(i)));
            }
            sources.add(new Projection.Source(
                    columns.names().get(column),
                    new Projection.From.Path(options.paths().get(i)),
                    column,
                    true));
        }
        unread.forEach(name -> sources.add(new Projection.Source(
                name, new Projection.From.Path(Binding.sourceOf(KeyPath.of(name))), Projection.NO_COLUMN, true)));
        free.forEach(column -> sources.add(
                new Projection.Source(columns.names().get(column), new Projection.From.Nothing(), column, false)));
    }

    /** A name that Delete When reads and no column has takes the path that ends in it, or one for which no column is left. */
    private int markerFor(String pathName, List<String> unread, List<Integer> free) {
        int named = Spelling.indexOf(pathName, unread);
        boolean isLeftOver =
                !columns.mayChange() && free.stream().noneMatch(each -> sourceOf(each) == null && hasPosition(each));
        return named < 0 && isLeftOver && !unread.isEmpty() ? 0 : named;
    }

    private static boolean spellOneKey(JsonPath one, JsonPath other) {
        KeyPath a = Binding.keyOf(one);
        KeyPath b = Binding.keyOf(other);
        return a != null
                && b != null
                && a.depth() == b.depth()
                && SqlNames.spellingOf(a).equals(SqlNames.spellingOf(b));
    }

    private static int takeFirst(List<Integer> free, IntPredicate test) {
        for (int i = 0; i < free.size(); i++) {
            if (test.test(free.get(i))) {
                return free.remove(i);
            }
        }
        return Projection.NO_COLUMN;
    }

    private @Nullable JsonPath sourceOf(int column) {
        Binding binding = columns.bindings.of(columns.names().get(column));
        return binding == null ? null : binding.source();
    }

    private boolean hasPosition(int index) {
        TableColumn column = table.columns().get(index);
        return !column.has(TableColumn.Trait.INVISIBLE)
                && !columns.state.isReserved(column.name())
                && !(options.rescues() && column.name().equals(ColumnOptions.RESCUED));
    }

    private void addDerived() {
        Set<Integer> taken = new HashSet<>();
        for (ColumnList.Item item : options.derived()) {
            Expr expression = requireNonNull(item.expression());
            int column = columns.require(item.name());
            column = column < 0 || taken.add(column) ? column : columns.add(item.name(), null);
            if (expression instanceof Expr.Cast cast) {
                columns.setType(column, cast.type(), true);
            }
            derived.add(new Projection.Derived(item.name(), expression, column));
        }
    }

    private void addTypes() {
        if (options.rescues()) {
            int column = columns.require(ColumnOptions.RESCUED);
            if (column < 0 || !columns.names().get(column).equals(ColumnOptions.RESCUED)) {
                throw new BadSetting(
                        Options.UNKNOWN_FIELDS.name(),
                        "rescue needs a text or JSON column " + ColumnOptions.RESCUED + " in the table "
                                + table.name());
            }
            columns.setType(column, ColumnType.JSON, true);
        }
        for (Column declared : columns.mayChange() ? options.declared() : List.<Column>of()) {
            int column = columnNamed(declared.name());
            if (column < 0) {
                throw new BadSetting(
                        Options.COLUMN_TYPES.name(),
                        "there is no column " + Fault.quote(declared.name())
                                + Spelling.suggest(declared.name(), options.names()));
            }
            columns.setType(column, declared.type(), declared.nullable());
        }
    }

    /** The column that a property means by a name, which may be that of a source field. Else -1. */
    int columnNamed(String name) {
        return sources.stream()
                .filter(source -> source.name().equals(name)
                        && source.column() >= 0
                        && !columns.names().contains(name))
                .map(Projection.Source::column)
                .findFirst()
                .orElseGet(() -> columns.indexOf(name));
    }

    /** Makes each column a source field. Only a column that a property names is reported as unmatched when no row has it. */
    private void addKeys(List<String> named) {
        Set<Integer> expected = Stream.of(named, markers, tableOptions.keyColumns())
                .flatMap(List::stream)
                .map(columns::indexOf)
                .collect(Collectors.toSet());
        if (options.readsPositions()) {
            assignPositions();
        }
        for (int i = 0; i < columns.names().size(); i++) {
            String name = columns.names().get(i);
            Binding binding = columns.bindings.of(name);
            String description = positions.containsKey(i)
                    ? String.valueOf(Binding.sourceOfElement(positions.get(i)))
                    : columns.state.isReserved(name)
                            ? "the load itself"
                            : binding == null
                                    ? "the key " + columns.fieldOf(i)
                                    : requireNonNull(binding.source()).text();
            if (!(options.rescues() && name.equals(ColumnOptions.RESCUED)) || columns.state.isReserved(name)) {
                sources.add(new Projection.Source(
                        columns.fieldOf(i), new Projection.From.Key(description), i, expected.contains(i)));
            }
        }
    }

    /** A column that is bound to a position keeps it. The other elements feed the other columns in their order. */
    private void assignPositions() {
        BitSet taken = new BitSet();
        for (int i = 0; i < table.columns().size(); i++) {
            Binding binding = columns.bindings.of(columns.names().get(i));
            KeyPath key = binding == null ? null : binding.elementKey();
            if (key != null) {
                positions.put(i, key);
                taken.set(Positions.indexOf(key.keys().getFirst()));
            }
        }
        for (int i = 0; i < table.columns().size(); i++) {
            String name = columns.names().get(i);
            int column = i;
            boolean isFilledOtherwise = ConvertingScanner.addsMember(name)
                    || name.equals(ColumnOptions.RESCUED)
                    || (columns.bindings.byColumn().containsKey(name)
                            && sourceOf(i) == null
                            && derived.stream().anyMatch(each -> each.column() == column));
            if (!positions.containsKey(i) && hasPosition(i) && !isFilledOtherwise) {
                positions.put(i, KeyPath.of(Positions.numbered(taken.nextClearBit(0))));
                taken.set(taken.nextClearBit(0));
            }
        }
    }

    /** Delete When may read a key that is not stored. So may any expression while the key has no column yet. */
    private void addTemporaries(List<String> names) {
        for (String name : new LinkedHashSet<>(names)) {
            boolean isKnown = columns.indexOf(name) >= 0
                    || sources.stream().anyMatch(source -> source.name().equalsIgnoreCase(name))
                    || derived.stream().anyMatch(item -> item.name().equals(name));
            if (!isKnown) {
                sources.add(new Projection.Source(
                        name, new Projection.From.Key("the key " + name), Projection.NO_COLUMN, true));
            }
        }
    }
}
