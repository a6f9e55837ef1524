package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Database;
import jsonload.writing.database.Transaction;
import org.jspecify.annotations.Nullable;

/** Writes rows together with their children. The rows of a part go first, and then the children of them all, table by table. */
final class ParentWriter implements RowWriter {
    /** Rows whose key the database generates are inserted one by one. The children of up to this many of them are then inserted together. */
    private static final int MAX_READ_BACK = 1024;

    private final Transaction transaction;
    private final WritePlan plan;
    private final RowWriter rows;
    private final StatementWriter statements;
    private final List<ChildWriter> writers;
    private final List<ChildDeleter> deleters;
    private final boolean isApart;

    private final boolean mayGenerateLink;

    /** Whether the first child's rows are sent ahead in place of the table's own. They are mostly more, and so keep the database busier. */
    private final boolean sendsChildAhead;

    /** The rows whose children have been sent ahead. */
    private final List<LinkedRow> ahead = new ArrayList<>();

    /** The index in the part of the first row that the table's own writer is writing, or has just failed on. Else -1. */
    private int inWriterFrom = -1;

    private long childrenWritten;
    private ChildWriter.@Nullable Failure failure;

    ParentWriter(Database database, WritePlan plan, RowWriter rows, StatementWriter statements) {
        this.transaction = database.transaction();
        this.plan = plan;
        this.rows = rows;
        this.statements = statements;
        this.writers = plan.children.stream()
                .map(child -> new ChildWriter(database, child))
                .toList();
        this.deleters = plan.onlyInserts()
                ? List.of()
                : plan.children.stream()
                        .map(child -> new ChildDeleter(database.dialect(), plan, List.of(child)))
                        .toList();

        this.isApart = plan.writesRowByRow();
        this.mayGenerateLink = plan.mayGenerateLink();
        this.sendsChildAhead = writers.getFirst().canGoAhead(plan);
    }

    @Override
    public void sendAhead(List<PendingRow> part) throws SQLException {
        // The verdict on a lone row must come from the usual order, in which its own faults show before its children's.
        if (!plan.onlyInserts() || isApart || mayGenerateLink || part.size() == 1) {
            return;
        } else if (!sendsChildAhead) {
            rows.sendAhead(part);
            return;
        }
        int from = ahead.size();
        for (int i = from; i < part.size(); i++) {
            ahead.add(lineOf(part.get(i), i));
        }
        writers.getFirst().sendAhead(ahead.subList(from, ahead.size()));
    }

    /** A key is there once in a part, so that the database sees every child, also one that a later row replaces. */
    @Override
    public int startPart(List<PendingRow> part) throws SQLException {
        if (!ahead.isEmpty()) {
            sendAhead(part);
            return part.size();
        }
        int count = isApart ? 1 : plan.onlyInserts() ? part.size() : plan.countDistinctKeys(part);
        boolean readsBack = plan.generatesLink(part.getFirst());
        if (mayGenerateLink) {
            int most = Math.min(count, MAX_READ_BACK);
            for (count = 1; count < most && plan.generatesLink(part.get(count)) == readsBack; ) {
                count++;
            }
        }
        return readsBack ? count : rows.startPart(part.subList(0, count));
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        inWriterFrom = -1;
        if (!ahead.isEmpty()) {
            writeAfterChild(part);
            return 0;
        }
        boolean hasDeleted = deleteChildren(part);
        keepRowIds(part);

        List<LinkedRow> lines = new ArrayList<>(part.size());
        int dropped = plan.generatesLink(part.getFirst()) ? insertReadingBack(part, lines) : writeRows(part, lines);
        if (dropped == 0) {
            writeChildren(lines);
        } else if (hasDeleted) {
            // The row is alone in its part, and has changed nothing, so its children must come back.
            transaction.undo();
        }
        return dropped;
    }

    /** Deletes the children that the rows replace or remove, while the stored rows still lead to them. Tells whether it has tried any. */
    private boolean deleteChildren(List<PendingRow> part) throws SQLException {
        Map<PendingRow, List<Object>> known = new IdentityHashMap<>();
        for (int i = 0; i < deleters.size(); i++) {
            int child = plan.children.get(i).index();
            List<List<Object>> keys = new ArrayList<>();
            for (PendingRow row : part) {
                if ((row.deletes() || row.childrenIn(child) != null) && plan.hasPlainKey(row)) {
                    List<Object> key = known.containsKey(row) ? known.get(row) : storedKeyOf(row);
                    known.put(row, key);
                    keys.add(key);
                }
            }
            deleters.get(i).delete(keys, statements);
        }
        return !known.isEmpty();
    }

    /** The key by which to find a row's stored children. It is the stored row's spelling, which may differ in letter case. If there is no stored row, it is the row's own key, since orphaned children may remain. */
    private List<Object> storedKeyOf(PendingRow row) throws SQLException {
        @Nullable String[] stored = plan.mayRespellKey ? statements.readStored(row, plan.key) : null;
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < plan.key.length; i++) {
            String text =
                    stored != null && plan.table.columns().get(plan.key[i]).type() instanceof ColumnType.Text
                            ? stored[i]
                            : null;
            key.add(text != null ? text : requireNonNull(row.slots()[plan.key[i]]));
        }
        return key;
    }

    private void writeAfterChild(List<PendingRow> part) throws SQLException {
        List<LinkedRow> lines = List.copyOf(ahead);
        ahead.clear();
        List<LinkedRow> first = writers.getFirst().finishAhead();
        for (int from = 0, count; from < part.size(); from += count) {
            inWriterFrom = from;
            count = rows.startPart(part.subList(from, part.size()));
            rows.write(part.subList(from, from + count));
        }
        inWriterFrom = -1;
        childrenWritten += first.size() + writers.getFirst().insertUnder(first, false);
        for (ChildWriter writer : writers.subList(1, writers.size())) {
            childrenWritten += writer.insert(lines, false);
        }
    }

    private void keepRowIds(List<PendingRow> part) throws SQLException {
        for (PendingRow row : plan.rowId < 0 || plan.onlyInserts() ? List.<PendingRow>of() : part) {
            @Nullable
            String[] stored =
                    row.deletes() || !plan.hasPlainKey(row) ? null : statements.readStored(row, new int[] {plan.rowId});
            if (stored != null && stored[0] != null) {
                row.slots()[plan.rowId] =
                        row.slots()[plan.rowId] instanceof UUID ? UUID.fromString(stored[0]) : stored[0];
            }
        }
    }

    private int insertReadingBack(List<PendingRow> part, List<LinkedRow> lines) throws SQLException {
        for (int i = 0; i < part.size(); i++) {
            @Nullable String[] values = statements.insertReturning(part.get(i), plan.linked);
            lines.addAll(
                    values == null ? List.of() : List.of(lineOf(part.get(i), i).withStored(plan, values)));
        }
        return part.size() - lines.size();
    }

    private int writeRows(List<PendingRow> part, List<LinkedRow> lines) throws SQLException {
        inWriterFrom = 0;
        int dropped = rows.write(part);
        inWriterFrom = -1;
        for (int i = 0; i < part.size() && dropped == 0; i++) {
            lines.add(completed(part.get(i), i));
        }
        return dropped;
    }

    private static LinkedRow lineOf(PendingRow row, int index) {
        return new LinkedRow(row, row.slots(), null, "", index);
    }

    /** An upsert need not have the values that its children refer to, nor spell them as the stored row does. */
    private LinkedRow completed(PendingRow row, int index) throws SQLException {
        boolean lacksLink = !plan.onlyInserts()
                && row.children() != null
                && plan.hasPlainKey(row)
                && (plan.mayRespellKey || !IntStream.of(plan.linked).allMatch(row::hasValue));
        @Nullable String[] stored = lacksLink ? statements.readStored(row, plan.linked) : null;
        return stored == null ? lineOf(row, index) : lineOf(row, index).withStored(plan, stored);
    }

    /** Writes the children of a row that has been updated without this writer. */
    void writeChildrenOf(PendingRow row) throws SQLException {
        inWriterFrom = -1;
        deleteChildren(List.of(row));
        writeChildren(List.of(completed(row, 0)));
    }

    private void writeChildren(List<LinkedRow> lines) throws SQLException {
        for (ChildWriter writer : writers) {
            childrenWritten += writer.insert(lines, lines.size() == 1);
        }
    }

    /** Starts a new count of children, and forgets the last error. */
    void restart() {
        childrenWritten = 0;
        failure = null;
        inWriterFrom = -1;
    }

    /** How many children have been stored since then. */
    long childrenWritten() {
        return childrenWritten;
    }

    /** Null unless the last error has come from a child. */
    ChildWriter.@Nullable Failure failure() {
        return failure;
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        failure = ChildWriter.recover(writers, error);
        Suspect own = rows.recover(error);
        statements.recover(error);
        if (inWriterFrom >= 0) {
            return own == null ? null : new Suspect(inWriterFrom + own.index(), own.isCertain());
        }
        return failure != null && failure.root() >= 0 ? new Suspect(failure.root(), false) : null;
    }

    @Override
    public void close() throws SQLException {
        try (rows) {
            ChildWriter.close(writers);
        }
    }
}
