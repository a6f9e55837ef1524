package jsonload.writing.table.write;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.model.source.Change;
import jsonload.model.value.Slots;
import jsonload.reading.json.JsonString;
import jsonload.reading.rows.Replay;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/**
 * A good row that the database has yet to take. It is the unit that is written, tried again and refused.
 *
 * @param slots a value for each of the table's columns, and perhaps more after them
 * @param nulled how many of its values became null because Strict Mode is off
 * @param replacedKeys the keys that it replaces in a JSON column which is merged
 * @param children null for a delete, and in a table without child tables
 */
public record PendingRow(
        @Nullable Object[] slots,
        Change change,
        RowText text,
        int nulled,
        @Nullable Children children,
        Set<KeyPath> replacedKeys) {
    private static final RowText NO_TEXT = new RowText(0, 0, 0, new byte[0], 0, 0, Replay.BARE, null);

    /** A row that the load writes for its own purposes. */
    static PendingRow own(@Nullable Object[] slots, boolean deletes) {
        return new PendingRow(slots, deletes ? Change.DELETE : Change.ROW, NO_TEXT, 0, null, Set.of());
    }

    /** Whether it deletes its key, or else all keys. */
    public boolean deletes() {
        return change == Change.DELETE || truncates();
    }

    /** Whether it may only update a stored row. */
    boolean mustBeStored() {
        return change == Change.STORED_ROW;
    }

    /** Such a row must be written alone. */
    public boolean truncates() {
        return change == Change.TRUNCATE;
    }

    /** Whether the row gives the column a value of its own, which may be null. */
    boolean hasValue(int column) {
        return slots[column] != null && slots[column] != Slots.DEFAULT;
    }

    /** Whether it has a value that is not null for each of these columns. */
    boolean hasAll(int[] columns) {
        for (int column : columns) {
            if (Slots.unwrap(slots[column]) == null) {
                return false;
            }
        }
        return true;
    }

    PendingRow withSlots(@Nullable Object[] others) {
        return new PendingRow(others, change, text, nulled, children, replacedKeys);
    }

    /** Its rows for the child table of this index, or null where the stored ones stay. */
    public @Nullable List<PendingRow> childrenIn(int child) {
        return children == null ? null : children.rows().get(child);
    }

    /** How many children it has at all levels. */
    public long countChildren() {
        long count = 0;
        for (List<PendingRow> rows : children == null ? List.<@Nullable List<PendingRow>>of() : children.rows()) {
            for (PendingRow child : rows == null ? List.<PendingRow>of() : rows) {
                count += 1 + child.countChildren();
            }
        }
        return count;
    }

    /** What it holds in these columns, as an object that is equal for rows that plainly hold the same. */
    public Object valuesIn(int[] columns) {
        if (columns.length == 1) {
            return comparable(slots[columns[0]]);
        }
        List<Object> values = new ArrayList<>(columns.length);
        for (int column : columns) {
            values.add(comparable(slots[column]));
        }
        return values;
    }

    /** A value that is left to the database equals no other. */
    static Object comparable(@Nullable Object slot) {
        return switch (slot) {
            case Long number -> number;
            case Integer number -> (Object) number.longValue();
            case Short number -> (Object) number.longValue();
            case JsonString string -> string.text();
            case BigDecimal number -> number.stripTrailingZeros();
            case byte[] bytes -> ByteBuffer.wrap(bytes);
            case null -> new Object();
            default -> slot == Slots.DEFAULT ? new Object() : slot;
        };
    }
}
