package jsonload.planning.expression;

import jsonload.model.type.ColumnType;

/** What is known of a value before any row is read. */
public enum ExprType {
    ANY("any value"),
    NUMBER("a number"),
    TEXT("text"),
    CONDITION("a condition"),
    MOMENT("a date or time"),
    CONTAINER("an object or array");

    final String description;

    ExprType(String description) {
        this.description = description;
    }

    public static ExprType of(ColumnType type) {
        return switch (type) {
            case ColumnType.Whole whole -> NUMBER;
            case ColumnType.BigWhole whole -> NUMBER;
            case ColumnType.Decimal decimal -> NUMBER;
            case ColumnType.AnyDecimal decimal -> NUMBER;
            case ColumnType.Floating floating -> NUMBER;
            case ColumnType.Bool bool -> CONDITION;
            case ColumnType.Date date -> MOMENT;
            case ColumnType.Time time -> MOMENT;
            case ColumnType.Timestamp timestamp -> MOMENT;
            case ColumnType.Binary binary -> CONTAINER;
            case ColumnType.ArrayOf array -> CONTAINER;
            case ColumnType.MapOf map -> CONTAINER;
            case ColumnType.Struct struct -> CONTAINER;
            // A string column may hold numbers, dates or truth values, so its uses are judged row by row.
            default -> ANY;
        };
    }

    /** Whether a value of the other sort could ever serve as one of this sort. */
    boolean takes(ExprType other) {
        return switch (other) {
            case CONTAINER -> this == ANY;
            case MOMENT -> this != NUMBER && this != CONDITION;
            case CONDITION -> this != MOMENT;
            default -> true;
        };
    }
}
