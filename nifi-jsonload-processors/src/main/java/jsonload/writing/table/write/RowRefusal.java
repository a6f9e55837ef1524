package jsonload.writing.table.write;

import java.io.Serial;
import java.sql.SQLException;

/** A row that the load itself refuses while writing it, because of what the database holds. It is undone like one that the database refuses. */
public final class RowRefusal extends SQLException {
    @Serial
    private static final long serialVersionUID = 1;

    /** Both say that a row breaks a constraint: the state to the servers' rules, and the code to SQLite's. */
    private static final String STATE = "23000";

    private static final int CODE = 19;

    RowRefusal(String reason) {
        super(reason, STATE, CODE);
    }
}
