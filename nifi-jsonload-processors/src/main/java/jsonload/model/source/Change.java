package jsonload.model.source;

/** What an event asks of a table that mirrors its source. */
public enum Change {
    ROW,
    /** The row has no other values than these, so the columns that it lacks become null. */
    WHOLE_ROW,
    /** The source has left out a value that did not change, so the row must be stored already. */
    STORED_ROW,
    DELETE,
    /** All the rows are deleted. The event has none of its own. */
    TRUNCATE,
    /** The event is about no row. */
    NONE
}
