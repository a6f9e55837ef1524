package jsonload.writing.database.sqlite;

import java.sql.SQLException;
import java.util.Set;
import jsonload.writing.database.SqlErrors;

final class SqliteErrors extends SqlErrors {
    /** SQLITE_TOOBIG, SQLITE_CONSTRAINT and SQLITE_MISMATCH. */
    private static final Set<Integer> ROW_ERRORS = Set.of(18, 19, 20);

    /** SQLITE_ERROR, which a function gives for a bad value, and a statement for a missing table. */
    private static final int GENERAL_ERROR = 1;

    /** SQLITE_BUSY, SQLITE_LOCKED, SQLITE_NOMEM, SQLITE_INTERRUPT, SQLITE_IOERR and SQLITE_FULL. */
    private static final Set<Integer> TRANSIENT_ERRORS = Set.of(5, 6, 7, 9, 10, 13);

    @Override
    public Cause causeOf(SQLException error) {
        int code = error.getErrorCode() & 0xFF;
        return ROW_ERRORS.contains(code)
                ? Cause.ROW
                : TRANSIENT_ERRORS.contains(code)
                        ? Cause.TRANSIENT
                        : code == GENERAL_ERROR ? Cause.UNKNOWN : Cause.TABLE;
    }

    @Override
    public boolean isMissingParent(SQLException error) {
        return fullMessageOf(error).startsWith("FOREIGN KEY");
    }

    @Override
    public boolean isClash(SQLException error) {
        return fullMessageOf(error).startsWith("UNIQUE");
    }

    /** The driver puts SQLite's own message in brackets after its own. */
    @Override
    protected String fullMessageOf(SQLException error) {
        return super.fullMessageOf(error).replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
    }
}
