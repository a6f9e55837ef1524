package jsonload.planning.plan;

import jsonload.model.fault.Fault;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** Reads a row that is sound JSON, and may still find it bad. */
public interface RowValidator {
    /** The parser stands on the row's first token. Returns what is wrong with the row, if anything. */
    @Nullable
    Fault read(RowParser parser);
}
