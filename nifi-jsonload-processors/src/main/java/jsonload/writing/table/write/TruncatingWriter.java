package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import jsonload.writing.database.Database;
import org.jspecify.annotations.Nullable;

/** Empties the table for a row that truncates it, and leaves all other rows to another writer. With versions, the newer rows stay. */
final class TruncatingWriter implements RowWriter {
    private final Database database;
    private final WritePlan plan;
    private final RowWriter rows;
    private final @Nullable VersionColumn versions;

    TruncatingWriter(Database database, WritePlan plan, RowWriter rows, @Nullable VersionColumn versions) {
        this.database = database;
        this.plan = plan;
        this.rows = rows;
        this.versions = versions;
    }

    @Override
    public void sendAhead(List<PendingRow> part) throws SQLException {
        rows.sendAhead(part);
    }

    @Override
    public int startPart(List<PendingRow> part) throws SQLException {
        return part.getFirst().truncates() ? 1 : rows.startPart(part);
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        if (!part.getFirst().truncates()) {
            return rows.write(part);
        }
        RowRemover remover = new RowRemover(database, plan);
        if (versions == null || !keepsAny(versions.of(part.getFirst()), versions, remover)) {
            remover.removeAll();
        } else {
            removeUpTo(versions.of(part.getFirst()), versions, remover);
        }
        return 0;
    }

    private static boolean keepsAny(Version last, VersionColumn column, RowRemover remover) throws SQLException {
        for (long offset = remover.lastPage(); offset >= 0; offset -= RowRemover.KEYS_PER_PAGE) {
            for (RowRemover.Stored row : remover.read(column.index, offset)) {
                if (isNewer(column.ofStored(row.text()), last)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isNewer(@Nullable Version own, Version last) throws RowRefusal {
        return own != null && last.compareWith(own) < 0;
    }

    /** The versions are compared here, since a column of text may hold numbers or times. */
    private void removeUpTo(Version last, VersionColumn column, RowRemover remover) throws SQLException {
        // The pages are taken from the last, so that a delete moves no row that has yet to be read.
        for (long offset = remover.lastPage(); offset >= 0; offset -= RowRemover.KEYS_PER_PAGE) {
            List<PendingRow> deletes = new ArrayList<>();
            for (RowRemover.Stored row : remover.read(column.index, offset)) {
                if (!row.key().isEmpty() && !isNewer(column.ofStored(row.text()), last)) {
                    deletes.add(deleteOf(row.key()));
                }
            }
            rows.writeAll(deletes);
        }
    }

    private PendingRow deleteOf(List<Object> key) {
        @Nullable Object[] slots = new Object[plan.table.columns().size()];
        for (int i = 0; i < key.size(); i++) {
            slots[plan.key[i]] = key.get(i);
        }
        return PendingRow.own(slots, true);
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        return rows.recover(error);
    }

    @Override
    public void close() throws SQLException {
        rows.close();
    }
}
