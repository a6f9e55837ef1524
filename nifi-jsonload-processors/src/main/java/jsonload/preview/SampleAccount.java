package jsonload.preview;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.planning.load.Limits;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** The account of one pass over a sample. It is held against the limits only afterwards, so that all of the sample is seen. */
public final class SampleAccount {
    private static final int MAX_BAD_ROWS = 100;

    final RowAccounting accounting = new RowAccounting(new RowCounts(), Limits.NONE, this::onReject);

    /** It lacks the row in which the sample was cut. */
    private final RowAccounting settled = RowAccounting.of(Limits.NONE);

    private final List<BadRow> badRows = new ArrayList<>();
    private final long firstOffset;
    private @Nullable Runnable last;
    private boolean isLastTruncated;

    /** The offset is that which the sample's first byte has in its input. */
    SampleAccount(long firstOffset) {
        this.firstOffset = firstOffset;
    }

    private void onReject(Reject reject, RowText text) {
        settleLast();
        isLastTruncated = reject.fault().kind() == Fault.Kind.TRUNCATED;
        last = () -> {
            settled.reject(text, reject.fault());
            if (badRows.size() < MAX_BAD_ROWS) {
                int start = (int) (reject.offset() - firstOffset);
                badRows.add(new BadRow(reject, start, start + text.length()));
            }
        };
    }

    private void settleLast() {
        if (last != null) {
            last.run();
            last = null;
        }
    }

    /** Ends the pass. The row in which a sample was cut is not bad in its file, so it is left out. */
    void finish(boolean isCut) {
        if (!isCut || !isLastTruncated) {
            settleLast();
        }
        settled.counts()
                .restore(
                        accounting.counts().loaded(),
                        settled.counts().rejected(),
                        accounting.counts().filtered());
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
