package jsonload.planning.source;

/** How Debezium has been set to write decimals, which an event without a schema does not tell. */
public enum DecimalHandling {
    /** As the Base64 of their digits. */
    PRECISE,
    STRING
}
