package jsonload.planning.expression;

import java.io.Serial;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.value.StructValue;

/** An expression has no result for this row. */
public final class Uncomputable extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    Uncomputable(String reason) {
        super(reason, null, false, false);
    }

    static Uncomputable expected(String what, Object found) {
        boolean container = found instanceof Object[]
                || found instanceof Map
                || found instanceof StructValue
                || found instanceof byte[];
        return new Uncomputable(
                "expected " + what + ", found " + (container ? "an object or array" : Fault.quote(found.toString())));
    }
}
