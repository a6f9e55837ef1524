package jsonload.database;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells what an error means. A subclass knows the codes of its database. */
public class SqlErrors {
    /** Whose fault an error is. */
    public enum Cause {
        ROW,
        PASSING,
        OTHER
    }

    private static final int MAX_MESSAGE_LENGTH = 500;

    /** By the class of its SQLSTATE. */
    public Cause causeOf(SQLException error) {
        String state = Objects.toString(error.getSQLState(), "");
        if (Stream.of("22", "23", "27", "44").anyMatch(state::startsWith)) {
            return Cause.ROW;
        }
        boolean passing = error instanceof SQLTransientException
                || error instanceof SQLRecoverableException
                || state.startsWith("08")
                || state.startsWith("40");
        return passing ? Cause.PASSING : Cause.OTHER;
    }

    /** Whether an error says that a table does not exist. */
    public boolean isMissingTable(SQLException error) {
        return "42P01".equals(error.getSQLState()) || "42S02".equals(error.getSQLState());
    }

    /** The database's own message, on one line. */
    public final String messageOf(SQLException error) {
        SQLException own = error instanceof BatchUpdateException && error.getNextException() != null
                ? error.getNextException()
                : error;
        return StringUtils.abbreviate(
                        fullMessageOf(own).replaceAll("[\\s\\p{Cntrl}]+", " ").strip(), MAX_MESSAGE_LENGTH)
                .replaceAll("\\p{Cs}", "");
    }

    protected String fullMessageOf(SQLException error) {
        return String.valueOf(error.getMessage());
    }

    public final DatabaseFailure failure(SQLException error) {
        return new DatabaseFailure("The database says: " + messageOf(error), causeOf(error) == Cause.PASSING);
    }
}
