package jsonload.model.value;

import java.util.Objects;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.source.SourceRow;

/** The state of one pass. Decoders have none of their own, so that threads can share them. */
public final class DecodeContext {
    private final boolean strict;
    private final RawValues raw;
    private final SourceRow source;
    private boolean keepsMisfits;
    private boolean keepsUnknownKeys;
    private int nulled;

    public DecodeContext(boolean strict, RawValues raw) {
        this(strict, raw, SourceRow.PLAIN);
    }

    public DecodeContext(boolean strict, RawValues raw, SourceRow source) {
        this.source = source;
        this.strict = strict;
        this.raw = raw;
    }

    /** With {@code misfits}, a value that does not fit its column is passed on unconverted. With {@code unknownKeys}, the keys that no field takes are passed on too. */
    public void keep(boolean misfits, boolean unknownKeys) {
        keepsMisfits = misfits;
        keepsUnknownKeys = unknownKeys;
    }

    public SourceRow source() {
        return source;
    }

    public boolean keepsBytes() {
        return raw != RawValues.NONE;
    }

    public boolean keepsScalars() {
        return raw == RawValues.SCALARS;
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

    /** Applies Strict Mode and not-null to a decoded value. Gives the value, NULL, or a Misfit that makes its row bad. */
    public Object enforce(Object value, boolean nullable) {
        if (value instanceof Misfit misfit && misfit.kind() == Fault.Kind.TYPE) {
            if (keepsMisfits) {
                return Objects.requireNonNullElse(misfit.asWritten(), Slots.NULL);
            }
            if (!strict && nullable) {
                nulled++;
                return Slots.NULL;
            }
        }
        return value == Slots.NULL && !nullable && !keepsMisfits ? Misfit.NULL_NOT_ALLOWED : value;
    }

    /** Without Strict Mode, a container that lacks something it must have is a value that does not fit. */
    public Misfit ofContainer(Misfit inside) {
        return inside.kind() == Fault.Kind.MISSING && !strict ? inside.withKind(Fault.Kind.TYPE) : inside;
    }
}
