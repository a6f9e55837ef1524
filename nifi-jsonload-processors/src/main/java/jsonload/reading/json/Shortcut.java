package jsonload.reading.json;

import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/**
 * Checks a scalar of its usual form and reads it, in one call. It only ever accepts: a {@link Router} checks what it declines in the
 * general way, and gives that to the {@link ValueReader}. Each kind has a class of its own, so that the JIT compiler makes one piece of
 * code of the check and the conversion.
 */
public abstract class Shortcut {
    protected static final int DECLINED = -1;

    /**
     * Reads the scalar that starts at an index of {@link Padded} text into a slot, and gives the index after it, or a negative one. The
     * scalar may run past the end of the text, which is for the router to notice.
     */
    protected abstract int read(byte[] text, int start, @Nullable Object[] slots, int slot);

    /** The traits that the values may give to their row. */
    int traits() {
        return 0;
    }

    /** Fills the slot and gives the index after the scalar, or declines if there is no value or another key has filled the slot. */
    protected static int put(@Nullable Object value, int end, @Nullable Object[] slots, int slot) {
        if (value == null || slots[slot] != null) {
            return DECLINED;
        }
        slots[slot] = value;
        return end;
    }
}
