package jsonload.planning.load;

import java.util.function.BiConsumer;
import jsonload.model.fault.Fault;
import jsonload.planning.plan.RowValidator;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** Counts the bad rows of a pass, holds them against the limits, and hands them to a listener. */
public final class RowAccounting {
    private final RowCounts counts;
    private final Limits limits;
    private final @Nullable BiConsumer<Reject, RowText> onReject;

    public RowAccounting(RowCounts counts, Limits limits, @Nullable BiConsumer<Reject, RowText> onReject) {
        this.counts = counts;
        this.limits = limits;
        this.onReject = onReject;
    }

    /** An accounting that only counts. */
    public static RowAccounting of(Limits limits) {
        return new RowAccounting(new RowCounts(), limits, null);
    }

    public RowCounts counts() {
        return counts;
    }

    public Limits limits() {
        return limits;
    }

    /** Moves to the next good row, which the caller counts, and tells whether there is one. */
    public boolean nextGoodRow(RowScanner scanner, RowValidator validator) {
        while (scanner.next()) {
            Fault damage = scanner.damage();
            Fault fault = damage == null ? validator.read(scanner.open()) : damage;
            if (fault == null) {
                return true;
            }
            reject(scanner.keep(), fault);
        }
        return false;
    }

    /** Holds the final counts against the limits. */
    public void finish() {
        limits.checkAtEnd(counts);
    }

    /** Counts a row that has not been counted yet as bad. */
    public void reject(RowText row, Fault fault) {
        Reject reject = new Reject(row.number(), row.line(), row.offset(), row.member(), fault);
        counts.count(reject);
        limits.checkSoFar(counts);
        if (onReject != null) {
            onReject.accept(reject, row);
        }
    }
}
