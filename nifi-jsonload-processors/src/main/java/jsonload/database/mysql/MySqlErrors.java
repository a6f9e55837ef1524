package jsonload.database.mysql;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import jsonload.database.SqlErrors;

final class MySqlErrors extends SqlErrors {
    /** Errors of a row whose SQLSTATE does not say so: a value that would be cut, no default, a CHECK, no partition, a SIGNAL. */
    private static final Set<Integer> ROW_ERRORS =
            Set.of(1265, 1292, 1364, 1366, 1369, 1416, 1526, 1591, 1643, 1644, 3037, 3819);

    /** A full disk or table, too many connections, a shutdown, locks, time-outs, a killed query, a read-only server, a changed table, a savepoint that a deadlock took. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(
            1020, 1021, 1040, 1053, 1114, 1205, 1206, 1213, 1290, 1305, 1317, 1412, 1836, 1927, 1969, 3024, 3572);

    @Override
    public Cause causeOf(SQLException error) {
        if (ROW_ERRORS.contains(error.getErrorCode())
                || Objects.toString(error.getSQLState(), "").startsWith("45")) {
            return Cause.ROW;
        } else if (PASSING_ERRORS.contains(error.getErrorCode())) {
            return Cause.PASSING;
        }
        // MariaDB's driver gives every error that it cannot place as a transient one.
        return super.causeOf(error) == Cause.PASSING && error.getErrorCode() > 0 && "HY000".equals(error.getSQLState())
                ? Cause.OTHER
                : super.causeOf(error);
    }

    @Override
    protected String fullMessageOf(SQLException error) {
        return super.fullMessageOf(error).replaceFirst("^\\(conn=\\d+\\) ", "");
    }
}
