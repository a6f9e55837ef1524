package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jsonload.model.fault.Fault;
import jsonload.planning.expression.SqlTemplate;
import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.rows.Origin;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import jsonload.writing.table.Label;
import jsonload.writing.table.Outcome;
import jsonload.writing.table.TableInput;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TableSettings;
import org.apache.commons.lang3.StringUtils;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.jspecify.annotations.Nullable;

/** One FlowFile on its way into a table, and the report of its rows. */
final class TableJob {
    private static final int MAX_CHANGES_LENGTH = 8192;

    final Job job;
    final TableInput input;
    private final RowReport report;
    private final ComponentLog log;
    private final long start = System.nanoTime();
    private @Nullable Outcome outcome;

    /** The label is null for none. */
    TableJob(
            Job job,
            RowReport report,
            ComponentLog log,
            LoadPlan<TableSettings> plan,
            TableName table,
            @Nullable String label) {
        this.job = job;
        this.report = report;
        this.log = log;
        InputFormat format = job.formatOf(plan.format());
        this.input = new TableInput(
                plan.loader(),
                table,
                new Content(job::read, job.input.getSize(), format, job.arguments),
                plan.limits(),
                label == null ? null : labelOf(label, format),
                report,
                this::reportChange);
    }

    static LoadPlan<TableSettings> compile(Map<String, String> texts, TableOptions table) {
        return new LoadPlan<>(
                InputFormat.of(texts),
                table.write() == TableOptions.Write.REPLACE ? Limits.ofReplacement(texts) : Limits.ofProcessor(texts),
                new TableSettings(ColumnOptions.of(texts), table));
    }

    /** See {@link TableInput#table}. The map has Table Name and Database Schema. */
    static TableName tableOf(Map<String, String> names, Settings settings) {
        String expression = settings.texts().get(Options.TABLE_FROM_ROW.name());
        if (StringUtils.isBlank(expression)) {
            return TableOptions.tableOf(names);
        }
        return new TableName(
                Options.DATABASE_SCHEMA.find(names).orElse(null),
                SqlTemplate.withArguments(expression, settings.arguments()).strip());
    }

    /** It is known once {@link TableJobs} has run. */
    Outcome outcome() {
        return requireNonNull(outcome);
    }

    boolean isSettled() {
        return outcome != null;
    }

    /** Reports all but a failure, which is left to the caller. The address is that of the database. */
    void settle(Outcome own, String address) {
        outcome = own;
        try {
            report.close();
        } catch (IOException e) {
            // The rejects of a load that is committed have been written before, so this one has failed already.
            log.debug("{}: its rejects could not be written", job.input, e);
        }
        if (own instanceof Outcome.Duplicate(TableName table)) {
            log.warn(
                    "{}: the label {} has been loaded into {} before, so nothing was stored. To load it again, delete its row from {}",
                    job.input,
                    Fault.quote(requireNonNull(input.label()).text()),
                    table,
                    OwnTable.LOADS.tableName());
        } else if (own
                instanceof Outcome.Loaded(List<TableName> tables, Mismatches mismatches, List<String> warnings)) {
            report.finish(mismatches, warnings, log);
            // The event is not forced, because NiFi writes a forced one separately and then adds a second event for the
            // changed attributes.

            job.session
                    .getProvenanceReporter()
                    .send(
                            job.input,
                            address,
                            report.counts().loaded() + " rows into " + StringUtils.join(tables, ", "),
                            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                            false);
        }
    }

    /** A change stays even if the load then fails, so it is told at once. */
    private void reportChange(String change) {
        log.warn("{}: Table Changes has {}", job.input, StringUtils.abbreviate(change, MAX_CHANGES_LENGTH));
        job.attributes.merge(
                Attributes.CHANGES,
                StringUtils.abbreviate(change, MAX_CHANGES_LENGTH),
                (earlier, later) -> StringUtils.abbreviate(earlier + "; " + later, MAX_CHANGES_LENGTH));
    }

    /** The pieces of one file all inherit its label, so each piece's offset is appended to tell them apart. */
    private Label labelOf(String label, InputFormat format) {
        String suffix =
                format.origin() == Origin.START ? "" : "@" + format.origin().offset();
        return new Label(label + suffix, Objects.toString(job.input.getAttribute(CoreAttributes.FILENAME.key()), ""));
    }
}
