package jsonload.writing.database;

import java.io.Serial;
import java.sql.SQLException;

/** Carries a database's error through code that knows no database. */
public final class UncheckedSqlException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final SQLException error;

    public UncheckedSqlException(SQLException error) {
        super(error);
        this.error = error;
    }

    public SQLException error() {
        return error;
    }
}
