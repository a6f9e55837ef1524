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

    /** The latest rows, if they are bad in a way that the cut could explain. The cut is their cause only if no other row follows them. */
    private final List<Rejected> incomplete = new ArrayList<>();

    private record Rejected(Reject reject, RowText text) {}

    /** The offset is that which the sample's first byte has in its input. */
    SampleAccount(long firstOffset, boolean isCut) {
        this.firstOffset = firstOffset;
        this.isCut = isCut;
    }

    private void onReject(Reject reject, RowText text) {
        settleUnlessLastIs(reject.row() - 1);
        incomplete.add(new Rejected(reject, text));
        if (!isCut || (reject.fault().kind() != Fault.Kind.TRUNCATED && !EnvelopePath.wasUnreadable(reject.fault()))) {
            settle();
        }
    }

    private void settleUnlessLastIs(long row) {
        if (!incomplete.isEmpty() && incomplete.getLast().reject().row() < row) {
            settle();
        }
    }

    private void settle() {
        for (Rejected row : incomplete) {
            settled.reject(row.text, row.reject.fault());
            if (badRows.size() < MAX_BAD_ROWS) {
                int start = (int) (row.reject.offset() - firstOffset);
                badRows.add(new BadRow(row.reject, start, start + row.text.length()));
            }
        }
        incomplete.clear();
    }

    /** Ends the pass. */
    void finish() {
        settleUnlessLastIs(accounting.counts().total());
        settled.counts()
                .restore(
                        accounting.counts().loaded(),
                        settled.counts().rejected(),
                        accounting.counts().filtered());
    }

    /** A sentence for the case that the cut has left no row to show. */
    Optional<String> describeCut() {
        if (incomplete.isEmpty() || counts().total() > 0) {
            return Optional.empty();
        }
        return Optional.of((incomplete.size() > 1
                        ? "A ^ path reads a value beyond the first megabyte, so its rows cannot be shown"
                        : "No row ends within the first megabyte, so none can be shown")
                + ". A load reads the whole file. Try a shorter sample");
    }

    public RowCounts counts() {
        return settled.counts();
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
