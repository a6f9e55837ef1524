package jsonload.reading.rows;

/** What a row is. */
public enum RowLayout {
    OBJECTS,
    ARRAYS,
    COLUMNS,
    VALUES
}
