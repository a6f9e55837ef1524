package jsonload.planning.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes which source fields the rows of one pass have had. */
final class MatchedSources {
    private final RowPlan.Source[] sources;

    /** The indexes of the sources that no row has had yet. */
    private final int[] unmatched;

    private int unmatchedCount;

    MatchedSources(RowPlan.Source[] sources) {
        this.sources = sources;
        this.unmatched = new int[sources.length];
        this.unmatchedCount = sources.length;
        for (int i = 0; i < unmatchedCount; i++) {
            unmatched[i] = i;
        }
    }

    /** Takes note of a row, and tells whether any source has found something in it. */
    boolean add(@Nullable Object[] slots) {
        for (int i = unmatchedCount - 1; i >= 0; i--) {
            if (slots[sources[unmatched[i]].slot()] != null) {
                unmatched[i] = unmatched[--unmatchedCount];
            }
        }
        for (RowPlan.Source source : sources) {
            if (slots[source.slot()] != null) {
                return true;
            }
        }
        return false;
    }

    /** Whether every source has found something in some row. */
    boolean isComplete() {
        return unmatchedCount == 0;
    }

    /** Marks as matched every source that the other instance does not report as unmatched. */
    void takeOver(MatchedSources other) {
        Set<String> unseen = Set.copyOf(other.unmatched());
        for (int i = unmatchedCount - 1; i >= 0; i--) {
            if (!unseen.contains(sources[unmatched[i]].name())) {
                unmatched[i] = unmatched[--unmatchedCount];
            }
        }
    }

    List<String> unmatched() {
        return unmatchedCount == 0
                ? List.of()
                : Arrays.stream(unmatched, 0, unmatchedCount)
                        .sorted()
                        .mapToObj(index -> sources[index])
                        .filter(RowPlan.Source::needed)
                        .map(RowPlan.Source::name)
                        .toList();
    }
}
