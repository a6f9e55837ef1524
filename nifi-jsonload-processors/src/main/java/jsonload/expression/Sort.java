package jsonload.expression;

import org.apache.nifi.serialization.record.DataType;

/** What is known of a value before any row is read. */
public enum Sort {
    ANY("any value"),
    NUMBER("a number"),
    TEXT("text"),
    CONDITION("a condition"),
    MOMENT("a date or time"),
    CONTAINER("an object or array");

    final String description;

    Sort(String description) {
        this.description = description;
    }

    public static Sort of(DataType type) {
        return switch (type.getFieldType()) {
            case BYTE, SHORT, INT, LONG, BIGINT, FLOAT, DOUBLE, DECIMAL -> NUMBER;
            case BOOLEAN -> CONDITION;
            case DATE, TIME, TIMESTAMP -> MOMENT;
            case RECORD, ARRAY, MAP -> CONTAINER;
            // A string column may hold numbers, dates or truth values, so its uses are judged row by row.
            default -> ANY;
        };
    }

    /** Whether a value of the other sort could ever serve as one of this sort. */
    boolean takes(Sort other) {
        return switch (other) {
            case CONTAINER -> this == ANY;
            case MOMENT -> this != NUMBER && this != CONDITION;
            case CONDITION -> this != MOMENT;
            default -> true;
        };
    }
}
