package jsonload.planning.load;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import org.jspecify.annotations.Nullable;

/** The account of one pass: every row is loaded, rejected or filtered. */
public final class RowCounts {
    private static final int REJECTS_KEPT = 10;

    private final List<Reject> firstRejects = new ArrayList<>(0);
    private long loaded;
    private long rejected;
    private long filtered;
    private long skipped;
    private long nulled;
    private @Nullable Long children;
    private boolean truncated;

    public void countLoaded(int nulledValues) {
        loaded++;
        nulled += nulledValues;
    }

    public void countChildren(long stored) {
        children = stored + (children == null ? 0 : children);
    }

    /** The rows that were stored in child tables. Null for a load that has none. */
    public @Nullable Long children() {
        return children;
    }

    /** Counts a row that the database passed over without an error. */
    public void countSkipped() {
        filtered++;
        skipped++;
    }

    /** Takes the counts of an earlier load of the same input. */
    public void restore(long loadedRows, long rejectedRows, long filteredRows) {
        loaded = loadedRows;
        rejected = rejectedRows;
        filtered = filteredRows;
    }

    public void countFiltered() {
        filtered++;
    }

    void count(Reject reject) {
        rejected++;
        // A database refuses a row only after later ones have been read.
        int place = firstRejects.size();
        while (place > 0 && firstRejects.get(place - 1).row() > reject.row()) {
            place--;
        }
        firstRejects.add(place, reject);
        if (firstRejects.size() > REJECTS_KEPT) {
            firstRejects.removeLast();
        }
        truncated |= reject.fault().kind() == Fault.Kind.TRUNCATED;
    }

    public void takeOver(RowCounts other) {
        loaded = other.loaded;
        filtered = other.filtered;
        rejected = other.rejected;
        truncated = other.truncated;
        firstRejects.addAll(other.firstRejects);
    }

    /** Whether any row was loaded or filtered. */
    public boolean anyGood() {
        return loaded + filtered > 0;
    }

    public long total() {
        return loaded + rejected + filtered;
    }

    public long loaded() {
        return loaded;
    }

    public long rejected() {
        return rejected;
    }

    public long filtered() {
        return filtered;
    }

    /** Those of the filtered rows that the database passed over. */
    public long skipped() {
        return skipped;
    }

    /** The values of loaded rows that became null because Strict Mode is off. */
    public long nulled() {
        return nulled;
    }

    public String describeNulled() {
        return nulled + " values did not fit and became null, because Strict Mode is off";
    }

    public boolean isTruncated() {
        return truncated;
    }

    public List<Reject> firstRejects() {
        return firstRejects;
    }
}
