package jsonload.writing.table;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.Projection;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.Numbers;
import jsonload.writing.database.ConstantDefaults;
import jsonload.writing.database.Database;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import jsonload.writing.table.plan.NoSuchTable;
import jsonload.writing.table.plan.OperationJudge;
import jsonload.writing.table.plan.TableCache;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TableProjection;
import org.jspecify.annotations.Nullable;

/** Gives records the names and types of a table's columns, for PutDatabaseRecord. Threads share it. */
public final class TableRecords<T> {
    private final TableName name;
    private final TableCache<T> loaders;

    /** The function makes a loader of a plan and of the records' type, whose columns are the plan's first. */
    public TableRecords(
            ColumnOptions columns, Map<String, String> texts, BiFunction<RowPlan, ColumnType.Struct, T> maker) {
        TableOptions options = TableOptions.of(texts, TableOptions.Write.INSERT);
        name = TableOptions.tableOf(texts);
        loaders = new TableCache<>((state, database) -> {
            if (state.table().isAbsent()) {
                throw new NoSuchTable(state.table().name(), "");
            }
            return compile(new TableProjection(columns, options, state, null, false), maker);
        });
    }

    /** For the table as it is now. */
    public T loader(Supplier<Connection> pool) {
        try (Database database = Connections.open(pool)) {
            try {
                return loaders.current(database, name);
            } catch (SQLException e) {
                throw database.failure(e);
            }
        }
    }

    /** PutDatabaseRecord sends null for what a record lacks, so a column whose default is no constant is left out. */
    private static <T> T compile(TableProjection table, BiFunction<RowPlan, ColumnType.Struct, T> maker) {
        ColumnOptions options = table.options;
        Set<Integer> named = new HashSet<>();
        table.sources.derived.forEach(each -> named.add(each.column()));
        table.sources.sources.stream()
                .filter(source -> !options.names().isEmpty())
                .forEach(source -> named.add(source.column()));
        List<Column> all = new ArrayList<>();
        List<Column> kept = new ArrayList<>();
        for (TableColumn column : table.columns.table.columns()) {
            String constant = ConstantDefaults.jsonOf(column);
            if (column.hasDefault() && constant == null && !named.contains(all.size())) {
                all.add(leftOut(column));
            } else {
                all.add(new Column(
                        column.name(),
                        typeOf(column),
                        column.nullable(),
                        Set.of(),
                        constant,
                        new Storage(column.sqlType(), false, checkOf(column))));
                kept.add(all.getLast());
            }
        }
        Projection projection = table.projection(
                all,
                table.keys(all, table.columns.bindings),
                List.of(),
                compiler -> new OperationJudge(compiler, null, List.of(), null, null));
        return maker.apply(RowPlan.of(options, projection.startingWith(kept)), new ColumnType.Struct(kept));
    }

    private static Column leftOut(TableColumn column) {
        Misfit misfit = new Misfit(
                Fault.Kind.UNKNOWN,
                "records leave this column to its default in the database, so they cannot hold the row's value; name it in Columns, or use PutDatabaseJson");
        return new Column(
                column.name(),
                ColumnType.UNTYPED,
                true,
                Set.of(),
                null,
                new Storage(column.sqlType(), true, slot -> misfit));
    }

    /** PutDatabaseRecord takes no CHOICE. */
    private static ColumnType typeOf(TableColumn column) {
        return column.type() instanceof ColumnType.Union ? ColumnType.TEXT : column.type();
    }

    /** A record's time of day ends at the millisecond, and its decimals have a fixed scale. */
    private static Storage.@Nullable Check checkOf(TableColumn column) {
        int digits = ColumnType.AnyDecimal.RECORD_DIGITS;
        Storage.Check own = switch (column.type()) {
            case ColumnType.Time time ->
                StoredType.requiring(
                        LocalTime.class,
                        value -> value.getNano() % 1_000_000 == 0,
                        "whole milliseconds, which is what a record holds");
            case ColumnType.AnyDecimal decimal ->
                StoredType.requiring(
                        BigDecimal.class,
                        number -> number.scale() <= digits && Numbers.wholeDigits(number) <= digits,
                        "at most " + digits + " digits on each side of the point, which is what a record holds");
            default -> null;
        };
        Storage.Check stored = column.stored().check();
        return own == null || stored == null ? own == null ? stored : own : StoredType.both(stored, own);
    }
}
