package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.Projections;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.BindingTable;
import jsonload.writing.table.binding.Bindings;
import org.jspecify.annotations.Nullable;

/**
 * A table and its bindings, as they stood at one moment.
 *
 * @param ownTables those of the bundle's tables that exist in its schema
 * @param linking the columns that link its rows to those of a parent or of children. They may not exist yet
 */
public record TableState(
        Table table, Bindings bindings, Set<OwnTable> ownTables, Set<String> linking, List<ChildTable> children) {
    /** The table may be absent. Its children are not looked for. */
    public static TableState read(Database database, TableName name) throws SQLException {
        return of(database, name, database.catalog().find(name.schema(), name.name()));
    }

    /** The second name is the one under which the table was found, or null. */
    static TableState of(Database database, TableName wanted, @Nullable TableName name) throws SQLException {
        TableCatalog catalog = database.catalog();
        Table table =
                name == null ? catalog.absent(catalog.newName(wanted.schema(), wanted.name())) : catalog.describe(name);
        return of(database, table, catalog.ownTables(table.name().schema()));
    }

    static TableState of(Database database, Table table, Set<OwnTable> own) throws SQLException {
        if (table.isAbsent() || !own.contains(OwnTable.COLUMNS)) {
            return new TableState(table, Bindings.NONE, own, Set.of(), List.of());
        }
        Dialect dialect = database.dialect();
        BindingTable stored = new BindingTable(database, table.name());
        Bindings bindings = stored.read(table.names());
        Table current = table;
        if (lacksWidening(table, bindings, dialect)) {
            // Another task may have widened a column between the two reads.
            current = database.catalog().describe(table.name());
            bindings = stored.read(current.names());
        }
        return new TableState(asWidened(current, bindings, dialect), bindings, own, Set.of(), List.of());
    }

    /** Whether a binding tells of a widening that the table should show, and does not. */
    private static boolean lacksWidening(Table table, Bindings bindings, Dialect dialect) {
        return table.columns().stream()
                .anyMatch(column ->
                        isBoundAsWider(column, bindings, dialect) && dialect.widen(table, List.of(column)) != null);
    }

    private static boolean isBoundAsWider(TableColumn column, Bindings bindings, Dialect dialect) {
        Binding binding = bindings.byColumn().get(column.name());
        StoredType wider = dialect.widerTypeOf(column);
        return binding != null && wider != null && Binding.nameOf(wider.type()).equals(binding.inferredType());
    }

    TableState withLinks(Set<String> columns, List<ChildTable> own) {
        return new TableState(table, bindings, ownTables, columns, own);
    }

    /** This and all the tables under it. */
    public Stream<TableState> withDescendants() {
        return Stream.concat(
                Stream.of(this),
                children.stream().flatMap(child -> child.state().withDescendants()));
    }

    public boolean isAbsent() {
        return table.isAbsent();
    }

    private static Table asWidened(Table table, Bindings bindings, Dialect dialect) {
        List<TableColumn> columns = table.columns().stream()
                .map(column -> isBoundAsWider(column, bindings, dialect)
                        ? dialect.asWidened(
                                column,
                                table.constraints().uniqueKeys().stream()
                                        .anyMatch(key -> key.columns().contains(column.name())))
                        : column)
                .toList();
        return new Table(table.name(), columns, table.computed(), table.constraints(), table.traits());
    }

    /** Whether the load itself fills a column, so that no key or position may feed it. */
    boolean isReserved(String column) {
        Binding binding = bindings.byColumn().get(column);
        return linking.contains(column) || (binding != null && !binding.holdsValues());
    }

    /** The index of the column for what the table has no room for, or -1. One that Unknown Fields asked for serves too. */
    public int rescuedColumn() {
        List<Binding> own = bindings.holding(Binding.Holds.RESCUED);
        int index = table.names()
                .indexOf(own.isEmpty() ? ColumnOptions.RESCUED : own.getFirst().column());
        return index >= 0
                        && bindings.of(table.names().get(index)) == null
                        && Projections.takesObjects(table.columns().get(index).type())
                ? index
                : -1;
    }

    public List<OwnTable> missing(List<OwnTable> wanted) {
        return wanted.stream().filter(own -> !ownTables.contains(own)).toList();
    }

    /** Whether a change that was worked out for the other state still suits this one. */
    public boolean hasColumnsOf(TableState other) {
        return table.name().equals(other.table.name())
                && table.isAbsent() == other.table.isAbsent()
                && table.names().equals(other.table.names())
                && hasTypesOf(other)
                && bindings.equals(other.bindings);
    }

    /** Whether two lists have the same tables, with the same columns and bindings. */
    public static boolean areAlike(List<TableState> some, List<TableState> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> some.get(i).hasColumnsOf(others.get(i)));
    }

    /** Whether each column that both states have is of one type in both. */
    boolean hasTypesOf(TableState other) {
        Map<String, String> types =
                other.table.columns().stream().collect(Collectors.toMap(TableColumn::name, TableColumn::sqlType));
        return table.columns().stream()
                .allMatch(column -> column.sqlType().equals(types.getOrDefault(column.name(), column.sqlType())));
    }
}
