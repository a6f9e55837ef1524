package jsonload.writing.table.write;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Writes those rows of each part that a filter lets through. */
final class FilteredWriter implements RowWriter {
    private final WritePlan plan;
    private final RowFilter filter;
    private final RowWriter rows;
    private BitSet skipped = new BitSet();

    /** The index in the part of each row that the inner writer is writing, or has just failed on. */
    private int[] underWay = {};

    FilteredWriter(WritePlan plan, RowFilter filter, RowWriter rows) {
        this.plan = plan;
        this.filter = filter;
        this.rows = rows;
    }

    /** The filter counts on each row that it lets through, so one that a trigger may drop goes alone. */
    @Override
    public int startPart(List<PendingRow> part) {
        return plan.table.has(Table.Trait.DROPS_ROWS) ? 1 : filter.countJudgedTogether(part);
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        underWay = new int[0];
        skipped = filter.filter(part);
        int[] indexes =
                IntStream.range(0, part.size()).filter(i -> !skipped.get(i)).toArray();
        List<PendingRow> kept = IntStream.of(indexes).mapToObj(part::get).toList();
        int dropped = 0;
        for (int from = 0, count; from < kept.size(); from += count) {
            count = rows.startPart(kept.subList(from, kept.size()));
            underWay = Arrays.copyOfRange(indexes, from, from + count);
            dropped += rows.write(kept.subList(from, from + count));
        }
        underWay = new int[0];
        if (dropped == 0) {
            filter.written();
        }
        return dropped;
    }

    /** The rows of the last part that the filter has passed over. */
    BitSet skipped() {
        return skipped;
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        Suspect own = rows.recover(error);
        return own == null || own.index() >= underWay.length
                ? null
                : new Suspect(underWay[own.index()], own.isCertain());
    }

    @Override
    public void close() throws SQLException {
        rows.close();
    }
}
