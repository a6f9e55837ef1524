package jsonload.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.database.Table;
import jsonload.expression.Expr;
import jsonload.fault.BadSetting;
import jsonload.fault.Fault;
import jsonload.fault.Spelling;
import jsonload.name.KeyPath;
import jsonload.name.NameMatcher;
import jsonload.name.SqlNames;
import jsonload.option.ColumnOptions;
import jsonload.option.Options;
import jsonload.plan.DeclaredColumns;
import jsonload.type.Column;
import jsonload.type.ColumnType;

/** The columns that the options name and a table lacks. Under Table Changes they are made, once they have a value. */
final class CandidateColumns {
    private final ColumnOptions options;
    private final Table table;
    private final Set<String> taken = new HashSet<>();
    private final List<Column> columns = new ArrayList<>();
    private final Set<String> madeAnyway = new HashSet<>();

    /** The source fields are those that the options name, if any. */
    CandidateColumns(
            ColumnOptions options, TableOptions tableOptions, Table table, List<String> sources, Set<String> reserved) {
        this.options = options;
        this.table = table;
        if (!tableOptions.mayChange(table)) {
            return;
        }
        Stream.of(table.names(), table.computed(), reserved).forEach(taken::addAll);
        List<String> operands = DeclaredColumns.operands(options).stream()
                .map(operand -> operand.name().name())
                .toList();
        List<String> key = table.has(Table.Trait.ABSENT) ? tableOptions.keyColumns() : List.of();
        if (options.namesSources()) {
            // A field that only tells which rows to delete is not stored.
            List<String> markers = tableOptions.deleteWhen() == null
                    ? List.of()
                    : tableOptions.deleteWhen().names().map(Expr.Name::name).toList();
            Set<String> paired = new NameMatcher(table.names(), NameMatcher.Mode.TABLE)
                    .pair(sources)
                    .keySet();
            List<String> missing = sources.stream()
                    .filter(name -> !paired.contains(name) && (!markers.contains(name) || key.contains(name)))
                    .toList();
            SqlNames.assign(KeyPath.allOf(missing), taken).forEach(name -> add(name, ColumnType.UNTYPED));
            // Paths go by position, so a column that was left out would shift those after it.
            columns.stream()
                    .filter(column -> options.names().isEmpty())
                    .forEach(column -> madeAnyway.add(column.name()));
        } else {
            Stream.of(options.declared().stream().map(Column::name).toList(), key, operands)
                    .flatMap(List::stream)
                    .forEach(name -> require(name, ColumnType.UNTYPED));
        }
        options.derived()
                .forEach(item -> require(
                        item.name(), item.expression() instanceof Expr.Cast cast ? cast.type() : ColumnType.UNTYPED));
        if (options.rescues()) {
            require(ColumnOptions.RESCUED, ColumnType.JSON);
        }
        options.declared().forEach(this::declare);
    }

    private NameMatcher matcher() {
        return new NameMatcher(
                Stream.concat(table.names().stream(), columns.stream().map(Column::name))
                        .toList(),
                NameMatcher.Mode.TABLE);
    }

    private void require(String name, ColumnType type) {
        int index = matcher().indexOf(name);
        int own = index - table.columns().size();
        if (index < 0) {
            add(SqlNames.assign(List.of(KeyPath.of(name)), taken).getFirst(), type);
        } else if (own >= 0 && columns.get(own).isUntyped()) {
            columns.set(own, new Column(columns.get(own).name(), type));
        }
    }

    private void add(String name, ColumnType type) {
        taken.add(name);
        columns.add(new Column(name, type));
    }

    private void declare(Column declared) {
        int index = matcher().indexOf(declared.name());
        if (index < 0) {
            throw new BadSetting(
                    Options.COLUMN_TYPES.name(),
                    "there is no column " + Fault.quote(declared.name())
                            + Spelling.suggest(declared.name(), options.names()));
        }
        int own = index - table.columns().size();
        if (own >= 0) {
            // A database's JSON column keeps a string as it is.
            columns.set(
                    own,
                    new Column(
                            columns.get(own).name(),
                            declared.type() instanceof ColumnType.Json ? ColumnType.JSON : declared.type(),
                            declared.nullable()));
        }
    }

    List<Column> columns() {
        return columns;
    }

    /** Whether a candidate is made even if no row has a value for it. */
    boolean isMadeAnyway(Column column) {
        return !column.isUntyped() || madeAnyway.contains(column.name());
    }
}
