package jsonload.planning.source;

import jsonload.reading.extract.Span;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.ConvertingScanner;
import org.jspecify.annotations.Nullable;

/** A message's payload, as a parser on it, and the schema that came with it. */
record Payload(ConnectField schema, RowParser value) {
    /** Null unless the message is an object of a schema and a payload. Its parser is left anywhere in it. */
    static @Nullable Payload of(RowParser message, ConnectSchemas schemas) {
        Span schema = null;
        Span payload = null;
        for (boolean isObject = message.token() == TokenType.OBJECT; isObject && message.next(); ) {
            String key = message.key();
            if (key.equals(SourceFormat.SCHEMA_KEY) && schema == null) {
                schema = Span.of(message);
            } else if (key.equals("payload") && payload == null) {
                payload = Span.of(message);
            } else if (ConvertingScanner.addsMember(key)) {
                message.skipValue();
            } else {
                return null;
            }
        }
        return schema == null || payload == null
                ? null
                : new Payload(schemas.of(schema, message), payload.reread(message));
    }
}
