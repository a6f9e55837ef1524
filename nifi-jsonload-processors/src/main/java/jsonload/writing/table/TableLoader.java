package jsonload.writing.table;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import jsonload.writing.database.Transaction;
import jsonload.writing.database.UncheckedSqlException;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlans;
import jsonload.writing.table.plan.TableState;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.jspecify.annotations.Nullable;

/**
 * Loads inputs through one connection, with the result of loading them one by one in their order. They share a transaction as far as they
 * can. It alone begins and commits their transactions.
 */
public final class TableLoader {
    /** How often a load starts again, after a change of its own or of another task, before it gives up for now. */
    private static final int MAX_ATTEMPTS = 60;

    /** A group that had to be cut short was partly read in vain, so the next one is up to so many times smaller. */
    private static final int SHRINKING = 4;

    private final Database database;
    private final Transaction transaction;
    private final Retention retention;

    /** The inputs that are being tried together. */
    private List<TableLoad> group = List.of();

    /** Whether the connection has been used since the last commit. */
    private boolean needsReset;

    /** Once one label has turned out to be used, the later ones are likely to be so too. */
    private boolean looksUpLabels;

    public TableLoader(Database database, Retention retention) {
        this.retention = retention;
        this.database = database;
        this.transaction = database.transaction();
    }

    /**
     * Tells the listener of each input's outcome and index, in their order and after the commit.
     *
     * @throws DatabaseFailure after a fault that may pass. Nothing is stored of the inputs that have no outcome by then
     */
    public void load(List<TableInput> inputs, ObjIntConsumer<Outcome> listener) {
        List<TableLoad> loads =
                inputs.stream().map(input -> new TableLoad(database, input)).toList();
        for (int from = 0, size = loads.size(); from < loads.size(); ) {
            size = Math.min(size, loads.size() - from);
            group = loads.subList(from, from + size);
            List<Outcome> outcomes = loadStartOfGroup();
            for (Outcome outcome : outcomes) {
                listener.accept(outcome, from++);
            }
            size = outcomes.size() == size ? 2 * size : Math.max(size / SHRINKING, outcomes.size());
        }
    }

    /** An error that names no input is tried again with half of them, until it is clear whose it is. */
    private List<Outcome> loadStartOfGroup() {
        for (int outdated = 0; ; ) {
            try {
                return attemptUntilSettled();
            } catch (FlowFileAccessException e) {
                // NiFi's repository has failed, and no input is to blame.
                throw e;
            } catch (SQLException | IOException | RuntimeException | LinkageError | VirtualMachineError e) {
                SQLException error = errorOf(e);
                if (error != null && database.errors().isOutdated(error) && ++outdated < MAX_ATTEMPTS) {
                    continue;
                }
                Throwable cause = causeOf(e);
                // Inputs may run into a deadlock together that none of them would meet alone.
                boolean maySucceedAlone =
                        group.size() > 1 && error != null && database.errors().isConflict(error);
                if (isTransient(cause) && !maySucceedAlone) {
                    throw (DatabaseFailure) cause;
                } else if (group.size() == 1) {
                    return List.of(new Outcome.Failed(cause));
                }
                group = group.subList(0, group.size() / 2);
            }
        }
    }

    private static @Nullable SQLException errorOf(Throwable thrown) {
        return thrown instanceof UncheckedSqlException unchecked
                ? unchecked.error()
                : thrown instanceof SQLException own ? own : null;
    }

    private Throwable causeOf(Throwable thrown) {
        SQLException error = errorOf(thrown);
        return error == null ? thrown : database.failure(error);
    }

    private static boolean isTransient(Throwable cause) {
        return cause instanceof DatabaseFailure failure && failure.isTransient();
    }

    /** Most inputs fit their table as it is, so that is tried first. At the first row that does not, the table is changed for the whole input. */
    private List<Outcome> attemptUntilSettled() throws SQLException, IOException {
        int refusals = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            if (needsReset) {
                transaction.reset();
            }
            needsReset = true;
            transaction.begin();
            TablePlans plans = new TablePlans(database);
            if (retention.removeIfDue(database, namedTables(plans))) {
                continue;
            }
            switch (write(plans)) {
                case Attempt.Written(List<Outcome> outcomes) -> {
                    List<Outcome> committed = commit(outcomes);
                    needsReset |= retention.removeIfDue(database, loadedTables(committed));
                    return committed;
                }
                case Attempt.NeedsFewer(int index) -> group = group.subList(0, Math.max(index, 1));
                case Attempt.LabelRefused(SQLException error) -> {
                    // Another task may have taken a label between the look and the claim.
                    if (looksUpLabels && ++refusals > 1) {
                        throw error;
                    }
                    looksUpLabels = true;
                }
                case Attempt.NeedsOwnTables(List<OwnTable> tables, TableName beside) -> makeOwnTables(tables, beside);
                case Attempt.NeedsChange(TableName table) -> {
                    group = group.subList(0, 1);
                    transaction.rollback();
                    change(group.getFirst(), plans, group.getFirst().findChanges(plans, table));
                    // Another task may have made the change, so the plan that asked for it is stale even if none was
                    // found.
                    plans.forget(List.of(table));
                }
                case Attempt.Outdated outdated -> {}
            }
        }
        throw new DatabaseFailure("The table keeps being changed by others", true);
    }

    /** The Label Retention for each table that is known before any row is read. Its old labels must not count for these inputs. */
    private Map<TableName, Duration> namedTables(TablePlans plans) throws SQLException {
        Map<TableName, Duration> tables = new HashMap<>();
        for (TableLoad load : group) {
            Duration own = load.input.settings().options.retention();
            try {
                if (own != null) {
                    tables.merge(
                            plans.scopeOf(load.input.settings(), load.input.table())
                                    .table(),
                            own,
                            ObjectUtils::max);
                }
            } catch (LoadFailure e) {
                // The input fails in the same way when its turn comes.
                continue;
            }
        }
        return tables;
    }

    /** The same for the tables that rows have named. */
    private Map<TableName, Duration> loadedTables(List<Outcome> outcomes) {
        Map<TableName, Duration> tables = new HashMap<>();
        for (int i = 0; i < outcomes.size(); i++) {
            TableOptions options = group.get(i).input.settings().options;
            Duration own = options.retention();
            if (own != null && options.fromRow() != null && outcomes.get(i) instanceof Outcome.Loaded loaded) {
                loaded.tables().forEach(table -> tables.merge(table, own, ObjectUtils::max));
            }
        }
        return tables;
    }

    /** Another task may widen a column between the look at the table and the first row, which then fails for no fault of its own. */
    private Attempt write(TablePlans plans) throws SQLException, IOException {
        try (LoadGroup attempt = new LoadGroup(database, plans, group)) {
            return attempt.write(looksUpLabels);
        } catch (SQLException | UncheckedSqlException | DatabaseFailure e) {
            // A group with a fault that stays is cut down to one input first, which has fewer tables to look at.
            if ((group.size() == 1 || isTransient(causeOf(e))) && plans.forgetOutdated()) {
                return new Attempt.Outdated();
            }
            throw e;
        }
    }

    /** Without an answer, nobody knows whether the rows are stored. Only a label makes it safe to load them again. */
    private List<Outcome> commit(List<Outcome> outcomes) throws SQLException {
        try {
            transaction.commit();
            needsReset = false;
            return outcomes;
        } catch (SQLException e) {
            if (database.sql().isConnected()) {
                throw e;
            }
            List<Outcome> unknown = new ArrayList<>();
            for (Outcome outcome : outcomes) {
                boolean isLabelled = group.get(unknown.size()).input.label() != null;
                String advice = !(outcome instanceof Outcome.Loaded)
                        ? ""
                        : ", so the rows may be in the table. "
                                + (isLabelled
                                        ? "Their label keeps them from being loaded twice"
                                        : "Look before you load them again, or set a Label");
                unknown.add(new Outcome.Failed(new DatabaseFailure(
                        "The connection was lost during the commit" + advice + ". The driver says: "
                                + database.errors().messageOf(e),
                        isLabelled || advice.isEmpty())));
            }
            return unknown;
        }
    }

    /**
     * Each table is changed in a transaction of its own, so that no two locks are held at once. If another task has changed one first, the rest is
     * left for the next attempt.
     */
    private void change(TableLoad load, TablePlans plans, List<TableChange> changes) throws SQLException {
        Set<TableName> made = new HashSet<>();
        for (TableChange change : changes) {
            TableName table = change.state().table().name();
            if (made.add(OwnTable.COLUMNS.beside(table))) {
                makeOwnTables(change.state().missing(List.of(OwnTable.COLUMNS)), table);
            }
            transaction.beginChange(table);
            if (!TableState.read(database, table).hasColumnsOf(change.state())) {
                break;
            }
            List<String> done = new TableChanger(database, load.input.settings().planner.refused).apply(change);
            transaction.commit();
            done.forEach(load.input.changes());
            load.follow(change);
        }
        plans.forget(
                changes.stream().map(change -> change.state().table().name()).toList());
    }

    private void makeOwnTables(List<OwnTable> tables, TableName beside) throws SQLException {
        for (OwnTable own : tables) {
            transaction.beginChange(own.beside(beside));
            TableChanger.make(database, own, beside);
            transaction.commit();
        }
    }
}
