package jsonload.reading.json;

import org.jspecify.annotations.Nullable;

/**
 * The next member of a container that is read one member at a time.
 *
 * @param key null in an array, and at the closing bracket
 * @param start the index of its value, or of the closing bracket
 * @param reach how far the text was read to find that
 */
public record Member(@Nullable String key, int start, int reach) {}
