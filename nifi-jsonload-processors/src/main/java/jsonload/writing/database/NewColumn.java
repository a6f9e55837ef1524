package jsonload.writing.database;

import jsonload.model.type.ColumnType;

/**
 * A column to be made.
 *
 * @param inferred nobody chose the type, so it is to be wide
 * @param fitsDouble a double gives back each of its numbers
 */
public record NewColumn(String name, ColumnType type, boolean nullable, boolean inferred, boolean fitsDouble) {
    public NewColumn(String name, ColumnType type, boolean nullable) {
        this(name, type, nullable, false, false);
    }
}
