package jsonload.writing.table.write;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The children of a row.
 *
 * @param rows for each child table, the rows that replace the stored ones, or null where those stay
 * @param bytes the memory that they take at all levels, counted at the root
 */
public record Children(List<@Nullable List<PendingRow>> rows, long bytes) {}
