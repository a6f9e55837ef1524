package jsonload.writing.database;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells what an error means. A subclass knows the codes of its database. */
public class SqlErrors {
    /** Whose fault an error is, as far as its code tells. */
    public enum Cause {
        ROW,
        /** The same load may succeed later. */
        TRANSIENT,
        /** The table, the rights or the server are at fault, whatever the row. */
        TABLE,
        /** Only trying the statement without the row can tell. */
        UNKNOWN
    }

    protected static final String SEQUENCE_EXHAUSTED = "2200H";

    private static final int MAX_MESSAGE_LENGTH = 500;

    /** By the class of its SQLSTATE. */
    public Cause causeOf(SQLException error) {
        String state = stateOf(error);
        if (state.equals(SEQUENCE_EXHAUSTED) || Stream.of("25", "28", "42").anyMatch(state::startsWith)) {
            return Cause.TABLE;
        } else if (Stream.of("21", "22", "23", "27", "44").anyMatch(state::startsWith)) {
            return Cause.ROW;
        }
        boolean isTransient = error instanceof SQLTransientException
                || error instanceof SQLRecoverableException
                || state.startsWith("08")
                || state.startsWith("40");
        return isTransient ? Cause.TRANSIENT : Cause.UNKNOWN;
    }

    protected static String stateOf(SQLException error) {
        return Objects.toString(ownError(error).getSQLState(), "");
    }

    /** The error of a batch wraps that of its statement. */
    protected static SQLException ownError(SQLException error) {
        if (error instanceof BatchUpdateException && error.getNextException() != null) {
            return error.getNextException();
        }
        return error instanceof BatchUpdateException && error.getCause() instanceof SQLException cause ? cause : error;
    }

    /** Whether a foreign key has found no parent for a row. H2 has a state of its own for that. */
    public boolean isMissingParent(SQLException error) {
        return stateOf(error).equals("23503") || stateOf(error).equals("23506");
    }

    /** Whether a unique index or an exclusion constraint has refused a row because of another. */
    public boolean isClash(SQLException error) {
        return stateOf(error).equals("23505") || stateOf(error).equals("23P01");
    }

    /** Whether the database has given up one of two transactions that were in each other's way, as after a deadlock. */
    public boolean isConflict(SQLException error) {
        return stateOf(error).startsWith("40");
    }

    /** Whether another session has changed a table since this transaction began, so that a new one would succeed. */
    public boolean isOutdated(SQLException error) {
        return false;
    }

    /** The database's own message, on one line. */
    public final String messageOf(SQLException error) {
        return StringUtils.abbreviate(
                        fullMessageOf(ownError(error))
                                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                                .strip(),
                        MAX_MESSAGE_LENGTH)
                .replaceAll("\\p{Cs}", "");
    }

    protected String fullMessageOf(SQLException error) {
        return String.valueOf(error.getMessage());
    }
}
