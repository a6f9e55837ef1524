package jsonload.writing.database.postgres;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jsonload.writing.database.BulkInsert;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Inserts rows by COPY, into their table or into another that has its columns. */
class PostgresCopy implements BulkInsert {
    /** Small enough that the server starts soon. */
    private static final int CHUNK = 32 * 1024;

    final Sql sql;
    final Dialect dialect;
    final Table table;
    private final CopyApi api;
    private final TableName target;
    private final List<String> numberColumn;
    private final Pattern line;
    private final ByteBuffer buffer = ByteBuffer.allocate(CHUNK);
    private @Nullable CopyData data;
    private boolean typesChecked;

    /** The target may have one more column, which then gets each row's index. */
    PostgresCopy(Sql sql, Dialect dialect, CopyApi api, Table table, TableName target, List<String> numberColumn) {
        this.sql = sql;
        this.dialect = dialect;
        this.api = api;
        this.table = table;
        this.target = target;
        this.numberColumn = numberColumn;
        // The word for "line" is in the server's language.
        this.line = Pattern.compile("(?m)^COPY " + Pattern.quote(target.name()) + ", \\D{1,12}(\\d{1,9})");
    }

    @Override
    public void start(int[] columns) throws SQLException {
        data = new CopyData(table, columns, !numberColumn.isEmpty(), buffer, api::send);
        List<String> names = Stream.concat(table.namesOf(columns).stream(), numberColumn.stream())
                .toList();
        api.start("COPY " + dialect.quote(target) + " (" + dialect.each(names, "%s", ", ") + ") FROM STDIN"
                + (data.isBinary() ? " (FORMAT binary)" : ""));
    }

    @Override
    public final void add(@Nullable Object[] row) throws SQLException {
        requireNonNull(data).add(row);
    }

    @Override
    public final long finish() throws SQLException {
        requireNonNull(data).end();
        long count = api.finish();
        if (!typesChecked && !table.has(Table.Trait.OWN) && target.equals(table.name())) {
            checkTypes();
            typesChecked = true;
        }
        return count;
    }

    /** Binary data would be misread by a column that was retyped before COPY locked the table. */
    private void checkTypes() throws SQLException {
        Map<String, List<String>> types = sql.groups(
                "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0",
                dialect.quote(table.name()));
        if (!table.columns().stream()
                .allMatch(column -> List.of(column.sqlType()).equals(types.get(column.name())))) {
            throw new DatabaseFailure("The table " + table.name() + " was altered during the load", true);
        }
    }

    @Override
    public final void cancel() throws SQLException {
        api.cancel();
    }

    @Override
    public final int refusedRow(SQLException error) {
        Matcher named = line.matcher(Objects.toString(PostgresErrors.serverField(error, "getWhere"), ""));
        return named.find() ? Integer.parseInt(named.group(1)) - 1 : -1;
    }
}
