package jsonload.model.value;

import java.util.Map;
import jsonload.model.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The value of a struct: a slot for each of its columns.
 *
 * @param unknown the members that no column takes, for a caller that asked for them
 */
public record StructValue(ColumnType.Struct type, @Nullable Object[] slots, Map<String, @Nullable Object> unknown) {}
