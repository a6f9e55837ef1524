package jsonload.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.database.Database;
import jsonload.database.Dialect;
import jsonload.database.OwnTable;
import jsonload.database.SqlErrors;
import jsonload.database.TableName;
import jsonload.fault.LoadFailure;
import jsonload.load.Content;
import jsonload.load.Input;
import jsonload.load.Load;
import jsonload.load.RejectListener;
import jsonload.load.RowAccounting;
import jsonload.load.RowCounts;
import jsonload.name.KeyPath;
import jsonload.option.Options;
import jsonload.plan.Gaps;
import org.jspecify.annotations.Nullable;

/** The passes over one input. They work in the transaction that is open, and never end it. */
final class TableLoad {
    private final Database database;
    private final TableInput input;
    private final Content content;

    /** The keys that get a column of their own in the course of this input. Its rows before that must still share one. */
    private final Set<KeyPath> separated = new HashSet<>();

    TableLoad(Database database, TableInput input) {
        this.database = database;
        this.input = input;
        this.content = input.content();
    }

    private BoundPlan firstPlan(TablePlan plan) {
        return separated.isEmpty() ? plan.bound : new BoundPlan(plan, plan.bound.bindings.sharing(separated));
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
        BoundPlan bound = firstPlan(plan);
        database.transaction().beginRows(plan.table);
        try (InputStream stream = log == null ? content.streams().get() : content.openDigested();
                Input text = content.inputOf(stream);
                TableSink sink = new TableSink(
                        database, plan, bound, input, counts, log == null ? rejects : rejects.andThen(log::add))) {
            text.retainBytes();
            Gaps gaps = sink.worthTelling(
                    new Load(bound.rows, text, sink.accounting(), sink).run().gaps());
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
        return findChange(
                plan,
                firstPlan(plan),
                database.dialect(),
                content,
                new RowAccounting(input.rejects().restart(), input.limits(), null));
    }

    static TableChange findChange(
            TablePlan plan, BoundPlan bound, Dialect dialect, Content content, RowAccounting accounting)
            throws IOException {
        ColumnFinder finder = new ColumnFinder(plan, bound, dialect);
        try (InputStream stream = content.streams().get();
                Input text = content.inputOf(stream)) {
            new Load(bound.rows, text, accounting, finder).run();
        }
        return finder.change();
    }

    /** Takes note of a change that has been made. */
    void follow(TableChange change) {
        separated.addAll(change.separated());
    }
}
