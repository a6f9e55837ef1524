package jsonload.writing.table.write;

import jsonload.reading.json.JsonString;
import jsonload.reading.rows.Replay;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Counts the memory that the rows of a batch keep from being freed. */
public final class BatchMemory {
    /** A row's own objects: the pending row, its text and its array of slots. */
    private static final int ROW = 4 * ValueSizes.OBJECT;

    /** What is known of the size of a table's rows. */
    public static final class Width {
        /** The columns whose values have no fixed size. */
        private final int[] sized;

        private final long fixedPerRow;

        public Width(Table table) {
            this.sized = table.indexesOf(column -> !column.type().hasFixedSize());
            this.fixedPerRow =
                    (long) (Integer.BYTES + ValueSizes.OBJECT) * table.columns().size();
        }
    }

    private long bytes;
    private byte @Nullable [] lastText;
    private @Nullable Replay lastReplay;

    /** A row's text is a range of an array, and keeps the whole of that. Rows that follow each other share one. */
    public void add(RowText text) {
        bytes += ROW;
        if (text.bytes() != lastText) {
            lastText = text.bytes();
            bytes += lastText.length;
        }
        if (text.replay() != lastReplay) {
            lastReplay = text.replay();
            bytes += lastReplay.before().length + lastReplay.after().length;
        }
    }

    public void add(PendingRow row, Width width) {
        add(row.text());
        bytes += width.fixedPerRow
                + 2L * ValueSizes.OBJECT * row.replacedKeys().size()
                + (row.children() == null ? 0 : row.children().bytes());
        byte[] shared = row.text().bytes();
        for (int column : width.sized) {
            Object slot = row.slots()[column];
            if (!(slot instanceof JsonString string)) {
                bytes += ValueSizes.of(slot);
            } else if (string.bytes() != row.text().bytes() && string.bytes() != shared) {
                shared = string.bytes();
                bytes += shared.length;
            }
        }
    }

    public long bytes() {
        return bytes;
    }

    public void clear() {
        bytes = 0;
        lastText = null;
        lastReplay = null;
    }
}
