package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.Load;
import jsonload.planning.load.RejectListener;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Gaps;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** The passes over one input. They work in the transaction that is open, and never end it. */
final class TableLoad {
    private final Database database;
    private final TableInput input;
    private final Content content;

    /** That of the last change, if it was made for this input. */
    private Map<KeyPath, Long> ownFrom = Map.of();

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
        BindingSchedule bindings = new BindingSchedule(plan, ownFrom);
        database.transaction().beginRows(plan.table);
        try (InputStream stream = log == null ? content.streams().get() : content.openDigested();
                Input text = content.inputOf(stream);
                TableSink sink = new TableSink(
                        database, plan, bindings, input, counts, log == null ? rejects : rejects.andThen(log::add))) {
            text.retainBytes();
            Gaps gaps = sink.worthTelling(new Load(bindings.current().rows, text, sink.accounting(), sink)
                    .run()
                    .gaps());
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

    /** Reads the input for the columns and bindings that it needs. This runs no statement. */
    TableChange findChange(TablePlan plan) throws IOException {
        ownFrom = Map.of();
        return findChange(
                plan,
                database.dialect(),
                content,
                new RowAccounting(input.rejects().restart(), input.limits(), null));
    }

    static TableChange findChange(TablePlan plan, Dialect dialect, Content content, RowAccounting accounting)
            throws IOException {
        ColumnFinder finder = new ColumnFinder(plan, dialect);
        try (InputStream stream = content.streams().get();
                Input text = content.inputOf(stream)) {
            new Load(plan.bound.rows, text, accounting, finder).run();
        }
        return finder.change();
    }

    /** Takes note of a change that has been made. */
    void follow(TableChange change) {
        ownFrom = change.ownFrom();
    }
}
