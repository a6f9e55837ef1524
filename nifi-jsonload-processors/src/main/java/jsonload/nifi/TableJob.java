package jsonload.nifi;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jsonload.database.Database;
import jsonload.load.Content;
import jsonload.load.Limits;
import jsonload.option.ColumnOptions;
import jsonload.option.InputFormat;
import jsonload.rows.Origin;
import jsonload.table.Connections;
import jsonload.table.Label;
import jsonload.table.TableLoader;
import jsonload.table.TableOptions;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.jspecify.annotations.Nullable;

/** Loads a job's content into a table, and reports its rows. */
final class TableJob {
    private TableJob() {}

    static LoadPlan<TableLoader> compile(Map<String, String> texts, TableOptions table) {
        Limits limits = Limits.ofProcessor(texts);
        return new LoadPlan<>(InputFormat.of(texts), limits, new TableLoader(ColumnOptions.of(texts), table, limits));
    }

    /** The label is null for none. */
    static TableLoader.Result run(
            Job job,
            RowReport report,
            LoadPlan<TableLoader> plan,
            DBCPService pool,
            @Nullable String label,
            ComponentLog log)
            throws IOException {
        long start = System.nanoTime();
        TableLoader.Result result;
        String uri;
        try (report) {
            InputFormat format = job.formatOf(plan.format());
            // Pieces of one file share its attributes, and so its label.
            String suffix =
                    format.origin() == Origin.START ? "" : "@" + format.origin().offset();
            Label own = label == null
                    ? null
                    : new Label(
                            label + suffix,
                            Objects.toString(job.input.getAttribute(CoreAttributes.FILENAME.key()), ""));
            try (Database database = Connections.open(() -> pool.getConnection(job.input.getAttributes()))) {
                uri = database.address();
                result = plan.loader()
                        .load(
                                database,
                                new Content(() -> job.session.read(job.input), job.input.getSize(), format),
                                own,
                                report);
            }
        }
        if (!result.duplicate()) {
            report.finish(result.gaps(), log);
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
}
