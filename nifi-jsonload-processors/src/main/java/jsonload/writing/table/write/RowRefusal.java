package jsonload.writing.table.write;

import java.io.Serial;
import java.sql.SQLException;

/** A row that the load itself refuses while writing it, because of what the database holds. It is undone like one that the database refuses. */
public final class RowRefusal extends SQLException {
    @Serial
    private static final long serialVersionUID = 1;

    /** The SQLSTATE and SQLite's error code for a violated constraint, so that every database's SqlErrors blames the row. */
    private static final String STATE = "23000";

    private static final int CODE = 19;

    RowRefusal(String reason) {
        super(reason, STATE, CODE);
    }
}
