package jsonload.reading.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of an array, as they are read. */
public final class ValueList {
    private static final Object[] EMPTY = {};

    private @Nullable Object[] values = EMPTY;
    private int count;

    /** The list that {@link Route#APPEND} adds to. */
    public static ValueList in(@Nullable Object[] slots) {
        if (slots[0] instanceof ValueList list) {
            return list;
        }
        ValueList list = new ValueList();
        slots[0] = list;
        return list;
    }

    public void add(Object value) {
        room()[count++] = value;
    }

    /** Adds the value that a shortcut reads, unless it declines. Gives what {@link Shortcut#read} does. */
    int addBy(Shortcut shortcut, byte[] text, int start) {
        int end = shortcut.read(text, start, room(), count);
        count += end < 0 ? 0 : 1;
        return end;
    }

    private @Nullable Object[] room() {
        if (count == values.length) {
            values = Arrays.copyOf(values, Math.max(4, 2 * count));
        }
        return values;
    }

    /** The list must not be used afterwards. */
    public @Nullable Object[] toArray() {
        return count == values.length ? values : Arrays.copyOf(values, count);
    }
}
