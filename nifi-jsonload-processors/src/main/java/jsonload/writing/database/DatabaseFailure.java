package jsonload.writing.database;

import java.io.Serial;
import jsonload.model.fault.LoadFailure;

/** The database stopped a load as a whole. */
public final class DatabaseFailure extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    private final boolean passing;

    public DatabaseFailure(String message, boolean passing) {
        super(message);
        this.passing = passing;
    }

    /** Whether the same load may succeed later: after a lost connection, a deadlock, a time-out or a full disk. */
    public boolean isPassing() {
        return passing;
    }
}
