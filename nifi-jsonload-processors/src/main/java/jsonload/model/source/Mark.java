package jsonload.model.source;

/** What a source says of one value that the value's plain JSON does not show. */
public enum Mark {
    NONE,
    /** A string that is the Base64 of bytes. */
    BYTES,
    /** A scalar that is a whole document of JSON. */
    DOCUMENT,
    /** The value is not in the text of a row that a source has typed. */
    UNKNOWN
}
