package jsonload.model.value;

/** Which values a sink takes as the input's own bytes, which spares decoding them. */
public enum RawValues {
    NONE,

    /** A text column may hold a JsonString. */
    STRINGS,

    /** In addition, a number column may hold a JsonNumber whose text is already in its final form. */
    SCALARS
}
