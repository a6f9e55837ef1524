package jsonload.writing.table.write;

import java.math.BigDecimal;
import java.util.stream.Stream;
import jsonload.model.value.Slots;
import jsonload.reading.json.JsonString;
import org.jspecify.annotations.Nullable;

/** Estimates the memory that values take. */
final class ValueSizes {
    /** A small object with its header, such as a boxed number. */
    static final int OBJECT = 32;

    private ValueSizes() {}

    /** In bytes. Text that has not been decoded counts as its length. */
    static long of(@Nullable Object slot) {
        return switch (Slots.unwrap(slot)) {
            case null -> 0;
            case JsonString string -> OBJECT + string.length();
            case String text -> OBJECT + 2L * text.length();
            case byte[] bytes -> OBJECT + bytes.length;
            case BigDecimal number -> 2 * OBJECT + number.precision();
            case Object[] elements ->
                OBJECT
                        + Stream.of(elements)
                                .mapToLong(element -> Integer.BYTES + of(element))
                                .sum();
            default -> OBJECT;
        };
    }
}
