package jsonload.reading.json;

import jsonload.model.fault.Spelling;

/** The kinds of JSON value. */
public enum TokenType {
    OBJECT,
    ARRAY,
    STRING,
    /** A number with neither a point nor an exponent. */
    INTEGER,
    /** Any other number. */
    FRACTION,
    TRUE,
    FALSE,
    NULL;

    public boolean isContainer() {
        return this == OBJECT || this == ARRAY;
    }

    public boolean isNumber() {
        return this == INTEGER || this == FRACTION;
    }

    public boolean isBoolean() {
        return this == TRUE || this == FALSE;
    }

    /** The kind of value in words, for a message. */
    public String describe() {
        return switch (this) {
            case OBJECT -> "an object";
            case ARRAY -> "an array";
            case STRING -> "a string";
            case INTEGER, FRACTION -> "a number";
            default -> Spelling.fold(name());
        };
    }
}
