package jsonload.writing.table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.Gaps;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import jsonload.writing.database.Transaction;
import jsonload.writing.database.UncheckedSqlException;
import org.jspecify.annotations.Nullable;

/** Loads inputs into one table, each in one transaction. It alone begins and commits transactions. Threads share it. */
public final class TableLoader {
    /** How often a load starts again, after a change of its own or of another task, before it gives up for now. */
    private static final int MAX_ATTEMPTS = 40;

    /** With {@code duplicate}, the label had been loaded, and nothing was stored. */
    public record Result(TableName table, boolean duplicate, Gaps gaps, List<String> warnings) {}

    private final TablePlanner planner;
    private final TableCache<TablePlanner.Compiled> plans;

    public TableLoader(ColumnOptions columns, TableOptions options) {
        this.planner = new TablePlanner(columns, options);
        this.plans = new TableCache<>(planner);
    }

    /** Writes the rows and commits. */
    public Result load(Database database, TableInput input) throws IOException {
        try {
            return attemptUntilSettled(database, input);
        } catch (SQLException e) {
            throw database.failure(e);
        } catch (UncheckedSqlException e) {
            throw database.failure(e.error());
        }
    }

    /**
     * Most inputs fit the table as it is, so that is tried first. At the first row that does not, the table is changed for the whole
     * input, and the load starts again.
     */
    private Result attemptUntilSettled(Database database, TableInput input) throws SQLException, IOException {
        Transaction transaction = database.transaction();
        TableLoad load = new TableLoad(database, input);
        boolean mayNeedChange = true;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            transaction.begin();
            TablePlan plan = plans.current(database, input.table()).plan();
            TableName table = plan.table.name();
            // A missing table is made before the label is tried, since its old labels do not count.
            boolean isMadeFirst = plan.table.has(Table.Trait.ABSENT) && mayNeedChange;
            switch (isMadeFirst ? new Attempt.NeedsChange() : write(database, load, plan)) {
                case Attempt.Written(Gaps gaps, List<String> warnings) -> {
                    commit(database, input.label() != null);
                    return new Result(table, false, gaps, warnings);
                }
                case Attempt.LabelRefused(SQLException error) -> {
                    transaction.rollback();
                    if (!load.repeatEarlierLoad(table)) {
                        throw error;
                    }
                    return new Result(table, true, Gaps.NONE, List.of());
                }
                case Attempt.NeedsOwnTables(List<OwnTable> tables) -> {
                    transaction.rollback();
                    makeOwnTables(database, tables, table);
                    plans.forget(input.table());
                }
                case Attempt.Outdated outdated -> plans.forget(input.table());
                case Attempt.NeedsChange needsChange -> {
                    transaction.rollback();
                    if (!mayNeedChange) {
                        throw new LoadFailure(
                                "The rows have only nulls, so there is no column to make the table " + table + " of");
                    }
                    mayNeedChange = change(database, plan, load, input.changes());
                    plans.forget(input.table());
                }
            }
        }
        throw new DatabaseFailure("The table keeps being changed by others", true);
    }

    /** Another task may widen a column between the look at the table and the first row, which then fails for no fault of its own. */
    private Attempt write(Database database, TableLoad load, TablePlan plan) throws SQLException, IOException {
        try {
            return load.write(plan);
        } catch (SQLException | UncheckedSqlException | DatabaseFailure e) {
            if (hasOtherTypes(database, plan.state)) {
                return new Attempt.Outdated();
            }
            throw e;
        }
    }

    private boolean hasOtherTypes(Database database, TableState state) {
        try {
            database.transaction().rollback();
            for (TableState each : state.withDescendants().toList()) {
                if (!TableState.read(database, each.table().name()).hasTypesOf(each)) {
                    return true;
                }
            }
            return false;
        } catch (SQLException | DatabaseFailure lost) {
            return false;
        }
    }

    /** Without an answer, nobody knows whether the rows are stored. Only a label makes it safe to load them again. */
    private static void commit(Database database, boolean isLabelled) throws SQLException {
        try {
            database.transaction().commit();
        } catch (SQLException e) {
            if (database.sql().isConnected()) {
                throw e;
            }
            throw new DatabaseFailure(
                    "The connection was lost during the commit, so the rows may be in the table. "
                            + (isLabelled
                                    ? "Their label keeps them from being loaded twice"
                                    : "Look before you load them again, or set a Label")
                            + ". The driver says: " + database.errors().messageOf(e),
                    isLabelled);
        }
    }

    /**
     * Tells whether the input needs any change. Each table is changed in a transaction of its own, so that no two locks are held at once. If
     * another task has changed one first, the rest is left for the next attempt.
     */
    private boolean change(Database database, TablePlan plan, TableLoad load, Consumer<String> listener)
            throws SQLException, IOException {
        List<TableChange> changes = load.findChanges(plan, planner);
        if (changes.isEmpty()) {
            return false;
        }
        makeOwnTables(database, plan.state.missing(List.of(OwnTable.COLUMNS)), plan.table.name());
        for (TableChange change : changes) {
            TableName table = change.state().table().name();
            database.transaction().beginChange(table);
            if (!TableState.read(database, table).hasColumnsOf(change.state())) {
                database.transaction().rollback();
                break;
            }
            List<String> done = new TableChanger(database, planner.refused).apply(change);
            database.transaction().commit();
            done.forEach(listener);
            load.follow(change);
        }

        return true;
    }

    private void makeOwnTables(Database database, List<OwnTable> tables, TableName beside) throws SQLException {
        for (OwnTable own : tables) {
            database.transaction().beginChange(own.beside(beside));
            new TableChanger(database, planner.refused).make(own, beside);
            database.transaction().commit();
        }
    }

    /** Changes nothing. Without a sample, no new column is known. */
    public TablePreview preview(
            Database database, TableName table, @Nullable Content sample, Limits limits, boolean labelled)
            throws IOException {
        try {
            return TablePreview.of(plans.current(database, table).plan(), planner, database, sample, limits, labelled);
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }
}
