package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches so that a row which the database refuses costs only itself. After an error it undoes the part and tries smaller
 * ones, until one row fails alone. It never commits.
 */
public final class BatchWriter implements AutoCloseable {
    /** Hears what became of each row, once and in their order. */
    public interface Listener {
        /** {@code skipped} has the indexes of the rows that were not stored. For rows that a trigger drops, only the size of the set is right, since the database does not tell which they are. {@code children} counts the children of the stored rows. */
        void written(List<PendingRow> rows, BitSet skipped, long children);

        /** The place is that of the child at fault, or null. */
        void refused(PendingRow row, @Nullable String place, SQLException error);
    }

    private final Database database;
    private final Transaction transaction;
    private final WritePlan plan;
    private final StatementWriter statements;
    private final RowWriter writer;
    /** The part of that writer which adds the children, if the table has any. */
    private final @Nullable ParentWriter parents;

    private final @Nullable RowFilter filter;

    private final Listener listener;
    private final PartSize partSize;
    private long refusals;

    /** The filter is null when every row is to be written. */
    public BatchWriter(Database database, WritePlan plan, @Nullable RowFilter filter, Listener listener) {
        this.database = database;
        this.transaction = database.transaction();
        this.plan = plan;
        this.statements = new StatementWriter(database, plan);
        RowWriter rows = writerFor(database, plan, statements);
        rows = plan.merged < 0 ? rows : new MergingWriter(plan, rows, statements);
        this.parents = plan.children.isEmpty() ? null : new ParentWriter(database, plan, rows, statements);
        rows = new TruncatingWriter(
                database, plan, parents == null ? rows : parents, filter == null ? null : filter.versions());
        this.writer = filter == null ? rows : new FilteredWriter(plan, filter, rows);
        this.filter = filter;
        this.listener = listener;
        this.partSize = new PartSize(plan.generated.length > 0);
    }

    private static RowWriter writerFor(Database database, WritePlan plan, StatementWriter statements) {
        if (plan.writesRowsApart() || (!plan.onlyInserts() && plan.table.has(Table.Trait.NO_UPSERT))) {
            return statements;
        }
        return plan.onlyInserts()
                ? new BulkWriter(database, plan, statements)
                : new StagedWriter(database, plan, statements);
    }

    /** Lets the database start on a batch that is still growing. Nothing else may use the connection until it is written. */
    public void sendAhead(List<PendingRow> batch) throws SQLException {
        transaction.mark();
        writer.sendAhead(batch.subList(0, Math.min(batch.size(), partSize.get())));
    }

    public void write(List<PendingRow> rows) throws SQLException {
        // The rows before this index are known to fail together.
        int suspectEnd = 0;
        for (int from = 0; from < rows.size(); ) {
            int most = Math.min(
                    partSize.get(), from < suspectEnd ? Math.max((suspectEnd - from) / 2, 1) : rows.size() - from);
            // A lone row in a transaction that holds nothing else is spared a round trip.
            if (rows.size() > 1 || !transaction.isEmpty()) {
                transaction.mark();
            }
            List<PendingRow> part = rows.subList(from, from + writer.startPart(rows.subList(from, from + most)));
            long before = refusals;
            int settled = attempt(part);
            if (refusals > before) {
                suspectEnd = 0;
            } else if (settled == 0) {
                suspectEnd = from + part.size();
            }
            from += settled;
            if (from == suspectEnd) {
                partSize.endRun();
            }
        }
    }

    /** Returns how many of the first rows it has settled. That is none when they fail together, and the error does not tell where. */
    private int attempt(List<PendingRow> part) throws SQLException {
        int dropped;
        restartChildren();
        try {
            dropped = writer.write(part);
        } catch (SQLException e) {
            return recover(part, e);
        }
        transaction.keep();
        partSize.written(part.size());
        listener.written(
                part,
                dropped == 0 && writer instanceof FilteredWriter filtered ? filtered.skipped() : firstOf(dropped),
                parents == null ? 0 : parents.childrenWritten());
        return part.size();
    }

    private void restartChildren() {
        if (parents != null) {
            parents.restart();
        }
    }

    private static BitSet firstOf(int count) {
        BitSet first = new BitSet(count);
        first.set(0, count);
        return first;
    }

    private int recover(List<PendingRow> part, SQLException error) throws SQLException {
        RowWriter.Suspect suspect = undo(error);
        ChildWriter.Failure child = childFailure();
        if (part.size() == 1 && child != null && !child.isExact()) {
            // The next try tells which child it is.
            return 0;
        } else if (part.size() == 1) {
            settleAlone(part.getFirst(), error);
            return 1;
        }
        boolean named = suspect != null && suspect.index() < part.size();
        partSize.failed(named);
        if (suspect == null || !named) {
            return 0;
        }
        int index = suspect.index();
        long before = refusals;
        writeAgain(part.subList(0, index));
        // The row may have clashed with an earlier one that has now been refused itself.
        if (suspect.isCertain() && database.errors().causeOf(error) == SqlErrors.Cause.ROW && refusals == before) {
            requireRowAtFault(part.get(index), error);
            refuse(part.get(index), error);
        } else {
            write(part.subList(index, index + 1));
        }
        return index + 1;
    }

    /** Handles a row that has failed alone. A partial upsert is tried again as an UPDATE, because a CHECK can refuse the incomplete row that it would insert even when the key is stored. */
    private void settleAlone(PendingRow row, SQLException error) throws SQLException {
        SQLException refusal = error;
        if (plan.isPartialUpsert(row) && childFailure() == null) {
            transaction.mark();
            try {
                restartChildren();
                if (filter != null) {
                    // It has let the row through before, but what it wrote then has been undone.
                    filter.filter(List.of(row));
                }
                StatementWriter.Update update = statements.updateStored(row);
                boolean hasChildren = parents != null && update == StatementWriter.Update.DONE;
                if (hasChildren) {
                    requireNonNull(parents).writeChildrenOf(row);
                }
                if (update != StatementWriter.Update.NOT_STORED) {
                    transaction.keep();
                    partSize.endRun();
                    listener.written(
                            List.of(row),
                            firstOf(update == StatementWriter.Update.DROPPED ? 1 : 0),
                            hasChildren ? requireNonNull(parents).childrenWritten() : 0);
                    return;
                }
                transaction.undo();
            } catch (SQLException e) {
                undo(e);
                refusal = e;
            }
        }
        requireRowAtFault(row, refusal);
        refuse(row, refusal);
    }

    /** Writes the rows before one that was named. They are likely to be good, so they go together. */
    private void writeAgain(List<PendingRow> rows) throws SQLException {
        partSize.expect(rows.size());
        write(rows);
    }

    /** Throws an error that may pass, since no row is to blame for it. */
    private RowWriter.@Nullable Suspect undo(SQLException error) throws SQLException {
        if (database.errors().causeOf(error) == SqlErrors.Cause.TRANSIENT) {
            throw error;
        }
        RowWriter.Suspect suspect;
        boolean undone;
        try {
            suspect = writer.recover(error);
            undone = transaction.undo();
        } catch (SQLException lost) {
            // The first error has ended the transaction, and says more.
            error.addSuppressed(lost);
            throw database.errors().causeOf(lost) == SqlErrors.Cause.TRANSIENT ? lost : error;
        }
        if (!undone) {
            throw new DatabaseFailure(
                    "This database has no savepoints, so a row that it refuses fails the load. It says: "
                            + database.errors().messageOf(error),
                    false);
        }
        return suspect;
    }

    /** Throws the error of a row that failed alone, unless the row is to blame. */
    private void requireRowAtFault(PendingRow row, SQLException error) throws SQLException {
        SqlErrors.Cause cause = database.errors().causeOf(error);
        ChildWriter.Failure child = childFailure();
        if (cause == SqlErrors.Cause.TABLE) {
            throw error;
        } else if (cause == SqlErrors.Cause.UNKNOWN) {
            transaction.mark();
            try {
                if (child == null) {
                    statements.runWithout(row);
                } else {
                    child.statements().runWithout(child.row());
                }
            } catch (SQLException anyway) {
                if (database.errors().causeOf(anyway) != SqlErrors.Cause.ROW) {
                    throw error;
                }
            }
            transaction.undo();
        }
        for (int index : plan.generated) {
            TableColumn column = plan.table.columns().get(index);
            if (child == null
                    && !row.deletes()
                    && !row.hasValue(index)
                    && database.catalog().isCounterExhausted(plan.table, column, error)) {
                throw new DatabaseFailure(
                        "The counter of the column " + Fault.quote(column.name())
                                + " has no number left. The database says: "
                                + database.errors().messageOf(error),
                        false);
            }
        }
    }

    private void refuse(PendingRow row, SQLException error) throws SQLException {
        refusals++;
        partSize.endRun();
        if (filter != null && skipsRefused(filter, row)) {
            listener.written(List.of(row), firstOf(1), 0);
            return;
        }

        ChildWriter.Failure child = childFailure();
        listener.refused(row, child == null ? null : child.place(), error);
    }

    /** If the database cannot parse the row's key, the lookup fails too, and the row stays refused. */
    private boolean skipsRefused(RowFilter own, PendingRow row) throws SQLException {
        transaction.mark();
        try {
            return own.skipsRefused(row);
        } catch (SQLException e) {
            if (database.errors().causeOf(e) != SqlErrors.Cause.ROW) {
                throw e;
            }
            transaction.undo();
            return false;
        }
    }

    private ChildWriter.@Nullable Failure childFailure() {
        return parents == null ? null : parents.failure();
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }
}
