package jsonload.model.value;

import org.jspecify.annotations.Nullable;

/** A row is decoded into an array of slots. An empty slot is a missing value; any other holds a value, NULL or a Misfit. */
public final class Slots {
    /** An explicit null. */
    public static final Object NULL = new Object();

    /** Asks a table for its column's default, even in a row that is stored already. */
    public static final Object DEFAULT = new Object();

    private Slots() {}

    /** A slot's value, or null when it is missing, NULL or DEFAULT. */
    public static @Nullable Object unwrap(@Nullable Object slot) {
        return slot == NULL || slot == DEFAULT ? null : slot;
    }
}
