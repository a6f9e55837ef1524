package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to apply rows in their order. After any error, the caller must undo all the rows of the part. */
interface RowWriter extends AutoCloseable {
    /** The index of the row that an error points to, and whether that row is certain to be the one at fault. */
    record Suspect(int index, boolean isCertain) {}

    /** Lets the database start on rows that are still growing. Each call has the same first rows, until those are written. */
    default void sendAhead(List<PendingRow> rows) throws SQLException {}

    /** Tells how many of the first of these rows go together, and may start on them. They must be written next. */
    int startPart(List<PendingRow> rows) throws SQLException;

    /** Returns how many of the rows a trigger dropped. */
    int write(List<PendingRow> part) throws SQLException;

    /** Writes rows in as many parts as they need, where the first error ends them all. */
    default void writeAll(List<PendingRow> rows) throws SQLException {
        for (int from = 0, count; from < rows.size(); from += count) {
            count = startPart(rows.subList(from, rows.size()));
            write(rows.subList(from, from + count));
        }
    }

    /** Ends what the error of the last part has left open. Gives the row that the error points to, if it does. */
    @Nullable
    Suspect recover(SQLException error) throws SQLException;

    @Override
    void close() throws SQLException;
}
