package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.name.SqlNames;
import jsonload.model.source.Change;
import jsonload.model.source.SourceRow;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.ColumnType;
import jsonload.planning.expression.Expr;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.Verdict;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
import org.jspecify.annotations.Nullable;

/** Finds the events that a mirror, or a table that is being replaced, cannot apply. Threads share it. */
final class MirrorJudge {
    private final boolean isAbsent;
    private final boolean hasVersions;
    private final boolean replaces;

    /** The SQL names of the keys at the top of a row that an expression reads. */
    private final Set<String> operands = new HashSet<>();

    private final boolean flattens;

    /** Whether an expression or a path takes the whole row. */
    private final boolean readsWholeRow;

    MirrorJudge(TablePlan plan) {
        ColumnOptions options = plan.projection.options;
        this.flattens = options.flattens();
        List<Expr> conditions = Stream.of(options.where(), plan.projection.tableOptions.deleteWhen())
                .filter(Objects::nonNull)
                .toList();
        this.readsWholeRow = Stream.concat(
                        options.paths().stream(),
                        Stream.concat(
                                        conditions.stream(),
                                        options.derived().stream().map(item -> requireNonNull(item.expression())))
                                .flatMap(Expr::paths))
                .map(MirrorJudge::stepsInRow)
                .anyMatch(steps -> steps != null && (steps.isEmpty() || !(steps.getFirst() instanceof Step.Key)));
        this.replaces = plan.replacesTable();
        this.isAbsent = plan.state.isAbsent();
        this.hasVersions = plan.versions != null;
        // A column that is just a path keeps its stored value, as the key's own column does.
        Stream<Expr> derived = options.derived().stream()
                .map(item -> requireNonNull(item.expression()))
                .filter(expression -> !(expression instanceof Expr.Path));
        Stream.concat(derived, conditions.stream()).forEach(expression -> addOperands(expression, options));
    }

    private void addOperands(Expr expression, ColumnOptions options) {
        expression.paths().forEach(this::addKeyOf);
        expression.names().map(Expr.Name::name).forEach(name -> {
            operands.add(SqlNames.of(name));
            options.derived().stream()
                    .filter(item -> item.name().equalsIgnoreCase(name) && item.expression() instanceof Expr.Path)
                    .flatMap(item -> requireNonNull(item.expression()).paths())
                    .forEach(this::addKeyOf);
            for (int i = 0; i < options.paths().size(); i++) {
                if (i >= options.names().size() || options.names().get(i).equalsIgnoreCase(name)) {
                    addKeyOf(options.paths().get(i));
                }
            }
        });
    }

    private void addKeyOf(JsonPath path) {
        List<Step> steps = stepsInRow(path);
        if (steps != null && !steps.isEmpty() && steps.getFirst() instanceof Step.Key(String name)) {
            operands.add(SqlNames.of(name));
        }
    }

    /** Null for a path that leads beside the row. */
    private static @Nullable List<Step> stepsInRow(JsonPath path) {
        List<Step> steps = path.steps();
        if (!path.fromDocument()) {
            return steps;
        }
        return !steps.isEmpty()
                        && steps.getFirst() instanceof Step.Key(String name)
                        && (name.equalsIgnoreCase("after") || name.equalsIgnoreCase("before"))
                ? steps.subList(1, steps.size())
                : null;
    }

    private boolean isRead(String key, SourceRow event) {
        String name = SqlNames.of(key);
        return readsWholeRow
                || operands.stream()
                        .anyMatch(operand -> operand.replace("_", "").equals(name.replace("_", ""))
                                || (flattens && mayHoldObject(key, event) && operand.startsWith(name + "_")));
    }

    /** Without a schema, an object comes as a string and has no leaves. */
    private static boolean mayHoldObject(String key, SourceRow event) {
        SourceTypes place =
                event.schema() == null ? null : event.schema().members().get(key);
        return place != null && place.type() instanceof ColumnType.Json;
    }

    /** Null for an event that is to be judged by its values. */
    @Nullable
    Verdict judge(SourceRow event) {
        if (replaces && (event.change() == Change.DELETE || event.change() == Change.STORED_ROW)) {
            return Verdict.bad(
                    new Fault(
                            Fault.Kind.SHAPE,
                            "replace needs whole rows, and this event is a delete or lacks a large value. Use Operation = upsert for change events"));
        } else if (event.change() == Change.TRUNCATE && isAbsent && !hasVersions) {
            return Verdict.FILTERED;
        } else if (event.change() == Change.TRUNCATE && isAbsent && event.schema() == null) {
            return Verdict.bad(
                    new Fault(
                            Fault.Kind.MISSING,
                            "a truncate cannot be remembered before its table is there, and has no schema to make the table of"));
        }
        for (String key : event.change() == Change.STORED_ROW ? event.unavailableKeys() : List.<String>of()) {
            if (isRead(key, event)) {
                return Verdict.bad(
                        new Fault(
                                Fault.Kind.MISSING,
                                key,
                                "an expression reads " + Fault.quote(key)
                                        + ", which the event lacks because it is large and has not changed. Set REPLICA IDENTITY FULL on the source table"));
            }
        }
        return null;
    }
}
