package jsonload.planning.source;

import jsonload.reading.json.RowParser;

/** Writes the values of one logical type of Kafka Connect or Debezium as plain JSON. */
interface LogicalType {
    /** Reads a value that is not null. Tells whether what it has written may be of the field's column type. */
    boolean write(RowParser value, PlainText plain);

    /** A closer look at a value that came as a string, which is taken only to choose a type. */
    default boolean fits(String text) {
        return true;
    }
}
