package jsonload.values;

import jsonload.fault.Fault;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** What the decoders, which all readers share, keep for one reader. */
public final class Reading {
    /** Stands in a slot for an explicit null, since an empty slot means that the key was missing. */
    public static final Object NULL = new Object();

    final RecordSchema[] schemas;
    final boolean strict;
    boolean keepsMisfits;
    boolean keepsUnknownKeys;
    int nulled;

    /** The schemas are this reader's own copies, in the order of {@link Decoders#schemas}. */
    public Reading(RecordSchema[] schemas, boolean strict) {
        this.schemas = schemas;
        this.strict = strict;
    }

    /** Asks for values that do not fit, and for keys that no field takes, as they are. */
    public void keep(boolean misfits, boolean unknownKeys) {
        keepsMisfits = misfits;
        keepsUnknownKeys = unknownKeys;
    }

    public boolean keepsMisfits() {
        return keepsMisfits;
    }

    public boolean keepsUnknownKeys() {
        return keepsUnknownKeys;
    }

    public void startRow() {
        nulled = 0;
    }

    /** How many values of this row became null because Strict Mode is off. */
    public int nulled() {
        return nulled;
    }

    /** What takes the place of a decoded value: itself, NULL, or a Misfit that makes its row bad. */
    Object settle(Object value, boolean nullable) {
        if (value instanceof Misfit misfit && misfit.kind() == Fault.Kind.TYPE) {
            if (keepsMisfits) {
                return misfit.asWritten();
            }
            if (!strict && nullable) {
                nulled++;
                return NULL;
            }
        }
        return value == NULL && !nullable && !keepsMisfits ? Misfit.NULL_NOT_ALLOWED : value;
    }

    public static @Nullable Object unwrap(@Nullable Object value) {
        return value == NULL ? null : value;
    }
}
