package jsonload.planning.load;

import java.math.BigDecimal;
import java.util.Map;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.option.Options;
import org.jspecify.annotations.Nullable;

/** How many bad rows an input may have before it fails as a whole. */
public record Limits(@Nullable Long maxBadRows, @Nullable BigDecimal maxRatio, Unlimited otherwise) {
    public static final Limits NONE = new Limits(null, null, Unlimited.ANY);

    /** What holds when neither limit is set. */
    public enum Unlimited {
        ANY,
        /** Bad rows and no other kind mean a wrong file or a wrong setting. */
        NEEDS_A_GOOD_ROW,
        /** A reader has nowhere to put a bad row. */
        NO_BAD_ROW,
        /** In a replace no row may be bad, since the stored row that it stands for could be deleted. */
        WHOLE_TABLE
    }

    public static Limits ofReader(Map<String, String> texts) {
        return of(texts, Unlimited.NO_BAD_ROW);
    }

    public static Limits ofProcessor(Map<String, String> texts) {
        return of(
                texts,
                Options.WHEN_NO_ROW_IS_GOOD.get(texts) == Options.WhenNoRowIsGood.FAIL
                        ? Unlimited.NEEDS_A_GOOD_ROW
                        : Unlimited.ANY);
    }

    /** For an input that replaces all the rows of a table. */
    public static Limits ofReplacement(Map<String, String> texts) {
        return of(texts, Unlimited.WHOLE_TABLE);
    }

    private static Limits of(Map<String, String> texts, Unlimited otherwise) {
        Long maxBadRows = Options.MAX_BAD_ROWS.find(texts).orElse(null);
        BigDecimal maxRatio = Options.MAX_FILTER_RATIO.find(texts).orElse(null);
        return new Limits(maxBadRows, maxRatio, maxBadRows == null && maxRatio == null ? otherwise : Unlimited.ANY);
    }

    /** Fails an input that no later row can save. */
    void checkSoFar(RowCounts counts) {
        if (counts.rejected() == 0) {
            return;
        }
        if (otherwise == Unlimited.NO_BAD_ROW) {
            throw new LoadFailure("Bad JSON at " + counts.firstRejects().getFirst());
        } else if (otherwise == Unlimited.WHOLE_TABLE) {
            throw failure("A bad row fails a replace, unless Max Bad Rows or Max Filter Ratio allows it", counts);
        }
        boolean limitsRatio = maxRatio != null && maxRatio.compareTo(BigDecimal.ONE) < 0;
        if (counts.isTruncated() && (maxBadRows != null || limitsRatio)) {
            throw failure(
                    "The input is truncated, so its bad rows cannot be counted against "
                            + (maxBadRows != null ? "Max Bad Rows" : "Max Filter Ratio"),
                    counts);
        }
        if (maxBadRows != null && counts.rejected() > maxBadRows) {
            throw failure("More rows are bad than Max Bad Rows (" + maxBadRows + ") allows", counts);
        }
    }

    public void checkAtEnd(RowCounts counts) {
        checkSoFar(counts);
        long selected = counts.rejected() + counts.loaded();
        if (maxRatio != null
                && BigDecimal.valueOf(counts.rejected()).compareTo(maxRatio.multiply(BigDecimal.valueOf(selected)))
                        > 0) {
            throw failure(
                    "%s of %s rows are bad, more than Max Filter Ratio (%s) allows"
                            .formatted(counts.rejected(), selected, maxRatio),
                    counts);
        }
        if (otherwise == Unlimited.NEEDS_A_GOOD_ROW && counts.rejected() > 0 && counts.rejected() == counts.total()) {
            throw failure("No row is good, which points to a wrong file or setting (see When No Row Is Good)", counts);
        }
    }

    private static LoadFailure failure(String cause, RowCounts counts) {
        return new LoadFailure(
                cause + ". The first bad one is " + counts.firstRejects().getFirst());
    }
}
