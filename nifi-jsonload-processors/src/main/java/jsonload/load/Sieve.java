package jsonload.load;

import java.util.function.BiConsumer;
import jsonload.fault.Fault;
import jsonload.rows.Row;
import jsonload.rows.RowScanner;
import jsonload.rows.RowVisitor;
import org.jspecify.annotations.Nullable;

/** Lets good rows pass. It counts the bad ones, hands them to a listener, and holds them against the limits. */
public record Sieve(Tally tally, Limits limits, BiConsumer<Reject, Row> onReject) {
    /** Reads a row that is sound JSON, and may still find it bad. */
    public interface Judge extends RowVisitor {
        /** What is wrong with the row that was visited last. */
        @Nullable
        Fault fault();
    }

    /** A sieve that only counts. */
    public static Sieve of(Limits limits) {
        return new Sieve(new Tally(), limits, (reject, row) -> {});
    }

    /** Moves to the next good row, which the caller counts, and tells whether there is one. */
    public boolean next(RowScanner scanner, Judge judge) {
        while (scanner.next(judge)) {
            Row row = scanner.row();
            Fault fault = row.damage() == null ? judge.fault() : row.damage();
            if (fault == null) {
                return true;
            }
            Reject reject = new Reject(row.number(), row.line(), row.offset(), fault);
            tally.count(reject);
            limits.checkSoFar(tally);
            onReject.accept(reject, row);
        }
        limits.checkAtEnd(tally);
        return false;
    }
}
