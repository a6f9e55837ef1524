package jsonload.writing.database;

import java.io.Serial;
import jsonload.model.fault.LoadFailure;

/** The database stopped a load as a whole. */
public final class DatabaseFailure extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    private final boolean isTransient;

    public DatabaseFailure(String message, boolean isTransient) {
        super(message);
        this.isTransient = isTransient;
    }

    /** Whether the same load may succeed later: after a lost connection, a deadlock, a time-out or a full disk. */
    public boolean isTransient() {
        return isTransient;
    }
}
