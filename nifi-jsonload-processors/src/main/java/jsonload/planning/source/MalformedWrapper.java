package jsonload.planning.source;

import java.io.Serial;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.reading.json.RowParser;

/** A row is not what its Source Format says. */
final class MalformedWrapper extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final transient Misfit misfit;

    MalformedWrapper(String reason) {
        this(new Misfit(Fault.Kind.SHAPE, reason));
    }

    private MalformedWrapper(Misfit misfit) {
        super(null, null, false, false);
        this.misfit = misfit;
    }

    /** The parser stands on what was found. */
    static MalformedWrapper expected(String what, RowParser found) {
        boolean hasText = found.isString() || found.token().isNumber();
        return new MalformedWrapper("expected " + what + ", found "
                + (hasText ? Fault.quote(found.tokenText()) : found.token().describe()));
    }

    MalformedWrapper inField(String key) {
        return new MalformedWrapper(misfit.inField(key));
    }

    Fault toFault() {
        return misfit.toFault();
    }
}
