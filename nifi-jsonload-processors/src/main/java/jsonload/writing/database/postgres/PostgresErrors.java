package jsonload.writing.database.postgres;

import java.sql.SQLException;
import java.util.Set;
import jsonload.writing.database.SqlErrors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

final class PostgresErrors extends SqlErrors {
    /** A missing right, table, column, function or schema, a broken rule, a missing replica identity, and a counter at its end. */
    private static final Set<String> TABLE_STATES = Set.of(
            "42501",
            "42P01",
            "42703",
            "42883",
            "42704",
            "3F000",
            "42P17",
            "42804",
            "55000",
            "XX001",
            "XX002",
            SEQUENCE_EXHAUSTED);

    /** The server's routine that checks one row for a policy or a view, whatever state it gives. */
    private static final String ROW_ROUTINE = "ExecWithCheckOptions";

    /** RAISE and ASSERT give any state, and a trigger may run them for a row or for the statement. */
    private static final Set<String> RAISING_ROUTINES = Set.of("exec_stmt_raise", "exec_stmt_assert");

    private static final Set<String> ROW_CLASSES = Set.of("21", "22", "23", "27", "44");

    private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "53", "57", "58");

    /** A lock that is not available, an object in use, a server that is read-only, and binary data for a column that has just been retyped. */
    private static final Set<String> TRANSIENT_STATES = Set.of("22P03", "55P03", "55006", "25006", "25P03", "25P04");

    /** For these states the error's detail names only a key, so it is added to the message. For the others it would show the whole row. */
    private static final Set<String> KEY_STATES = Set.of("23503", "23505", "23P01");

    @Override
    public Cause causeOf(SQLException error) {
        String state = stateOf(error);
        String group = StringUtils.left(state, 2);
        String routine = serverField(error, "getRoutine");
        if (TRANSIENT_CLASSES.contains(group) || TRANSIENT_STATES.contains(state)) {
            return Cause.TRANSIENT;
        } else if (ROW_ROUTINE.equals(routine)) {
            return Cause.ROW;
        } else if (routine != null && RAISING_ROUTINES.contains(routine)) {
            return Cause.UNKNOWN;
        }
        return TABLE_STATES.contains(state) ? Cause.TABLE : ROW_CLASSES.contains(group) ? Cause.ROW : Cause.UNKNOWN;
    }

    @Override
    protected String fullMessageOf(SQLException error) {
        String message = serverField(error, "getMessage");
        String detail = KEY_STATES.contains(stateOf(error)) ? serverField(error, "getDetail") : null;
        return message == null ? super.fullMessageOf(error) : detail == null ? message : message + ": " + detail;
    }

    /** A part of the server's own report, through the driver's getter of that name. */
    static @Nullable String serverField(SQLException error, String getter) {
        SQLException own = ownError(error);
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
