package jsonload.reading.layout;

import jsonload.model.fault.Fault;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** Makes objects of the rows of one layout. */
interface Conversion {
    /** Reads a sound row, and keeps ranges of its text. */
    void read(RowParser parser);

    /** Takes the row that was read last. Says why it is bad, if it is. */
    default @Nullable Fault accept() {
        return null;
    }

    /** Hears of a row that is damaged. */
    default void skipDamaged(Fault damage) {}

    /** How many objects the row makes. */
    default int count() {
        return 1;
    }

    /** Appends the members of one of them, each with a comma before it. */
    void writeMembers(int index, JsonOutput object);

    /** The text to give for one of them when it is bad. The index is -1 when the whole row is. */
    default RowText textOf(int index, RowText row) {
        return row;
    }
}
