package jsonload.writing.database;

import static java.util.Objects.requireNonNull;

import jsonload.model.type.ColumnType;

/** The room that a table has for more columns. It is reckoned for a row with every column filled. */
public final class ColumnCapacity {
    public static final int MAX_COLUMNS = 1000;

    /** Room for so many texts is kept free: for the column that fills the table, for _rescued, and for _row_id. */
    private static final int SPARE_COLUMNS = 3;

    private final Dialect dialect;
    private int columns;
    private long bytes;

    public ColumnCapacity(Table table, Dialect dialect) {
        this.dialect = dialect;
        this.columns = table.computed().size();
        this.bytes = (long) (columns + SPARE_COLUMNS) * dialect.bytesInRow(ColumnType.TEXT);
        table.columns().forEach(column -> add(column.type()));
    }

    public void add(ColumnType type) {
        columns++;
        bytes += dialect.bytesInRow(type);
    }

    public boolean isFull() {
        return columns >= MAX_COLUMNS || bytes > dialect.maxRowBytes();
    }

    public boolean allowsWidening(TableColumn column) {
        return growthOf(column) == 0 || bytes <= dialect.maxRowBytes();
    }

    public void widen(TableColumn column) {
        bytes += growthOf(column);
    }

    private int growthOf(TableColumn column) {
        return dialect.bytesInRow(requireNonNull(dialect.widerTypeOf(column)).type())
                - dialect.bytesInRow(column.type());
    }
}
