package jsonload.planning.plan;

/** What becomes of a row's keys that no source field takes. */
public enum OtherKeys {
    IGNORED,
    /** They are ignored, and the first few are reported. */
    LISTED,
    /** They are read as they are, for a table that may get columns for them. */
    COLLECTED,
    REFUSED,
    RESCUED,
    /** They are columns too. */
    KEPT
}
