package jsonload.writing.table;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlan;
import jsonload.writing.table.plan.TableState;
import jsonload.writing.table.read.RowIds;
import jsonload.writing.table.write.BatchWriter;
import jsonload.writing.table.write.PendingRow;
import jsonload.writing.table.write.Replacement;
import jsonload.writing.table.write.RowFilter;
import jsonload.writing.table.write.StoredKeys;
import jsonload.writing.table.write.StoredVersions;
import org.jspecify.annotations.Nullable;

/** Writes the rows of any inputs to one table by one plan, and tells each input what has become of its own. It serves one transaction. */
final class TableWriter implements BatchWriter.Listener, AutoCloseable {
    final TablePlan plan;

    /** Null unless the table exists and is being replaced. */
    final @Nullable Replacement replacement;

    /** All its inputs share these, so that the ids keep their order. */
    final RowIds rowIds = new RowIds();

    private final @Nullable RowFilter filter;
    private final BatchWriter writer;

    /** The input of each row that is being written, and how many of those rows are settled. */
    private List<InputRows> owners = List.of();

    private int settled;
    private long loaded;
    private long good;

    TableWriter(Database database, TablePlan plan) throws SQLException {
        for (TableState each : plan.state.withDescendants().toList()) {
            database.transaction().beginRows(each.table());
        }
        this.plan = plan;
        this.replacement = plan.replacesTable() && plan.hasKeyColumns()
                ? new Replacement(database, plan.writing, plan.key.takesNull())
                : null;
        this.filter = replacement != null && !plan.key.columns().isEmpty() ? replacement : filterFor(database, plan);
        this.writer = new BatchWriter(database, plan.writing, filter, this);
    }

    private static @Nullable RowFilter filterFor(Database database, TablePlan plan) {
        if (!plan.hasKeyColumns()) {
            return null;
        } else if (plan.versions != null) {
            Interruption.requireOwnTables(List.of(OwnTable.DELETES), plan.state.ownTables(), plan.table.name());
            return new StoredVersions(database, plan.writing, plan.versions);
        }
        return plan.write == TableOptions.Write.INSERT_NEW
                ? new StoredKeys(database, plan.table, plan.key.columns())
                : null;
    }

    /** Takes the locks that the rows need. */
    void prepare() throws SQLException {
        if (filter != null) {
            filter.prepare();
        } else if (replacement != null) {
            replacement.prepare();
        }
    }

    /** See {@link BatchWriter#sendAhead}. */
    void sendAhead(List<PendingRow> rows) throws SQLException {
        int count = filter == null ? nextTruncate(rows, 0) : 0;
        if (count > 0) {
            start(rows);
            writer.sendAhead(rows.subList(0, count));
        }
    }

    /** The index of the next row that empties the table, or else the number of rows. */
    private int nextTruncate(List<PendingRow> rows, int from) {
        int index = plan.projection.mirrors ? from : rows.size();
        while (index < rows.size() && !rows.get(index).truncates()) {
            index++;
        }
        return index;
    }

    private void start(List<PendingRow> rows) throws SQLException {
        if (replacement != null) {
            replacement.startOn(rows);
        }
    }

    /** The second list has the input of each row. */
    void write(List<PendingRow> rows, List<InputRows> inputs) throws SQLException {
        owners = inputs;
        settled = 0;
        start(rows);
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.max(nextTruncate(rows, from), from + 1);
            writer.write(rows.subList(from, to));
        }
    }

    /** How many rows it has stored. */
    long loaded() {
        return loaded;
    }

    /** How many rows it has stored or skipped. */
    long good() {
        return good;
    }

    @Override
    public void written(List<PendingRow> part, BitSet skipped, long children) {
        loaded += part.size() - skipped.cardinality();
        good += part.size();
        boolean hasOneOwner = owners.get(settled) == owners.get(settled + part.size() - 1);
        if (hasOneOwner) {
            owners.get(settled).countChildren(children);
        }
        for (int i = 0; i < part.size(); i++) {
            InputRows owner = owners.get(settled++);
            owner.written(part.get(i), skipped.get(i));
            if (replacement != null && skipped.get(i)) {
                replacement.keepStored(part.get(i).slots(), part.get(i).text());
            }
            if (!hasOneOwner && !skipped.get(i)) {
                owner.countChildren(part.get(i).countChildren());
            }
        }
    }

    @Override
    public void refused(PendingRow row, @Nullable String place, SQLException error) {
        if (replacement != null) {
            replacement.keepStored(row.slots(), row.text());
        }
        owners.get(settled++).refused(this, row, place, error);
    }

    @Override
    public void close() throws SQLException {
        try (filter) {
            writer.close();
        }
    }
}
