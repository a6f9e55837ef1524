package jsonload.writing.database;

import java.sql.SQLException;
import java.util.List;

/**
 * A temporary table with the columns of a real one, through which many rows are upserted or deleted in one statement. Starting an
 * insert empties it. The methods that apply its rows return how many rows of the real table they changed.
 */
public interface Stage extends BulkInsert {
    /** The index of the first row that fails one of the checks, or -1. */
    int firstFailing(List<Constraints.Check> checks) throws SQLException;

    /** The clause is from {@link Dialect#onConflict}, or empty. */
    long insertAll(int[] columns, String onConflict, boolean inOrder) throws SQLException;

    long updateAll(int[] columns, int[] key) throws SQLException;

    long deleteAll(int[] key) throws SQLException;
}
