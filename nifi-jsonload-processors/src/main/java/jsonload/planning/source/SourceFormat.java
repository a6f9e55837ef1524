package jsonload.planning.source;

import java.util.List;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;

/** The database or tool whose wrappers are around the rows and their values. */
public enum SourceFormat {
    PLAIN,
    MONGODB,
    DYNAMODB,
    KAFKA_CONNECT,
    DEBEZIUM;

    public static final String SCHEMA_KEY = "schema";

    /** A made-up JSON Root for compiling the plans of events. No real path starts with its key, so every ^ path reads from the event and never from the row. */
    public static final JsonPath ROW_OF_EVENT = JsonPath.of(false, List.of(new Step.Key("\0")));

    public boolean hasSchemas() {
        return this == KAFKA_CONNECT || this == DEBEZIUM;
    }

    /** Whether a row is part of an event, which ^ stands for and which may ask for a delete. */
    public boolean hasEvents() {
        return this == DYNAMODB || this == DEBEZIUM;
    }
}
