package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A row that is being written, with the rows above it.
 *
 * @param values its slots, with what the database has made up for it
 * @param array the place of its array in the parent, which is empty for a root row
 * @param root the index of its root row in the part
 */
record LinkedRow(
        PendingRow row, @Nullable Object[] values, @Nullable LinkedRow parent, String array, int root) {
    /** The row that stands at a level, where the root has level 0. */
    LinkedRow at(int level) {
        LinkedRow line = this;
        for (int steps = level() - level; steps > 0; steps--) {
            line = requireNonNull(line.parent);
        }
        return line;
    }

    private int level() {
        return parent == null ? 0 : parent.level() + 1;
    }

    /** The same with values that were read from its table as text, for the columns that its children refer to. */
    LinkedRow withStored(WritePlan plan, @Nullable String[] stored) {
        @Nullable Object[] all = values.clone();
        for (int i = 0; i < stored.length; i++) {
            String text = stored[i];
            if (text != null) {
                all[plan.linked[i]] = new StoredText(text);
            }
        }
        return new LinkedRow(row, all, parent, array, root);
    }

    /** A stored value as an input would spell it. */
    record StoredText(String text) {}

    /** Such as items[1].taxes, for an array of this row. */
    String placeOf(String inner) {
        return parent == null ? inner : place() + "." + inner;
    }

    /** Such as items[1], for a child. */
    String place() {
        return requireNonNull(parent).placeOf(array) + "[" + row.text().number() + "]";
    }
}
