package jsonload.reading.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of an array, as they are read. */
public final class ValueList {
    private static final Object[] EMPTY = {};

    private @Nullable Object[] values = EMPTY;
    private int count;

    public void add(Object value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, Math.max(4, 2 * count));
        }
        values[count++] = value;
    }

    /** The list must not be used afterwards. */
    public @Nullable Object[] toArray() {
        return count == values.length ? values : Arrays.copyOf(values, count);
    }
}
