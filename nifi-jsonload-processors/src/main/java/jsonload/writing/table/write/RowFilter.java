package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the rows of each part before they are written. What it writes itself is undone with the part. */
public interface RowFilter extends AutoCloseable {
    /** Takes the locks that it needs, before any part. Rolling back a part does not release them. */
    default void prepare() throws SQLException {}

    /** Null unless it judges by versions. */
    default @Nullable VersionColumn versions() {
        return null;
    }

    /** How many of the first rows it can judge together. */
    int countJudgedTogether(List<PendingRow> rows);

    /** The indexes of the rows that are to be passed over, if all the others are stored. It may refuse the part with a {@link RowRefusal}. */
    BitSet filter(List<PendingRow> part) throws SQLException;

    /** The other rows of that part have been stored. */
    default void written() throws SQLException {}

    /** Whether a row that the database has refused is to be passed over after all, because of what another task has just stored. */
    default boolean skipsRefused(PendingRow row) throws SQLException {
        return false;
    }

    @Override
    void close() throws SQLException;
}
