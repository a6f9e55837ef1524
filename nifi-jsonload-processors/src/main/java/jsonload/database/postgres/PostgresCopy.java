package jsonload.database.postgres;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jsonload.database.BulkInsert;
import jsonload.database.DatabaseFailure;
import jsonload.database.Dialect;
import jsonload.database.Sql;
import jsonload.database.Table;
import org.jspecify.annotations.Nullable;

/** COPY FROM STDIN. It is called by reflection, because the driver belongs to the pool's class loader. */
final class PostgresCopy implements BulkInsert {
    /** Small enough that the server starts soon. */
    private static final int CHUNK = 32 * 1024;

    /** COPY cannot upsert, so such rows pass through this table. */
    private static final String STAGE = "pg_temp.jsonload_rows";

    private final Sql sql;
    private final Dialect dialect;
    private final Table table;
    private final Object manager;
    private final Method copyIn;
    private final Method writeToCopy;
    private final Method endCopy;
    private final Pattern line;
    private final ByteBuffer buffer = ByteBuffer.allocate(2 * CHUNK);
    private @Nullable Object copy;
    private @Nullable CopyData data;
    private boolean typesChecked;
    private @Nullable String afterCopy;

    private PostgresCopy(Sql sql, Dialect dialect, Table table, Class<?> driver)
            throws ReflectiveOperationException, SQLException {
        Method getCopyApi = driver.getMethod("getCopyAPI");
        this.sql = sql;
        this.dialect = dialect;
        this.table = table;
        this.manager = requireNonNull(getCopyApi.invoke(sql.connection().unwrap(driver)));
        this.copyIn = getCopyApi.getReturnType().getMethod("copyIn", String.class);
        this.writeToCopy = copyIn.getReturnType().getMethod("writeToCopy", byte[].class, int.class, int.class);
        this.endCopy = copyIn.getReturnType().getMethod("endCopy");
        // The word for "line" is in the server's language.
        this.line = Pattern.compile("(?m)^COPY " + Pattern.quote(table.name().name()) + ", \\D{1,12}(\\d{1,9})");
    }

    /** Null when the pool hides its driver, or the driver is not PostgreSQL's own. */
    static @Nullable PostgresCopy of(Sql sql, Dialect dialect, Table table) throws SQLException {
        try {
            Class<?> driver = Class.forName(
                    "org.postgresql.PGConnection",
                    false,
                    sql.connection().getClass().getClassLoader());
            return sql.connection().isWrapperFor(driver) ? new PostgresCopy(sql, dialect, table, driver) : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    @Override
    public void start(int[] columns, String onConflict) throws SQLException {
        data = new CopyData(table, columns, buffer);
        List<String> names = IntStream.of(columns)
                .mapToObj(column -> table.columns().get(column).name())
                .toList();
        String list = dialect.each(names, "%s", ", ");
        String target = dialect.quote(table.name());
        afterCopy = null;
        if (!onConflict.isEmpty()) {
            sql.execute("CREATE TABLE " + STAGE + " AS SELECT " + list + " FROM " + target + " WITH NO DATA");
            afterCopy = dialect.insert(table, names) + "SELECT * FROM " + STAGE + onConflict + "; DROP TABLE " + STAGE;
            target = STAGE;
        }
        copy = requireNonNull(call(
                copyIn,
                manager,
                "COPY " + target + " (" + list + ") FROM STDIN" + (data.isBinary() ? " (FORMAT binary)" : "")));
    }

    @Override
    public void add(@Nullable Object[] row) throws SQLException {
        CopyData rows = requireNonNull(data);
        rows.add(row);
        if (rows.buffer().position() >= CHUNK) {
            send(rows.buffer());
        }
    }

    private void send(ByteBuffer bytes) throws SQLException {
        call(writeToCopy, requireNonNull(copy), bytes.array(), 0, bytes.position());
        bytes.clear();
    }

    @Override
    public void finish() throws SQLException {
        requireNonNull(data).end();
        send(data.buffer());
        call(endCopy, requireNonNull(copy));
        copy = null;
        if (afterCopy != null) {
            sql.execute(afterCopy);
        }
        if (!typesChecked) {
            checkTypes();
            typesChecked = true;
        }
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
    public void cancel() throws SQLException {
        Object started = copy;
        copy = null;
        try {
            if (started != null
                    && Boolean.TRUE.equals(call(copyIn.getReturnType().getMethod("isActive"), started))) {
                call(copyIn.getReturnType().getMethod("cancelCopy"), started);
            }
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int refusedRow(SQLException error) {
        Matcher named = line.matcher(Objects.toString(PostgresErrors.serverField(error, "getWhere"), ""));
        return named.find() ? Integer.parseInt(named.group(1)) - 1 : -1;
    }

    private static @Nullable Object call(Method method, Object target, Object... arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException | IllegalAccessException e) {
            if (e.getCause() instanceof SQLException error) {
                throw error;
            }
            throw new IllegalStateException(e);
        }
    }
}
