package jsonload.database.postgres;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import jsonload.database.SqlErrors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

final class PostgresErrors extends SqlErrors {
    /** The classes of SQLSTATE that are the fault of neither a row nor the moment. A trigger may raise any other. */
    private static final Set<String> OTHER_CLASSES = Set.of(
            "0A", "0B", "0L", "24", "25", "26", "28", "2B", "2D", "34", "3B", "3D", "3F", "42", "55", "F0", "HV", "XX");

    private static final Set<String> PASSING_CLASSES = Set.of("08", "40", "53", "57", "58");

    /** A lock that is not available, an object in use, a server that is read-only, and binary data for a column that has just been retyped. */
    private static final Set<String> PASSING_STATES = Set.of("22P03", "55P03", "55006", "25006", "25P03", "25P04");

    /** Their detail names a key. That of the other states would show the whole row. */
    private static final Set<String> KEY_STATES = Set.of("23503", "23505", "23P01");

    @Override
    public Cause causeOf(SQLException error) {
        String state = Objects.toString(error.getSQLState(), "");
        String group = StringUtils.left(state, 2);
        if (PASSING_CLASSES.contains(group) || PASSING_STATES.contains(state)) {
            return Cause.PASSING;
        }
        return OTHER_CLASSES.contains(group) || serverField(error, "getMessage") == null ? Cause.OTHER : Cause.ROW;
    }

    @Override
    protected String fullMessageOf(SQLException error) {
        String message = serverField(error, "getMessage");
        String detail =
                KEY_STATES.contains(Objects.toString(error.getSQLState(), "")) ? serverField(error, "getDetail") : null;
        return message == null ? super.fullMessageOf(error) : detail == null ? message : message + ": " + detail;
    }

    /** A part of the server's own report, through the driver's getter of that name. */
    static @Nullable String serverField(SQLException error, String getter) {
        SQLException own = error instanceof BatchUpdateException && error.getNextException() != null
                ? error.getNextException()
                : error;
        try {
            Object report = own.getClass().getMethod("getServerErrorMessage").invoke(own);
            return report == null
                    ? null
                    : (String) report.getClass().getMethod(getter).invoke(report);
        } catch (ReflectiveOperationException otherDriver) {
            return null;
        }
    }
}
