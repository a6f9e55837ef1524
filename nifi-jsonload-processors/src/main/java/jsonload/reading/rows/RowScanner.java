package jsonload.reading.rows;

import java.util.List;
import jsonload.model.fault.Fault;
import org.jspecify.annotations.Nullable;

/** Finds the rows of an input, one by one. Each layout and each kind of container is one of these, around a simpler one. */
public interface RowScanner extends CurrentRow, AutoCloseable {
    /** Moves to the next row, sound or not, and tells whether there is one. */
    boolean next();

    /** Null for a row that is sound JSON. */
    @Nullable
    Fault damage();

    /** Which top-level value the current row is in, from 1. */
    long document();

    /** The steps from the top of the document to the current row: a String for each key and a Long for each index. */
    List<Object> pathToRow();

    @Override
    void close();
}
