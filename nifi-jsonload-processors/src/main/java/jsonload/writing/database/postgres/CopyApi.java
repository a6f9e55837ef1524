package jsonload.writing.database.postgres;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Objects;
import jsonload.writing.database.Sql;
import org.jspecify.annotations.Nullable;

/** The driver's own interface for COPY FROM STDIN. It is called by reflection, because the driver belongs to the pool's class loader. */
final class CopyApi {
    private final Sql sql;
    private final Object manager;
    private final Sql.Canceller canceller;
    private final Method copyIn;
    private final Method writeToCopy;
    private final Method endCopy;
    private final Method isActive;
    private final Method cancelCopy;
    private @Nullable Object copy;

    private CopyApi(Sql sql, Class<?> driver) throws ReflectiveOperationException, SQLException {
        Object connection = sql.connection().unwrap(driver);
        Method getCopyApi = driver.getMethod("getCopyAPI");
        Method cancelQuery = driver.getMethod("cancelQuery");
        this.sql = sql;
        this.manager = requireNonNull(getCopyApi.invoke(connection));
        this.canceller = () -> call(cancelQuery, connection);
        this.copyIn = getCopyApi.getReturnType().getMethod("copyIn", String.class);
        this.writeToCopy = copyIn.getReturnType().getMethod("writeToCopy", byte[].class, int.class, int.class);
        this.endCopy = copyIn.getReturnType().getMethod("endCopy");
        this.isActive = copyIn.getReturnType().getMethod("isActive");
        this.cancelCopy = copyIn.getReturnType().getMethod("cancelCopy");
    }

    /** Null when the pool hides its driver, or the driver is not PostgreSQL's own. */
    static @Nullable CopyApi of(Sql sql) throws SQLException {
        try {
            Class<?> driver = Class.forName(
                    "org.postgresql.PGConnection",
                    false,
                    sql.connection().getClass().getClassLoader());
            return sql.connection().isWrapperFor(driver) ? new CopyApi(sql, driver) : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    void start(String statement) throws SQLException {
        copy = sql.run(canceller, () -> call(copyIn, manager, statement));
    }

    void send(byte[] bytes, int from, int length) throws SQLException {
        sql.run(canceller, () -> call(writeToCopy, requireNonNull(copy), bytes, from, length));
    }

    /** Returns how many rows were stored. */
    long finish() throws SQLException {
        long count = (Long) sql.run(canceller, () -> call(endCopy, requireNonNull(copy)));
        copy = null;
        return count;
    }

    void cancel() throws SQLException {
        Object started = copy;
        copy = null;
        if (started != null && (Boolean) call(isActive, started)) {
            call(cancelCopy, started);
        }
    }

    /** For a void method this returns the target, so that the result is never null. */
    private static Object call(Method method, Object target, Object... arguments) throws SQLException {
        try {
            return Objects.requireNonNullElse(method.invoke(target, arguments), target);
        } catch (InvocationTargetException | IllegalAccessException e) {
            if (e.getCause() instanceof SQLException error) {
                throw error;
            }
            throw new IllegalStateException(e);
        }
    }
}
