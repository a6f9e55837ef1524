package jsonload.planning.load;

import java.io.IOException;
import java.util.function.BiConsumer;
import jsonload.reading.rows.RowText;

/** Hears of bad rows, in the order of the input. */
public interface RejectListener extends BiConsumer<Reject, RowText> {
    /** Forgets the pass so far, because the input is read again. Returns the counts for the new pass. */
    RowCounts restart();

    /** Writes out what it has heard, so that nothing is left to fail once the rows are committed. */
    void flush() throws IOException;
}
