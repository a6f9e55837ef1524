package jsonload.writing.database;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Inserts rows faster than statements do. The database works on them while more are read. */
public interface BulkInsert {
    /** Starts an insert into these columns. Nothing else may use the connection until it is finished or cancelled. */
    void start(int[] columns) throws SQLException;

    /** A missing value is null. */
    void add(@Nullable Object[] row) throws SQLException;

    /** Returns how many rows were inserted. */
    long finish() throws SQLException;

    /** Ends an insert that was started and will not be finished. */
    void cancel() throws SQLException;

    /** The index of the row that an error of this insert names, or -1. */
    int refusedRow(SQLException error);
}
