package jsonload.nifi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RejectListener;
import jsonload.planning.load.RejectWriter;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.rows.RowText;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** Tells what became of a job's rows: in the FlowFile for rejected, in attributes and counters, and in one warning. */
final class RowReport implements RejectListener, AutoCloseable {
    static final Relationship REJECTED = new Relationship.Builder()
            .name("rejected")
            .description("The bad rows, if there are any, as Rejected Format says")
            .build();

    private final Job job;
    private final Map<String, String> texts;
    private final Output rejects;
    private RowCounts counts = new RowCounts();
    private @Nullable RejectWriter writer;

    RowReport(Job job, Map<String, String> texts) {
        this.job = job;
        this.texts = texts;
        this.rejects = new Output(job);
    }

    RowCounts counts() {
        return counts;
    }

    @Override
    public RowCounts restart() {
        try {
            writer = null;
            rejects.discard();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        counts = new RowCounts();
        return counts;
    }

    @Override
    public void accept(Reject reject, RowText row) {
        try {
            if (writer == null) {
                writer = new RejectWriter(
                        rejects.stream(), Options.REJECTED_FORMAT.get(texts), Options.CHARACTER_SET.get(texts));
            }
            writer.write(reject, row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void flush() throws IOException {
        try (rejects) {
            if (writer != null) {
                writer.close();
                rejects.describe(counts.rejected(), writer.mimeType());
                writer = null;
            }
        }
    }

    /** Notes the counts, whether or not the job has failed. */
    @Override
    public void close() throws IOException {
        job.attributes.putAll(Attributes.of(counts));
        job.attributes.put(Attributes.BYTES, Long.toString(job.input.getSize()));
        job.firstRejects = counts.firstRejects();
        flush();
    }

    /** Reports a job that has succeeded, once this is closed. */
    void finish(Mismatches mismatches, List<String> warnings, ComponentLog log) {
        if (!mismatches.unmatched().isEmpty()) {
            job.attributes.put(Attributes.UNMATCHED, String.join(", ", mismatches.unmatched()));
        }
        if (!mismatches.ignoredKeys().isEmpty()) {
            job.attributes.put(Attributes.IGNORED, String.join(", ", mismatches.ignoredKeys()));
        }
        rejects.transfer(REJECTED);
        count("Rows loaded", counts.loaded());
        count("Rows rejected", counts.rejected());
        count("Rows filtered", counts.filtered());
        String summary = Summary.of(counts, "rejected", mismatches);
        String warning =
                warnings.isEmpty() ? summary : (summary.isEmpty() ? "" : summary + ". ") + String.join(". ", warnings);
        if (!warning.isEmpty()) {
            log.warn("{}: {}", job.input, warning);
        }
    }

    private void count(String counter, long rows) {
        if (rows > 0) {
            job.session.adjustCounter(counter, rows, false);
        }
    }
}
