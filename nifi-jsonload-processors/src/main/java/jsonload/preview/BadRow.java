package jsonload.preview;

import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.planning.load.Reject;

/** A row that would be rejected, and the bytes that it takes in the sample. */
public record BadRow(Reject reject, int start, int end) {
    /** Whether its text cannot be read as JSON. */
    boolean isDamaged() {
        return Set.of(Fault.Kind.SYNTAX, Fault.Kind.TRUNCATED, Fault.Kind.ENCODING, Fault.Kind.LIMIT)
                .contains(reject.fault().kind());
    }
}
