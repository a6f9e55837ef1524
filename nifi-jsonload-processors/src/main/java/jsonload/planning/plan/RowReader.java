package jsonload.planning.plan;

import jsonload.model.fault.Fault;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** Reads a row's own text into its slots. Threads share it. */
interface RowReader {
    Fault ARRAY_ROW = new Fault(
            Fault.Kind.SHAPE, "expected an object as the row, found an array; JSON Paths such as $[0] read arrays");

    /** Returns what makes the row bad, if anything. */
    @Nullable
    Fault read(RowParser parser, DecodedRow row);
}
