package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Pass;
import jsonload.planning.load.RejectListener;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Gaps;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** The passes over one input. They work in the transaction that is open, and never end it. */
final class TableLoad {
    private final Database database;
    private final TableInput input;
    private final Content content;

    /** That of the last change to each table, if it was made for this input. */
    private final Map<TableName, Map<KeyPath, Long>> ownFrom = new HashMap<>();

    TableLoad(Database database, TableInput input) {
        this.database = database;
        this.input = input;
        this.content = input.content();
    }

    Attempt write(TablePlan plan) throws SQLException, IOException {
        Label label = input.label();
        if (label == null) {
            return writeRows(plan, null);
        }
        database.dialect().requireFullSupport(Options.LABEL.name());
        List<OwnTable> missing = plan.state.missing(LoadLog.TABLES);
        if (!missing.isEmpty()) {
            return new Attempt.NeedsOwnTables(missing);
        }
        try (LoadLog log = new LoadLog(database, plan.table.name(), label)) {
            try {
                log.claim();
            } catch (SQLException e) {
                if (database.errors().causeOf(e) != SqlErrors.Cause.ROW) {
                    throw e;
                }
                return new Attempt.LabelRefused(e);
            }
            return writeRows(plan, log);
        }
    }

    private Attempt writeRows(TablePlan plan, @Nullable LoadLog log) throws SQLException, IOException {
        RejectListener rejects = input.rejects();
        RowCounts counts = rejects.restart();
        for (TableState each : plan.state.withDescendants().toList()) {
            database.transaction().beginRows(each.table());
        }
        try (InputStream stream = log == null ? content.streams().get() : content.openDigested();
                Input text = content.inputOf(stream);
                TableSink sink = new TableSink(
                        database, plan, ownFrom, input, counts, log == null ? rejects : rejects.andThen(log::add))) {
            text.retainBytes();
            Pass pass = Pass.of(sink.firstPlan(), text, sink.accounting(), sink);
            pass.run();
            sink.finish();
            pass.finish();
            Gaps gaps = sink.worthTelling(pass.feed().gaps());
            if (log != null) {
                log.finish(Content.checksum((DigestInputStream) stream), counts);
            }
            rejects.flush();
            String envelope = counts.total() == 1 && counts.loaded() == 1 && !plan.projection.options.namesSources()
                    ? text.envelopeHint()
                    : "";
            return new Attempt.Written(
                    gaps,
                    envelope.isEmpty()
                            ? plan.warnings
                            : Stream.concat(
                                            plan.warnings.stream(),
                                            Stream.of("The whole input has loaded as one row" + envelope))
                                    .toList());
        } catch (TableSink.ChangeNeeded e) {
            return new Attempt.NeedsChange();
        }
    }

    /** Takes the counts of the earlier load with this label, which must have had the same content. Tells whether there was one. */
    boolean repeatEarlierLoad(TableName table) throws SQLException, IOException {
        LoadLog.Earlier earlier;
        try (LoadLog log = new LoadLog(database, table, requireNonNull(input.label()))) {
            earlier = log.earlier();
        }
        if (earlier == null) {
            return false;
        }
        try (DigestInputStream stream = content.openDigested()) {
            if (!Content.checksum(stream).equals(earlier.checksum())) {
                throw new LoadFailure("This Label has been used for other content in the table " + table
                        + ". Give each input a label of its own");
            }
        }
        input.rejects().restart().restore(earlier.loaded(), earlier.rejected(), earlier.filtered());
        return true;
    }

    /** Reads the input for the tables, columns and bindings that it needs. This changes nothing. */
    List<TableChange> findChanges(TablePlan plan, TablePlanner planner) throws IOException, SQLException {
        return ChangeFinder.find(
                        plan,
                        planner,
                        database,
                        content,
                        () -> new RowAccounting(input.rejects().restart(), input.limits(), null))
                .changes();
    }

    /** Takes note of a change that has been made. */
    void follow(TableChange change) {
        ownFrom.computeIfAbsent(change.state().table().name(), unused -> new HashMap<>())
                .putAll(change.ownFrom());
    }
}
