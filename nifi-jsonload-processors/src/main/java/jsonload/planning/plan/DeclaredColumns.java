package jsonload.planning.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.name.NameMatcher;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.Expr;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;

/** Works out the columns and source fields that the options name when no schema is given. */
public final class DeclaredColumns {
    private DeclaredColumns() {}

    /** The columns for source fields that JSON Paths or Columns name. */
    static List<Column> ofSources(ColumnOptions options, List<String> fields) {
        List<Column> columns = columns(options, fields);
        if (options.rescues()) {
            if (columns.stream().anyMatch(column -> column.name().equals(ColumnOptions.RESCUED))) {
                throw new BadSetting(
                        Options.UNKNOWN_FIELDS.name(),
                        "rescue needs the name " + ColumnOptions.RESCUED + ", which another column has");
            }
            columns.add(new Column(ColumnOptions.RESCUED, ColumnType.JSON));
        }
        return columns;
    }

    /** The columns that are known before any row, when the rows' own keys name the others. */
    static List<Column> besideKeys(ColumnOptions options) {
        return columns(options, Projections.namesOf(options.declared()));
    }

    /** The keys that those columns and the expressions read. */
    static List<String> keysRead(ColumnOptions options) {
        Set<String> keys = new LinkedHashSet<>(Projections.namesOf(options.declared()));
        options.derived().forEach(column -> keys.remove(column.name()));
        operands(options).forEach(operand -> keys.add(operand.name().name()));
        return List.copyOf(keys);
    }

    private static List<Column> columns(ColumnOptions options, List<String> sources) {
        List<String> names = new ArrayList<>(sources);
        Map<String, ColumnType> casts = new HashMap<>();
        for (ColumnList.Item column : options.derived()) {
            int index = options.namesSources() ? Spelling.indexOf(column.name(), names) : names.indexOf(column.name());
            if (index < 0) {
                names.add(column.name());
            }
            if (column.expression() instanceof Expr.Cast cast) {
                casts.put(index < 0 ? column.name() : names.get(index), cast.type());
            }
        }
        List<String> declared = options.declared().stream().map(Column::name).toList();
        Map<String, Integer> pairs = new NameMatcher(declared, NameMatcher.Mode.ANY_CASE).pair(names);
        for (int i = 0; i < declared.size(); i++) {
            if (!pairs.containsValue(i)) {
                throw new BadSetting(
                        Options.COLUMN_TYPES.name(),
                        "there is no column " + Fault.quote(declared.get(i))
                                + Spelling.suggest(declared.get(i), names));
            }
        }
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            Column own = pairs.containsKey(name) ? options.declared().get(pairs.get(name)) : null;
            columns.add(
                    own == null
                            ? new Column(name, casts.getOrDefault(name, ColumnType.UNTYPED))
                            : new Column(name, own.type(), own.nullable()));
        }
        return columns;
    }

    /** A name that an expression reads and that no earlier expression gives, and the property in which it stands. */
    public record Operand(Expr.Name name, String property) {}

    public static List<Operand> operands(ColumnOptions options) {
        Set<String> derived = new HashSet<>();
        List<Operand> operands = new ArrayList<>();
        BiConsumer<Expr, Option<?>> collect = (expression, option) -> expression
                .names()
                .filter(name -> !derived.contains(name.name()))
                .forEach(name -> operands.add(new Operand(name, option.name())));
        for (ColumnList.Item column : options.derived()) {
            collect.accept(requireNonNull(column.expression()), Options.COLUMNS);
            derived.add(column.name());
        }
        if (options.where() != null) {
            collect.accept(options.where(), Options.WHERE);
        }
        return operands;
    }
}
