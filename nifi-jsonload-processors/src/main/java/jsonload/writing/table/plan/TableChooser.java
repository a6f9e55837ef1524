package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.name.SqlNames;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.Condition;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.expression.Expr;
import jsonload.planning.expression.Node;
import jsonload.planning.expression.Uncomputable;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.OtherKeys;
import jsonload.planning.plan.Projection;
import jsonload.planning.plan.Projections;
import jsonload.planning.plan.RowJudge;
import jsonload.planning.plan.RowPlan;
import jsonload.planning.plan.Verdict;
import jsonload.reading.extract.NameBindings;
import jsonload.reading.layout.Positions;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.EnvelopePath;
import jsonload.writing.database.OwnTable;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/** Table From Row, compiled. It reads a row for the name of its table alone. Threads share it. */
public final class TableChooser {
    public final RowPlan plan;

    /** The ^ paths of all the settings, since a pass must know them before it knows any table. */
    public final List<EnvelopePath> envelopePaths;

    private final List<String> allowed;
    private final Judge judge;

    /** The slots of the fields that Where reads. */
    private final int[] whereSlots;

    TableChooser(ColumnOptions columns, TableOptions options, TableOptions.FromRow fromRow) {
        Expr where = whereOnKeys(columns);
        List<String> whereNames =
                where == null ? List.of() : where.names().map(Expr.Name::name).toList();
        List<Projection.Source> sources = Stream.concat(
                        fromRow.name().names().map(Expr.Name::name), whereNames.stream())
                .distinct()
                .map(name -> new Projection.Source(
                        name, new Projection.From.Key("the key " + name), Projection.NO_COLUMN, false))
                .toList();
        Set<Projection.Rule> rules = EnumSet.of(Projection.Rule.PATHS_APART, Projection.Rule.MAY_MATCH_NOTHING);
        if (options.mirrors(columns.source())) {
            rules.add(Projection.Rule.MIRRORS);
        }
        this.plan = RowPlan.of(
                columns.withoutColumns(),
                new Projection(
                        List.of(),
                        sources,
                        List.of(),
                        NameMatcher.Mode.TABLE,
                        NameBindings.ofKeys(NameMatcher.Mode.TABLE),
                        OtherKeys.IGNORED,
                        columns.namesSources() ? Projections.positions(columns, columns.names()) : Positions.NUMBERED,
                        rules,
                        compiler -> new Judge(compiler, fromRow.name(), where)));
        this.judge = (Judge) plan.judge();
        this.whereSlots = whereNames.stream().mapToInt(plan::slotOf).toArray();
        this.allowed = fromRow.allowed();
        this.envelopePaths = envelopePathsOf(columns, options, plan);
    }

    /** Where, if it can be asked without a table: when its names are the row's own keys. */
    private static @Nullable Expr whereOnKeys(ColumnOptions columns) {
        Expr where = columns.where();
        List<String> derived =
                columns.derived().stream().map(ColumnList.Item::name).toList();
        return where == null
                        || where.names()
                                .anyMatch(name ->
                                        !columns.paths().isEmpty() || Spelling.indexOf(name.name(), derived) >= 0)
                ? null
                : where;
    }

    private static List<EnvelopePath> envelopePathsOf(ColumnOptions columns, TableOptions options, RowPlan own) {
        Map<Option<?>, Stream<JsonPath>> paths = new LinkedHashMap<>();
        paths.put(Options.JSON_PATHS, columns.paths().stream());
        paths.put(
                Options.COLUMNS,
                columns.derived().stream()
                        .flatMap(item -> requireNonNull(item.expression()).paths()));
        paths.put(Options.WHERE, Stream.ofNullable(columns.where()).flatMap(Expr::paths));
        paths.put(Options.DELETE_WHEN, Stream.ofNullable(options.deleteWhen()).flatMap(Expr::paths));
        Set<EnvelopePath> all = new LinkedHashSet<>(own.envelopePaths());
        paths.forEach((property, each) -> each.filter(JsonPath::fromDocument)
                .map(path -> BadSetting.blaming(property.name(), () -> EnvelopePath.of(path, columns.root())))
                .filter(path -> !path.readsRow(columns.root()))
                .forEach(all::add));
        return List.copyOf(all);
    }

    /** What the expression has given for a row that the plan has read. */
    public @Nullable String resultOf(AcceptedRow row) {
        return (String) row.slots()[judge.resultSlot];
    }

    /** Whether Where is certain to drop that row, whatever its table. A key that is missing might be found there under another spelling. */
    public boolean isDropped(AcceptedRow row) {
        return row.slots()[judge.droppedSlot] != null
                && IntStream.of(whereSlots).allMatch(slot -> row.slots()[slot] != null);
    }

    public static String tableFor(String result) {
        return SqlNames.assign(List.of(KeyPath.of(result)), List.of()).getFirst();
    }

    /** Null for a table that rows may name. */
    public @Nullable String whyNotAllowed(String table) {
        if (OwnTable.isNamed(table)) {
            return "the table " + Fault.quote(table) + " is one of the loader's own";
        }
        return allowed.stream().anyMatch(pattern -> FilenameUtils.wildcardMatch(table, pattern, IOCase.INSENSITIVE))
                ? null
                : "the table " + Fault.quote(table) + " is not among the Allowed Tables";
    }

    /** Leaves its results in two slots. */
    private static final class Judge implements RowJudge {
        private final Node name;
        private final @Nullable Condition where;
        private final int resultSlot;
        private final int droppedSlot;

        Judge(Compiler compiler, Expr name, @Nullable Expr where) {
            this.name = compiler.value(Options.TABLE_FROM_ROW, new Expr.Call("concat", List.of(name), name.position()));
            this.where = where == null ? null : compiler.condition(Options.WHERE, where);
            this.resultSlot = compiler.newSlot();
            this.droppedSlot = compiler.newSlot();
        }

        @Override
        public Verdict judge(Evaluation row) {
            try {
                row.slots()[resultSlot] = name.compute(row);
            } catch (Uncomputable e) {
                return Verdict.uncomputable(Options.TABLE_FROM_ROW, e);
            }
            try {
                row.slots()[droppedSlot] = where != null && where.isFalse(row) ? Boolean.TRUE : null;
            } catch (Uncomputable e) {
                // The table's own plan asks again, with the types of its columns.
                row.slots()[droppedSlot] = null;
            }
            return Verdict.GOOD;
        }
    }
}
