package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.planning.option.ChildPath;
import jsonload.planning.option.Options;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.BindingTable;
import org.jspecify.annotations.Nullable;

/** Finds the child tables under a root, and how each is linked. */
public final class ChildTables {
    /** Deeper arrays stay JSON, unless Child Tables names them. */
    static final int MAX_LEVELS = 4;

    /** Once a root has so many tables under it, further arrays stay JSON. */
    public static final int MAX_TABLES = 100;

    private final Database database;
    private final TablePlan root;
    private final TableOptions options;
    private final Map<TableName, Set<KeyPath>> newArrays;
    private final Set<String> taken = new HashSet<>();

    /** The parent to which each table under the root is bound. A name alone must not make one of them another's child. */
    private final Map<String, String> boundTo = new HashMap<>();

    private @Nullable RootKey key;

    /** The plan is that of the root without its children. The map has the arrays that are to get a table, by their parent. */
    ChildTables(Database database, TablePlan root, Map<TableName, Set<KeyPath>> newArrays) {
        this.database = database;
        this.root = root;
        this.options = root.projection.tableOptions;
        this.newArrays = newArrays;
    }

    /** The root's state with all the tables under it. */
    TableState read() throws SQLException {
        taken.add(Spelling.fold(root.table.name().name()));
        for (ChildPath named : options.childTables()) {
            if (!taken.add(Spelling.fold(named.table())) || OwnTable.isNamed(named.table())) {
                throw new BadSetting(
                        Options.CHILD_TABLES.name(),
                        Fault.quote(named.table()) + " cannot be a child of " + root.table.name());
            }
        }
        if (root.state.ownTables().contains(OwnTable.COLUMNS)
                && (root.projection.options.makesTables() || !newArrays.isEmpty())) {
            Map<String, List<String>> all = new BindingTable(database, root.table.name()).childTables();
            Stream.concat(
                            root.state.isAbsent()
                                    ? Stream.of()
                                    : Stream.of(root.table.name().name()),
                            options.childTables().stream().map(ChildPath::table))
                    .forEach(parent -> addBoundTo(parent, all));
        }
        List<ChildTable> children =
                childrenOf(new Parent(root.state, List.of(root.table), List.of(), true, new ArrayList<>()));
        RootKey own = key;
        boolean needsRowId = own != null && usesRootColumn(children, own.rowId());
        return root.state.withLinks(needsRowId ? Set.of(requireNonNull(own).rowId()) : Set.of(), children);
    }

    private void addBoundTo(String parent, Map<String, List<String>> all) {
        for (String child : all.getOrDefault(parent, List.of())) {
            if (boundTo.putIfAbsent(Spelling.fold(child), parent) == null) {
                addBoundTo(child, all);
            }
        }
    }

    private static boolean usesRootColumn(List<ChildTable> children, String column) {
        return children.stream()
                .anyMatch(child -> usesRootColumn(child.state().children(), column)
                        || child.link().parts().stream()
                                .anyMatch(part ->
                                        part.level() == 0 && part.parentColumn().equals(column)));
    }

    /** A table, with the tables and the arrays on the way from the root to it. */
    private record Parent(
            TableState state, List<Table> tables, List<KeyPath> arrays, boolean takesRows, List<ChildTable> children) {
        /** What the usual names of its children start with. */
        String start() {
            return state.table().name().name() + "__";
        }

        boolean has(KeyPath array) {
            return children.stream().anyMatch(child -> child.array().equals(array));
        }
    }

    private List<ChildTable> childrenOf(Parent parent) throws SQLException {
        TableState state = parent.state;
        for (ChildPath named : options.childTables()) {
            if (parent.takesRows && named.above().equals(parent.arrays)) {
                add(parent, named.arrays().getLast(), named.table(), ChildTable.Origin.NAMED);
            }
        }
        for (Binding binding : state.bindings().holding(Binding.Holds.ELEMENTS)) {
            KeyPath array = binding.key() != null ? binding.key() : binding.elementKey();
            String start = parent.start();
            if (array != null) {
                add(
                        parent,
                        array,
                        binding.childTable(),
                        parent.has(array) ? ChildTable.Origin.SUPERSEDED : ChildTable.Origin.BOUND);
            } else if (binding.childTable().length() > start.length()) {
                KeyPath name = KeyPath.of(binding.childTable().substring(start.length()));
                add(
                        parent,
                        name,
                        binding.childTable(),
                        parent.has(name) ? ChildTable.Origin.SUPERSEDED : ChildTable.Origin.BOUND_BY_NAME);
            }
        }
        if (root.projection.options.makesTables() && parent.arrays.size() < MAX_LEVELS) {
            addFound(parent);
        }
        for (KeyPath array : newArrays.getOrDefault(state.table().name(), Set.of())) {
            ColumnNames naming = ColumnNames.of(database, state.table(), Set.of());
            for (int tries = 0; !parent.has(array); tries++) {
                add(parent, array, naming.childTableFor(array, tries), ChildTable.Origin.NEW);
            }
        }
        return List.copyOf(parent.children);
    }

    /** Adds the tables whose names start with the parent's. In sorted order a__b comes before a__b__c, so a__b takes that table as its own child before it could be taken for a child of a. */
    private void addFound(Parent parent) throws SQLException {
        String start = parent.start();
        for (String name : database
                .catalog()
                .tablesStartingWith(parent.state.table().name(), start)
                .stream()
                .map(TableName::name)
                .sorted()
                .toList()) {
            KeyPath array = KeyPath.of(name.substring(start.length()));
            if (!parent.has(array) && !array.key().isEmpty()) {
                add(parent, array, name, ChildTable.Origin.FOUND);
            }
        }
    }

    /** Adds a child, unless its table is another's, is gone, or has no link. Only one that Child Tables names must be usable. */
    private void add(Parent parent, KeyPath array, String name, ChildTable.Origin origin) throws SQLException {
        boolean isNamed = origin == ChildTable.Origin.NAMED;
        boolean isGuessed = origin == ChildTable.Origin.NEW || origin == ChildTable.Origin.FOUND;
        String parentName = parent.state.table().name().name();
        if ((!isNamed && taken.contains(Spelling.fold(name)))
                || (isGuessed
                        && !boundTo.getOrDefault(Spelling.fold(name), parentName)
                                .equals(parentName))) {
            return;
        }
        database.dialect().requireFullSupport("A child table");
        TableName wanted = new TableName(root.table.name().schema(), name);
        TableName found = database.catalog().find(wanted.schema(), name);
        String version = TableCache.versionOf(database, found == null ? wanted : found);
        TableState state = TableState.of(database, wanted, found);
        boolean mayBeMade = isNamed ? options.write() != TableOptions.Write.DELETE : origin == ChildTable.Origin.NEW;
        if (state.isAbsent() ? !mayBeMade : isGuessed && isLeftOver(state)) {
            return;
        }

        Link link = linkOf(state, parent, isNamed);
        if (link != null) {
            taken.add(Spelling.fold(name));
            List<ChildTable> own = childrenOf(new Parent(
                    state,
                    with(parent.tables, state.table()),
                    with(parent.arrays, array),
                    parent.takesRows && origin != ChildTable.Origin.SUPERSEDED,
                    new ArrayList<>()));
            parent.children.add(
                    new ChildTable(array, origin, state.withLinks(Set.copyOf(link.columns()), own), link, version));
        }
    }

    /** Whether a table of ours that is not bound still has the children of a parent that was dropped. New rows must not inherit those. */
    private boolean isLeftOver(TableState state) throws SQLException {
        return !state.bindings().holding(Binding.Holds.LINK).isEmpty()
                && database.sql()
                                .text("SELECT 1 FROM "
                                        + database.dialect().quote(state.table().name()) + " LIMIT 1")
                        != null;
    }

    /** Null for a table that exists and has none, unless it is required. */
    private @Nullable Link linkOf(TableState child, Parent parent, boolean isRequired) throws SQLException {
        key = key != null ? key : RootKey.of(root, database);
        Link planned = Link.planned(
                key,
                parent.tables.size(),
                ColumnNames.of(database, Table.absent(child.table().name()), Set.of()));
        Link link = !child.isAbsent()
                ? Link.of(child, parent.tables, key, database)
                : planned.parts().isEmpty() ? null : planned;
        if (link == null && (isRequired || child.isAbsent())) {
            throw noLink(child.table(), parent.state.table(), planned);
        }
        return link;
    }

    private static <T> List<T> with(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    private LoadFailure noLink(Table child, Table parent, Link planned) {
        List<String> columns = planned.parts().stream().map(Link.Part::column).toList();
        return new LoadFailure("The child table %s has no link to %s. %s"
                .formatted(
                        child.name(),
                        parent.name(),
                        columns.isEmpty()
                                ? "Give %s a primary key, or give both tables a column %s"
                                        .formatted(root.table.name(), Link.ROW_ID)
                                : "Add a foreign key to it, or the columns " + String.join(", ", columns)));
    }
}
