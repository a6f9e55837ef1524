package jsonload.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jsonload.model.fault.Fault;
import jsonload.planning.load.Limits;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.reading.rows.EnvelopePath;
import jsonload.reading.rows.RowText;

/** The account of one pass over a sample. It is held against the limits only afterwards, so that all of the sample is seen. */
public final class SampleAccount {
    private static final int MAX_BAD_ROWS = 100;

    final RowAccounting accounting = new RowAccounting(new RowCounts(), Limits.NONE, this::onReject);

    /** It lacks the rows that are bad only because the sample was cut. */
    private final RowAccounting settled = RowAccounting.of(Limits.NONE);

    private final List<BadRow> badRows = new ArrayList<>();
    private final long firstOffset;
    private final boolean isCut;
    private long incomplete;

    /** Those of the incomplete rows that are whole themselves, and lack only the value of a {@code ^} path. */
    private long withoutEnvelope;

    /** The offset is that which the sample's first byte has in its input. */
    SampleAccount(long firstOffset, boolean isCut) {
        this.firstOffset = firstOffset;
        this.isCut = isCut;
    }

    private void onReject(Reject reject, RowText text) {
        boolean lacksEnvelope = EnvelopePath.wasBeyondEnd(reject.fault());
        if (isCut && (reject.fault().kind() == Fault.Kind.TRUNCATED || lacksEnvelope)) {
            incomplete++;
            withoutEnvelope += lacksEnvelope ? 1 : 0;
            return;
        }
        settled.reject(text, reject.fault());
        if (badRows.size() < MAX_BAD_ROWS) {
            int start = (int) (reject.offset() - firstOffset);
            badRows.add(new BadRow(reject, start, start + text.length()));
        }
    }

    /** Ends the pass. */
    void finish() {
        settled.counts()
                .restore(
                        accounting.counts().loaded(),
                        settled.counts().rejected(),
                        accounting.counts().filtered());
    }

    /** A sentence for the case that the cut has cost most of the rows. */
    Optional<String> describeCut() {
        if (incomplete <= counts().total()) {
            return Optional.empty();
        }
        return Optional.of((incomplete > 1
                        ? "A ^ path reads a value beyond the first megabyte, so its rows cannot be shown"
                        : "No row ends within the first megabyte, so none can be shown")
                + ". A load reads the whole file. Try a shorter sample");
    }

    public RowCounts counts() {
        return settled.counts();
    }

    /** The counts if every whole row that the cut hides is good. A load reads those rows, but may also filter or reject them. */
    RowCounts bestCounts() {
        RowCounts best = new RowCounts();
        best.takeOver(counts());
        best.restore(counts().loaded() + withoutEnvelope, counts().rejected(), counts().filtered());
        return best;
    }

    /** The first of them. */
    public List<BadRow> badRows() {
        return badRows;
    }

    /** The counts in a sentence. */
    public String summary() {
        RowCounts counts = counts();
        return "%s %s: %s loaded, %s rejected, %s filtered"
                .formatted(
                        counts.total(),
                        counts.total() == 1 ? "row" : "rows",
                        counts.loaded(),
                        counts.rejected(),
                        counts.filtered());
    }
}
