package jsonload.planning.source;

import jsonload.reading.json.RowParser;

/** Writes the values of one logical type of Kafka Connect or Debezium as plain JSON. */
interface LogicalType {
    /** Reads a value that is not null. Tells whether what it has written may be of the field's column type. */
    boolean write(RowParser value, PlainText plain);

    /** Checks more closely whether a string is of the field's column type. It is called only when the type of a new column is being chosen. */
    default boolean fits(String text) {
        return true;
    }
}
