package jsonload.writing.record;

/** What takes the records. NiFi's writers change the values that they cannot hold, so each gets what it can carry. */
public enum WriterType {
    /** For JsonLoadReader, which cannot know what consumes its records. */
    UNKNOWN,
    AVRO,
    CSV,
    JSON,
    OTHER;

    public static WriterType of(String mimeType) {
        return mimeType.contains("avro")
                ? AVRO
                : mimeType.contains("csv") ? CSV : mimeType.contains("json") ? JSON : OTHER;
    }
}
