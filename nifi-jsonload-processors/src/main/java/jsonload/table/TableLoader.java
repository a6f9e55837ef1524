package jsonload.table;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import jsonload.database.Database;
import jsonload.database.DatabaseFailure;
import jsonload.database.SqlErrors;
import jsonload.database.Table;
import jsonload.database.TableName;
import jsonload.fault.LoadFailure;
import jsonload.load.Content;
import jsonload.load.Input;
import jsonload.load.Limits;
import jsonload.load.Load;
import jsonload.load.RejectListener;
import jsonload.load.RowAccounting;
import jsonload.load.RowCounts;
import jsonload.option.ColumnOptions;
import jsonload.option.Options;
import jsonload.plan.Gaps;
import jsonload.plan.RowPlan;
import org.jspecify.annotations.Nullable;

/** Loads inputs into one table, each in one transaction. Threads share it. */
public final class TableLoader {
    /** Each round but the last follows a change to the table, by this load or by another. */
    private static final int MAX_ROUNDS = 32;

    /** With {@code duplicate}, the label had been loaded, and nothing was stored. */
    public record Result(TableName table, boolean duplicate, Gaps gaps) {}

    /** What a load would do: the statements that come first, and the plan for the rows as far as the table has their columns. */
    public record Preview(Table table, RowPlan plan, List<String> statements) {}

    private final Catalog<TablePlan> catalog;
    private final Limits limits;

    public TableLoader(ColumnOptions columns, TableOptions options, Limits limits) {
        this.catalog = new Catalog<>(options, (table, database) -> new TablePlan(columns, options, table, database));
        this.limits = limits;
    }

    /**
     * Writes the rows and commits. Most inputs fit the table as it is, so that is tried first; at the first value without a
     * column, the load starts again with a pass that finds the columns.
     */
    public Result load(Database database, Content content, @Nullable Label label, RejectListener rejects)
            throws IOException {
        try {
            boolean nothingToMake = false;
            for (int round = 0; round < MAX_ROUNDS; round++) {
                TablePlan plan = catalog.current(database, true);
                try (LoadLog log = label == null ? null : new LoadLog(database, plan.table.name(), label)) {
                    SQLException unclaimed = log == null ? null : claim(database, log);
                    if (log != null && unclaimed != null) {
                        if (isDuplicate(database, log, unclaimed, plan.table.name(), content, rejects)) {
                            return new Result(plan.table.name(), true, Gaps.NONE);
                        }
                        continue;
                    }
                    Gaps gaps = plan.needsColumnsFirst() && !nothingToMake
                            ? null
                            : write(database, plan, content, log, rejects);
                    if (gaps != null) {
                        return new Result(plan.table.name(), false, gaps);
                    }
                }
                database.transaction().rollback();
                if (nothingToMake) {
                    throw new LoadFailure("The rows have only nulls, so there is no column to make the table "
                            + plan.table.name() + " of");
                }
                List<String> statements = findColumns(database, plan, content, rejects.restart());
                nothingToMake = statements.isEmpty();
                change(database, statements, () -> !sameColumns(plan.table, catalog.current(database, false).table));
            }
            throw new DatabaseFailure("The table keeps being changed by others", true);
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    private static boolean sameColumns(Table one, Table other) {
        return one.names().equals(other.names());
    }

    /** Null when the label is now this load's. */
    private static @Nullable SQLException claim(Database database, LoadLog log) throws SQLException {
        database.dialect().requireFullSupport(Options.LABEL.name());
        try {
            log.claim();
            return null;
        } catch (SQLException e) {
            if (database.errors().causeOf(e) == SqlErrors.Cause.PASSING) {
                throw e;
            }
            database.transaction().rollback();
            return e;
        }
    }

    /** Finds why a label could not be claimed. False when its tables were missing, and are there now. */
    private static boolean isDuplicate(
            Database database,
            LoadLog log,
            SQLException unclaimed,
            TableName table,
            Content content,
            RejectListener rejects)
            throws SQLException, IOException {
        database.transaction().begin();
        if (database.errors().causeOf(unclaimed) != SqlErrors.Cause.ROW) {
            List<String> missing = LoadLog.missingTables(database, table);
            database.transaction().rollback();
            if (missing.isEmpty() && !database.errors().isMissingTable(unclaimed)) {
                throw unclaimed;
            }
            change(
                    database,
                    missing,
                    () -> !LoadLog.missingTables(database, table).equals(missing));
            return false;
        }
        LoadLog.Earlier earlier = log.earlier();
        database.transaction().rollback();
        if (earlier == null) {
            throw unclaimed;
        }
        try (DigestInputStream stream = content.openDigested()) {
            if (!Content.checksum(stream).equals(earlier.checksum())) {
                throw new LoadFailure("This Label has been used for other content in the table " + table
                        + ". Give each input a label of its own");
            }
        }
        rejects.restart().restore(earlier.loaded(), earlier.rejected(), earlier.filtered());
        return true;
    }

    /** Null when a row needs a new column. */
    private @Nullable Gaps write(
            Database database, TablePlan plan, Content content, @Nullable LoadLog log, RejectListener rejects)
            throws SQLException, IOException {
        RowCounts counts = rejects.restart();
        database.transaction().beginRows(plan.table);
        Gaps gaps;
        boolean sound;
        try (InputStream stream = log == null ? content.streams().get() : content.openDigested();
                Input input = content.inputOf(stream);
                TableSink sink = new TableSink(
                        database, plan, counts, limits, log == null ? rejects : rejects.andThen(log::add))) {
            input.retainBytes();
            gaps = sink.worthTelling(
                    new Load(plan.rows, input, sink.accounting(), sink).run().gaps());
            sound = sink.finish(log != null);
            if (log != null) {
                log.finish(Content.checksum((DigestInputStream) stream), counts);
            }
        } catch (TableSink.ColumnNeeded e) {
            return null;
        }
        rejects.flush();
        if (sound) {
            database.transaction().commit();
        }
        return gaps;
    }

    private List<String> findColumns(Database database, TablePlan plan, Content content, RowCounts counts)
            throws SQLException, IOException {
        NewColumns columns = new NewColumns(plan, database);
        try (InputStream stream = content.streams().get();
                Input input = content.inputOf(stream)) {
            new Load(plan.rows, input, new RowAccounting(counts, limits, null), columns).run();
        }
        return columns.statements();
    }

    private interface Check {
        boolean holds() throws SQLException;
    }

    /** Commits statements. They may fail where another task has just made the same change. */
    private static void change(Database database, List<String> statements, Check changedByAnother) throws SQLException {
        try {
            database.transaction().begin();
            for (String statement : statements) {
                database.sql().execute(statement);
            }
            database.transaction().commit();
        } catch (SQLException e) {
            if (database.errors().causeOf(e) == SqlErrors.Cause.PASSING) {
                throw e;
            }
            database.transaction().rollback();
            if (!changedByAnother.holds()) {
                throw e;
            }
        }
    }

    /** Changes nothing. Without a sample, no new column is known. */
    public Preview preview(Database database, @Nullable Content sample, boolean labelled) throws IOException {
        try {
            TablePlan plan = catalog.current(database, false);
            List<String> statements = new ArrayList<>();
            if (labelled) {
                database.dialect().requireFullSupport(Options.LABEL.name());
                statements.addAll(LoadLog.missingTables(database, plan.table.name()));
            }
            if (plan.mayChange && sample != null) {
                statements.addAll(findColumns(database, plan, sample, new RowCounts()));
            }
            return new Preview(plan.table, plan.rows, statements);
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }
}
