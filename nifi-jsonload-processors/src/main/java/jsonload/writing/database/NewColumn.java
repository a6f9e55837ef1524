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

    public NewColumn withType(ColumnType other) {
        return new NewColumn(name, other, nullable, inferred, fitsDouble);
    }

    /** A column for the values of a type that a database has described. */
    public static NewColumn like(String name, ColumnType type) {
        return type instanceof ColumnType.AnyDecimal
                ? new NewColumn(name, new ColumnType.Decimal(1, 0, false), true, true, true)
                : new NewColumn(name, type, true);
    }
}
