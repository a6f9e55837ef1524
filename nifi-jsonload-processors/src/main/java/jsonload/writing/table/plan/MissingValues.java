package jsonload.writing.table.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import jsonload.model.source.Change;
import jsonload.model.value.Slots;
import jsonload.writing.database.ConstantDefaults;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/** What each column of a table gets from a row that has no value for it. It is worked out once for a plan. Threads share it. */
public final class MissingValues {
    private final TableOptions.Write write;
    private final int mergedColumn;

    /** For each column, what a slot that asks for its default becomes. */
    private final Object[] defaults;

    /**
     * For each column, what an empty slot becomes: in a row that overwrites the stored one, in a source's whole row, and in any other. Null
     * leaves the stored value alone.
     */
    private final @Nullable Object[] inOverwrite;

    private final @Nullable Object[] inWholeRow;
    private final @Nullable Object[] inOtherRow;

    /** {@code mergedColumn} is the column whose JSON is merged with the stored one, or -1. */
    MissingValues(
            TableProjection projection, TableState state, TableKey key, TableOptions.Write write, int mergedColumn) {
        List<TableColumn> columns = state.table().columns();
        this.write = write;
        this.mergedColumn = mergedColumn;
        this.defaults = new Object[columns.size()];
        this.inOverwrite = new Object[defaults.length];
        this.inWholeRow = new Object[defaults.length];
        this.inOtherRow = new Object[defaults.length];
        BitSet fed = new BitSet();
        projection.sources.sources.stream()
                .filter(source -> source.column() >= 0)
                .forEach(source -> fed.set(source.column()));
        projection.sources.derived.stream()
                .filter(derived -> derived.column() >= 0)
                .forEach(derived -> fed.set(derived.column()));
        for (int i = 0; i < defaults.length; i++) {
            TableColumn column = columns.get(i);
            defaults[i] = column.hasDefault() ? Slots.DEFAULT : Slots.NULL;
            // A row that overwrites another keeps only the numbers that the database gave it.
            inOverwrite[i] = column.has(TableColumn.Trait.GENERATED) ? null : defaults[i];
            if (key.takesNull() && !column.hasDefault() && key.columns().contains(i)) {
                inOtherRow[i] = Slots.NULL;
                inWholeRow[i] = Slots.NULL;
            } else if (!isMadeUp(column)
                    && (!projection.options.namesSources() || state.isReserved(column.name()) || fed.get(i))) {
                // A source's whole row says nothing of a column that the load does not feed.
                inWholeRow[i] = column.nullable() ? Slots.NULL : defaults[i];
            }
        }
    }

    /** Whether the database makes up the column's values. */
    private static boolean isMadeUp(TableColumn column) {
        return column.has(TableColumn.Trait.GENERATED)
                || (column.hasDefault() && ConstantDefaults.jsonOf(column) == null);
    }

    /** Makes a row's slots say what each column is to get, and lets go of what else they hold. */
    public void fill(@Nullable Object[] slots, Change change) {
        Arrays.fill(slots, defaults.length, slots.length, null);
        if (mergedColumn >= 0 && slots[mergedColumn] == null) {
            slots[mergedColumn] = Slots.NULL;
        }
        if (write == TableOptions.Write.INSERT) {
            return;
        }
        @Nullable
        Object[] missing =
                change == Change.WHOLE_ROW ? inWholeRow : write.replacesStored(change) ? inOverwrite : inOtherRow;
        for (int i = 0; i < defaults.length; i++) {
            if (slots[i] == Slots.DEFAULT) {
                slots[i] = defaults[i];
            } else if (slots[i] == null) {
                slots[i] = missing[i];
            }
        }
    }
}
