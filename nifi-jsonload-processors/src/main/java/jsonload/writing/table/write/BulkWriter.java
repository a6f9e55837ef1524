package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import jsonload.writing.database.BulkInsert;
import jsonload.writing.database.Database;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows into a bulk insert for as long as they can share one, and leaves the others to statements. A bulk insert cannot ask
 * for a default in one row, so a column that has one is either listed and filled by every row, or left out.
 */
final class BulkWriter implements RowWriter {
    /** Fewer rows go faster by statements, which take fewer round trips. */
    private static final int MIN_ROWS = 4;

    /** A driver copies the parameters of a statement, which costs too much memory for a longer row. */
    private static final int LONG_ROW_BYTES = 1 << 20;

    /** Where the rows keep changing their columns, statements are faster than many short inserts. */
    private static final int ROWS_LOOKED_AT = 100;

    private final Database database;
    private final Table table;
    private final StatementWriter statements;

    /** The columns without a default that some row has had. No other is listed, since the user may lack the right to it. */
    private final BitSet seen = new BitSet();

    private @Nullable BulkInsert insert;
    private boolean lookedFor;
    private int[] needed = {};
    private int[] leftOut = {};
    private int sent;
    private boolean inBulk;

    /** An error is kept until the part is written, which is where the database reports most. */
    private @Nullable SQLException early;

    BulkWriter(Database database, WritePlan plan, StatementWriter statements) {
        this.database = database;
        this.table = plan.table;
        this.statements = statements;
    }

    @Override
    public void sendAhead(List<PendingRow> rows) throws SQLException {
        int[] columns = sent == 0 ? columnsFor(rows) : null;
        if (sent == 0 && columns == null) {
            return;
        }
        try {
            if (columns != null) {
                sent = 1;
                requireNonNull(insert).start(columns);
                insert.add(rows.getFirst().slots());
            }
            while (sent < rows.size() && early == null && fits(rows.get(sent))) {
                requireNonNull(insert).add(rows.get(sent++).slots());
            }
        } catch (SQLException e) {
            early = e;
        }
    }

    /** The columns of a bulk insert that starts with these rows. Null when statements are better for them. */
    private int @Nullable [] columnsFor(List<PendingRow> rows) throws SQLException {
        if (rows.size() < MIN_ROWS && rows.stream().allMatch(row -> row.text().length() < LONG_ROW_BYTES)) {
            return null;
        } else if (!lookedFor) {
            insert = database.transaction().bulkInsert(table);
            lookedFor = true;
        }
        if (insert == null) {
            return null;
        }
        List<PendingRow> first = rows.subList(0, Math.min(rows.size(), ROWS_LOOKED_AT));
        int width = table.columns().size();
        for (int i = seen.nextClearBit(0); i < width; i = seen.nextClearBit(i + 1)) {
            int column = i;
            seen.set(i, !table.columns().get(i).hasDefault() && first.stream().anyMatch(row -> row.hasValue(column)));
        }
        needed = IntStream.of(table.indexesOf(TableColumn::hasDefault))
                .filter(first.getFirst()::hasValue)
                .toArray();
        BitSet listed = (BitSet) seen.clone();
        IntStream.of(needed).forEach(listed::set);
        leftOut = IntStream.range(0, width).filter(i -> !listed.get(i)).toArray();
        return !listed.isEmpty() && first.stream().allMatch(this::fits)
                ? listed.stream().toArray()
                : null;
    }

    private boolean fits(PendingRow row) {
        for (int column : needed) {
            if (!row.hasValue(column)) {
                return false;
            }
        }
        for (int column : leftOut) {
            if (row.hasValue(column)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int startPart(List<PendingRow> rows) throws SQLException {
        sendAhead(rows);
        return sent > 0 ? sent : statements.startPart(rows);
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        inBulk = sent > 0;
        SQLException error = early;
        early = null;
        sent = 0;
        if (error != null) {
            throw error;
        } else if (!inBulk) {
            return statements.write(part);
        }
        long stored = requireNonNull(insert).finish();
        return table.has(Table.Trait.DROPS_ROWS) ? part.size() - (int) stored : 0;
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        if (!inBulk) {
            return statements.recover(error);
        }
        requireNonNull(insert).cancel();
        int row = insert.refusedRow(error);
        return row < 0 ? null : new Suspect(row, true);
    }

    @Override
    public void close() throws SQLException {
        try (statements) {
            if (insert != null) {
                insert.cancel();
            }
        }
    }
}
