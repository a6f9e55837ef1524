package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Database;
import jsonload.writing.database.Stage;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/**
 * Upserts and deletes many rows at once through a stage, and leaves short runs to statements. It writes each key once in a part,
 * because every version of a row that PostgreSQL keeps until the commit slows down the next change to that row.
 */
final class StagedWriter implements RowWriter {
    /** Fewer rows go faster by statements, which take fewer round trips. */
    private static final int MIN_ROWS = 100;

    /** A run uses the stage when at least this many of its rows are superseded by later ones, even if it is shorter than MIN_ROWS. */
    private static final int MIN_SUPERSEDED = 8;

    private static final int ABANDONED = -1;

    private final Database database;
    private final WritePlan plan;
    private final MergeRules rules;
    private final StatementWriter statements;
    private @Nullable Stage stage;
    private boolean lookedFor;
    /** The rows so far of the next part, and how many of them are on their way to the stage. */
    private @Nullable ChangeSet gathered;

    private int sent;

    /** Whether the part's rows have been sent ahead. */
    private boolean isFilled;

    /** An error is kept until the part is written. */
    private @Nullable SQLException early;

    /** Null for a part that goes by statements. */
    private @Nullable ChangeSet changes;

    /** The changes in the stage, and the index among them of one that fails a check. */
    private List<ChangeSet.Change> staged = List.of();

    private int failing = -1;

    StagedWriter(Database database, WritePlan plan, StatementWriter statements) {
        this.database = database;
        this.plan = plan;
        this.rules = new MergeRules(plan);
        this.statements = statements;
    }

    /** Rows that are all alike, with no key twice, go to the stage while more are read. Any other row ends that for the part. */
    @Override
    public void sendAhead(List<PendingRow> rows) throws SQLException {
        if (sent == ABANDONED || early != null) {
            return;
        }
        ChangeSet run = gather(rows);
        boolean isPlain =
                run.isOneGroup() && run.count() >= MIN_ROWS && suitsStage(rows.getFirst(), run) && findStage();
        try {
            if (isPlain) {
                if (sent == 0) {
                    requireNonNull(stage).start(plan.valuedBy(rows.getFirst()));
                }
                for (; sent < run.count(); sent++) {
                    requireNonNull(stage).add(rows.get(sent).slots());
                }
            } else {
                if (sent > 0) {
                    requireNonNull(stage).finish();
                }
                sent = ABANDONED;
            }
        } catch (SQLException e) {
            early = e;
        }
    }

    private ChangeSet gather(List<PendingRow> rows) {
        ChangeSet run = gathered == null ? new ChangeSet(plan, rules) : gathered;
        gathered = run;
        for (int i = run.count(); i < rows.size(); i++) {
            if (!run.add(rows.get(i))) {
                break;
            }
        }
        return run;
    }

    private boolean findStage() throws SQLException {
        if (!lookedFor) {
            stage = database.transaction().stage(plan.table);
            lookedFor = true;
        }
        return stage != null;
    }

    @Override
    public int startPart(List<PendingRow> rows) throws SQLException {
        changes = null;
        if (sent > 0) {
            sendAhead(rows);
        } else if (early == null && (rows.size() <= MIN_SUPERSEDED || (lookedFor && stage == null))) {
            return statements.startPart(rows);
        }
        ChangeSet run = gather(rows);
        if (run.count() < MIN_ROWS && run.superseded().size() < MIN_SUPERSEDED) {
            return Math.min(rows.size(), MIN_ROWS);
        }
        changes = findStage() ? run : null;
        return changes == null ? statements.startPart(rows) : run.count();
    }

    @Override
    public int write(List<PendingRow> part) throws SQLException {
        SQLException error = early;
        isFilled = sent > 0;
        early = null;
        sent = 0;
        gathered = null;
        staged = List.of();
        if (error != null) {
            requireNonNull(stage).cancel();
            throw error;
        }
        return changes == null ? statements.write(part) : write(changes);
    }

    private int write(ChangeSet run) throws SQLException {
        Stage own = requireNonNull(stage);
        Map<List<Constraints.Check>, List<ChangeSet.Change>> byChecks = new LinkedHashMap<>();
        run.superseded()
                .forEach(change -> byChecks.computeIfAbsent(rules.checksFor(change.row()), unused -> new ArrayList<>())
                        .add(change));
        for (Map.Entry<List<Constraints.Check>, List<ChangeSet.Change>> group : byChecks.entrySet()) {
            fill(own, group.getValue(), valuedInAny(group.getValue()), group.getKey());
        }
        if (run.deletes().size() >= MIN_ROWS) {
            fill(own, run.deletes(), plan.key, List.of());
            own.deleteAll(plan.key);
        } else {
            writeByStatements(run.deletes());
        }
        int dropped = 0;
        for (List<ChangeSet.Change> alike : run.upserts()) {
            dropped += alike.size() >= MIN_ROWS && suitsStage(alike.getFirst().row(), run)
                    ? upsert(own, alike, run.isOrdered())
                    : writeByStatements(alike);
        }
        return dropped;
    }

    /** A row that lacks what a new one needs can only update. One UPDATE changes its rows in no certain order. */
    private boolean suitsStage(PendingRow row, ChangeSet run) {
        int[] updated = plan.updatedBy(row);
        if (plan.isComplete(row)) {
            return plan.valuedBy(row).length > 0 && (updated.length > 0 || !plan.table.has(Table.Trait.DROPS_ROWS));
        }
        return run.commutes() && updated.length > 0 && IntStream.of(updated).allMatch(row::hasValue);
    }

    private int[] valuedInAny(List<ChangeSet.Change> group) {
        return IntStream.range(0, plan.table.columns().size())
                .filter(i -> group.stream().anyMatch(change -> change.row().hasValue(i)))
                .toArray();
    }

    private int writeByStatements(List<ChangeSet.Change> group) throws SQLException {
        staged = List.of();
        return statements.write(group.stream().map(ChangeSet.Change::row).toList());
    }

    private int upsert(Stage own, List<ChangeSet.Change> alike, boolean inOrder) throws SQLException {
        PendingRow first = alike.getFirst().row();
        int[] valued = plan.valuedBy(first);
        // A trigger may mend a row before the checks see it.
        fill(own, alike, valued, plan.table.has(Table.Trait.TRIGGERS) ? List.of() : rules.checksFor(first));
        if (plan.isComplete(first)) {
            long written = own.insertAll(valued, plan.onConflict(first, database.dialect()), inOrder);
            return plan.table.has(Table.Trait.DROPS_ROWS) ? alike.size() - (int) written : 0;
        } else if (own.updateAll(plan.updatedBy(first), plan.key) < alike.size()) {
            throw new SQLException("A row is new, and lacks a value that a new row needs");
        }
        return 0;
    }

    /** Puts rows in the stage, and fails if one of them would fail a check. That tells the row, which the table's own error would not. */
    private void fill(Stage own, List<ChangeSet.Change> group, int[] columns, List<Constraints.Check> checks)
            throws SQLException {
        staged = group;
        failing = -1;
        if (!isFilled) {
            own.start(columns);
            for (ChangeSet.Change change : group) {
                own.add(change.row().slots());
            }
        }
        own.finish();
        failing = own.firstFailing(checks);
        if (failing >= 0) {
            throw new SQLException("A row fails a check");
        }
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        // The error may have come before the part was written.
        gathered = null;
        if (staged.isEmpty()) {
            return statements.recover(error);
        }
        requireNonNull(stage).cancel();
        int row = failing >= 0 ? failing : stage.refusedRow(error);
        return row < 0 || row >= staged.size()
                ? null
                : new Suspect(staged.get(row).index(), false);
    }

    @Override
    public void close() throws SQLException {
        try (statements) {
            if (stage != null) {
                stage.cancel();
            }
        }
    }
}
