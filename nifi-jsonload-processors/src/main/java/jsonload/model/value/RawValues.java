package jsonload.model.value;

/** Which values a sink takes as the input's own bytes, which spares decoding them. */
public enum RawValues {
    NONE,

    /** A text column may hold a JsonString. */
    STRINGS,

    /** So may a number column a JsonNumber whose text is that of its value, and a timestamp column a Moment. */
    SCALARS
}
