package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.planning.plan.OtherKeys;
import jsonload.planning.plan.Projection;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowJudge;
import jsonload.reading.extract.PathTree;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.layout.ConvertingScanner;
import jsonload.reading.layout.Positions;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.Bindings;
import jsonload.writing.table.binding.BoundKeys;
import jsonload.writing.table.drift.DataKeys;
import org.jspecify.annotations.Nullable;

/** Makes the projection for a table. What the options name is worked out once, and the keys are bound for any state of the bindings. */
public final class TableProjection {
    public final ColumnOptions options;
    public final PlannedColumns columns;
    public final TableSources sources;
    final TableOptions tableOptions;

    /** Whether the rows are events that are applied as the changes which they stand for. */
    public final boolean mirrors;

    private final boolean isChild;

    /** The naming is null when no column may be made. */
    public TableProjection(
            ColumnOptions options,
            TableOptions tableOptions,
            TableState state,
            @Nullable ColumnNames naming,
            boolean isChild) {
        this.isChild = isChild;
        this.mirrors = !isChild && tableOptions.mirrors(options.source());
        this.options = options;
        this.tableOptions = tableOptions;
        this.columns = new PlannedColumns(state, naming);
        this.sources = new TableSources(options, tableOptions, columns);
    }

    /** Whether the keys that no column takes are kept, to become columns. */
    public boolean collectsKeys() {
        return columns.mayChange() && !options.namesSources();
    }

    /** Whether the arrays of a key that has no child table may get one. At the top of a row, keys that are data would make tables without end. */
    boolean mayGetChild(KeyPath key) {
        return options.makesTables() && collectsKeys() && (key.parent() != null || !DataKeys.isData(key.key()));
    }

    /** Whether this value of such a key calls for one. */
    public boolean mayBeChild(KeyPath key, JsonValue value) {
        return value instanceof JsonContainer container
                && mayGetChild(key)
                && NewChildDecoder.holdsObject(container.open());
    }

    /** A table that is created and never extended needs a column for each path, since a later input may have a value there. */
    public boolean isMadeAnyway(PlannedColumns.Candidate candidate) {
        return candidate.path() != null
                && options.names().isEmpty()
                && tableOptions.changes() == Options.TableChanges.CREATE;
    }

    /** Binds keys to the source fields, in their order. The list has each of the planned columns as rows are judged for it. */
    public BoundKeys keys(List<Column> typed, Bindings bindings) {
        Set<Integer> derived =
                sources.derived.stream().map(Projection.Derived::column).collect(Collectors.toSet());
        List<BoundKeys.Field> fields = new ArrayList<>();
        for (Projection.Source source : options.paths().isEmpty() ? sources.sources : List.<Projection.Source>of()) {
            Column column = source.column() < 0 ? null : typed.get(source.column());
            Binding binding = column == null ? null : bindings.of(column.name());
            fields.add(new BoundKeys.Field(
                    source.name(),
                    column != null && columns.state.isReserved(column.name())
                            ? feedOfReserved(column.name())
                            : feedOf(source, binding, bindings),
                    objectRuleOf(column, binding),
                    column == null || (column.nullable() && !derived.contains(source.column()))));
        }
        boolean replacesObjects = tableOptions.write() == TableOptions.Write.UPSERT;
        for (ChildTable child : options.paths().isEmpty() ? children() : List.<ChildTable>of()) {
            fields.add(new BoundKeys.Field(
                    child.source(),
                    new BoundKeys.Feed.Elements(child.array(), child.goesByName()),
                    BoundKeys.ObjectRule.LEAVES_IF_ANY,
                    replacesObjects));
        }
        return new BoundKeys(fields, bindings.separated(), options.flattens(), replacesObjects);
    }

    private BoundKeys.Feed feedOfReserved(String column) {
        Binding binding = columns.bindings.byColumn().get(column);
        KeyPath object = binding != null && binding.holds() == Binding.Holds.REST ? keyOf(binding) : null;
        return object == null ? new BoundKeys.Feed.Closed() : new BoundKeys.Feed.Under(object);
    }

    /** The key that a binding's source has in these rows, if it has one. */
    public @Nullable KeyPath keyOf(Binding binding) {
        return options.readsPositions() ? binding.elementKey() : binding.key();
    }

    private BoundKeys.Feed feedOf(Projection.Source source, @Nullable Binding binding, Bindings bindings) {
        KeyPath key = binding == null ? null : binding.key();
        if (options.namesSources()) {
            return key == null || options.readsPositions()
                    ? new BoundKeys.Feed.ByName()
                    : new BoundKeys.Feed.Bound(key);
        } else if (options.readsPositions() && !ConvertingScanner.addsMember(source.name())) {
            KeyPath element =
                    sources.positions.getOrDefault(source.column(), binding == null ? null : binding.elementKey());
            boolean isStored = source.column() >= 0
                    && source.column() < columns.table.columns().size();
            return element != null
                    ? new BoundKeys.Feed.Bound(element)
                    : isStored ? new BoundKeys.Feed.Closed() : PlannedColumns.feedOf(binding);
        }
        return key != null && bindings.shared().contains(key)
                ? new BoundKeys.Feed.Closed()
                : PlannedColumns.feedOf(binding);
    }

    private BoundKeys.ObjectRule objectRuleOf(@Nullable Column column, @Nullable Binding binding) {
        if (binding != null && binding.inferredType() != null) {
            return binding.holds() == Binding.Holds.OBJECTS
                    ? BoundKeys.ObjectRule.WHOLE
                    : collectsKeys() ? BoundKeys.ObjectRule.LEAVES : BoundKeys.ObjectRule.LEAVES_IF_ANY;
        }
        // A table in format 1 has no bindings, and its text column may have been made for the scalars among objects.
        boolean whole = column == null
                || (Projections.takesObjects(column.type())
                        && !(isExact() && column.type() instanceof ColumnType.Text));
        return whole ? BoundKeys.ObjectRule.WHOLE : BoundKeys.ObjectRule.LEAVES_IF_ANY;
    }

    private boolean isExact() {
        return tableOptions.changes() != Options.TableChanges.NONE;
    }

    public Projection projection(List<Column> typed, BoundKeys keys, List<Integer> key, RowJudge.Factory judge) {
        Set<Projection.Rule> rules = EnumSet.of(Projection.Rule.PATHS_APART);
        if (isExact()) {
            rules.add(Projection.Rule.EXACT_VALUES);
        }
        if (mirrors) {
            rules.add(Projection.Rule.MIRRORS);
        }
        if (isChild) {
            rules.add(Projection.Rule.MAY_MATCH_NOTHING);
        }
        if (options.times().hasPatterns()) {
            rules.add(Projection.Rule.TEXT_IS_DATE);
        }
        if (tableOptions.write() == TableOptions.Write.UPSERT) {
            rules.add(Projection.Rule.PATHS_MAY_BE_MISSING);
        }
        return new Projection(
                typed,
                Stream.concat(
                                sourcesToRead(key).stream().map(source -> besideChild(source, keys)),
                                children().stream().map(this::sourceOf))
                        .toList(),
                sources.derived,
                NameMatcher.Mode.TABLE,
                options.paths().isEmpty() ? fields -> keys : PathTree.STEPS,
                collectsKeys()
                        ? OtherKeys.COLLECTED
                        : Projections.otherKeys(options, options.namesSources() ? OtherKeys.IGNORED : OtherKeys.LISTED),
                positions(),
                rules,
                judge);
    }

    private List<ChildTable> children() {
        return columns.state.children().stream()
                .filter(ChildTable::takesElements)
                .toList();
    }

    /** A key whose arrays go to a child table is not reported as unmatched when its column gets no value. */
    private static Projection.Source besideChild(Projection.Source source, BoundKeys keys) {
        return keys.findChild(KeyPath.of(source.name())) == null
                ? source
                : new Projection.Source(source.name(), source.from(), source.column(), false);
    }

    private Projection.Source sourceOf(ChildTable child) {
        Projection.From from = options.paths().isEmpty()
                ? new Projection.From.Key(child.source())
                : new Projection.From.Path(Binding.sourceOf(child.array()));
        return new Projection.Source(child.source(), from, Projection.NO_COLUMN, false);
    }

    /** Where every row deletes and no expression reads it, only the key is decoded. */
    private List<Projection.Source> sourcesToRead(List<Integer> key) {
        if (tableOptions.write() != TableOptions.Write.DELETE
                || options.where() != null
                || !options.derived().isEmpty()) {
            return sources.sources;
        }
        return sources.sources.stream()
                .map(source -> key.contains(source.column())
                        ? source
                        : new Projection.Source(source.name(), source.from(), Projection.NO_COLUMN, false))
                .toList();
    }

    /** Without names in the options, an element's key is its number, which {@link #keys} binds to a column. */
    private @Nullable Positions positions() {
        if (options.namesSources()) {
            return Projections.positions(options, options.names());
        }
        int count = sources.positions.values().stream()
                .mapToInt(key -> Positions.indexOf(key.keys().getFirst()) + 1)
                .max()
                .orElse(0);
        return collectsKeys()
                ? Positions.NUMBERED
                : new Positions(
                        IntStream.range(0, count).mapToObj(Positions::numbered).toList(), false);
    }
}
