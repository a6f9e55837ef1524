package jsonload.writing.table;

import java.io.Serial;

/** Stops the reading of an input that cannot be written as things are. The inputs before it can still be. */
final class Interruption extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** What must happen once the input is the first of its group. */
    final transient Attempt need;

    Interruption(Attempt need) {
        super(null, null, false, false);
        this.need = need;
    }
}
