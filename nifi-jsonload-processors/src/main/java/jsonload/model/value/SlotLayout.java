package jsonload.model.value;

/** Hands out the slots of a row while its plan is compiled. The columns have the first ones, in their order. */
public final class SlotLayout {
    private int size;

    public SlotLayout(int columns) {
        size = columns;
    }

    /** A slot for a value that is no column's. */
    public int allocate() {
        return size++;
    }

    public int size() {
        return size;
    }
}
