package jsonload.writing.database.mysql;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.writing.database.SqlErrors;

final class MySqlErrors extends SqlErrors {
    static final int DUPLICATE_ENTRY = 1062;

    private static final int TABLE_DEFINITION_CHANGED = 1412;

    /** Errors of a row whose SQLSTATE does not say so: a value that would be cut, no default, a CHECK, no partition, a SIGNAL. */
    private static final Set<Integer> ROW_ERRORS =
            Set.of(1265, 1292, 1364, 1366, 1369, 1416, 1526, 1591, 1643, 1644, 3037, 3819);

    /** A counter at its end, a failing disk, a read-only table, and a trigger or view that cannot run. */
    private static final Set<Integer> TABLE_ERRORS = Set.of(167, 1467, 1030, 1036, 1194, 1195, 1356, 1442, 1449, 1471);

    private static final Set<Integer> MISSING_PARENT_ERRORS = Set.of(1216, 1452);

    /** A missing right, table, column or function. Other errors in the class of these come of values too, such as a bad regular expression. */
    private static final Set<Integer> ACCESS_ERRORS = Set.of(1044, 1045, 1054, 1142, 1143, 1146, 1227, 1305, 1370);

    /** A full disk or table, too many connections, a shutdown, locks, time-outs, a killed query, a read-only server, a changed table. */
    private static final Set<Integer> TRANSIENT_ERRORS =
            Set.of(1020, 1021, 1040, 1053, 1114, 1205, 1206, 1213, 1290, 1317, 1412, 1836, 1927, 1969, 3024, 3572);

    /** MariaDB's driver gives every error that it cannot place as a transient one, so only the server's own code counts. */
    @Override
    public Cause causeOf(SQLException error) {
        int code = ownError(error).getErrorCode();
        String state = stateOf(error);
        if (TRANSIENT_ERRORS.contains(code)
                || state.startsWith("08")
                || state.startsWith("40")
                || state.equals("70100")
                || error instanceof SQLTimeoutException) {
            return Cause.TRANSIENT;
        } else if (TABLE_ERRORS.contains(code) || ACCESS_ERRORS.contains(code)) {
            return Cause.TABLE;
        }
        return ROW_ERRORS.contains(code) || Stream.of("21", "22", "23", "45").anyMatch(state::startsWith)
                ? Cause.ROW
                : Cause.UNKNOWN;
    }

    @Override
    public boolean isMissingParent(SQLException error) {
        return MISSING_PARENT_ERRORS.contains(ownError(error).getErrorCode());
    }

    @Override
    public boolean isClash(SQLException error) {
        return ownError(error).getErrorCode() == DUPLICATE_ENTRY;
    }

    @Override
    public boolean isOutdated(SQLException error) {
        return ownError(error).getErrorCode() == TABLE_DEFINITION_CHANGED;
    }

    @Override
    protected String fullMessageOf(SQLException error) {
        return super.fullMessageOf(error).replaceFirst("^\\(conn=\\d+\\) ", "");
    }
}
