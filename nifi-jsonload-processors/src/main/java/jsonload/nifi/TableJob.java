package jsonload.nifi;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jsonload.model.fault.Fault;
import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.InputFormat;
import jsonload.reading.rows.Origin;
import jsonload.writing.database.Database;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import jsonload.writing.table.Label;
import jsonload.writing.table.RunningLoads;
import jsonload.writing.table.TableInput;
import jsonload.writing.table.TableLoader;
import jsonload.writing.table.TableOptions;
import org.apache.commons.lang3.StringUtils;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.jspecify.annotations.Nullable;

/** Loads a job's content into a table, and reports its rows. */
final class TableJob {
    private static final int MAX_CHANGES_LENGTH = 8192;

    private final Job job;
    private final RowReport report;
    private final ComponentLog log;

    TableJob(Job job, RowReport report, ComponentLog log) {
        this.job = job;
        this.report = report;
        this.log = log;
    }

    static LoadPlan<TableLoader> compile(Map<String, String> texts, TableOptions table) {
        return new LoadPlan<>(
                InputFormat.of(texts), Limits.ofProcessor(texts), new TableLoader(ColumnOptions.of(texts), table));
    }

    /** The label is null for none. */
    TableLoader.Result run(
            LoadPlan<TableLoader> plan, TableName table, DBCPService pool, RunningLoads running, @Nullable String label)
            throws IOException {
        long start = System.nanoTime();
        TableLoader.Result result;
        String uri;
        try (report;
                RunningLoads.Running load = running.start()) {
            InputFormat format = job.formatOf(plan.format());
            Content content =
                    new Content(() -> job.session.read(job.input), job.input.getSize(), format, job.arguments);
            TableInput input = new TableInput(
                    table,
                    content,
                    plan.limits(),
                    label == null ? null : labelOf(label, format),
                    report,
                    this::reportChange);
            Database database = load.open(() -> pool.getConnection(job.input.getAttributes()));
            uri = database.address();
            result = plan.loader().load(database, input);
        }
        if (result.duplicate()) {
            log.warn(
                    "{}: the label {} has been loaded into {} before, so nothing was stored. To load it again, delete its row from {}",
                    job.input,
                    Fault.quote(String.valueOf(label)),
                    result.table(),
                    OwnTable.LOADS.tableName());
        } else {
            report.finish(result.gaps(), result.warnings(), log);
            job.session
                    .getProvenanceReporter()
                    .send(
                            job.input,
                            uri,
                            report.counts().loaded() + " rows into " + result.table(),
                            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
        return result;
    }

    /** A change stays even if the load then fails, so it is told at once. */
    private void reportChange(String change) {
        log.warn("{}: Table Changes has {}", job.input, StringUtils.abbreviate(change, MAX_CHANGES_LENGTH));
        job.attributes.merge(
                Attributes.CHANGES,
                StringUtils.abbreviate(change, MAX_CHANGES_LENGTH),
                (earlier, later) -> StringUtils.abbreviate(earlier + "; " + later, MAX_CHANGES_LENGTH));
    }

    /** Pieces of one file share its attributes, and so its label. */
    private Label labelOf(String label, InputFormat format) {
        String suffix =
                format.origin() == Origin.START ? "" : "@" + format.origin().offset();
        return new Label(label + suffix, Objects.toString(job.input.getAttribute(CoreAttributes.FILENAME.key()), ""));
    }
}
