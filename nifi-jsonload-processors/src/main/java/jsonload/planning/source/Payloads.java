package jsonload.planning.source;

import jsonload.reading.extract.Span;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.ConvertingScanner;
import org.jspecify.annotations.Nullable;

/** Finds the payloads of one pass's messages, and the schemas that come with them. */
final class Payloads {
    /** A parser on a payload, and its schema. */
    record Payload(ConnectField schema, RowParser value) {}

    private final ConnectSchemas schemas;

    /** The last schema, and the identity that the tokenizer gave its text. It spares a second comparison of that text. */
    private ConnectField last = ConnectField.UNKNOWN;

    private @Nullable Object lastIdentity;

    Payloads(ConnectSchemas schemas) {
        this.schemas = schemas;
    }

    /** Null unless the message is an object of a schema and a payload. Its parser is left anywhere in it. */
    @Nullable
    Payload of(RowParser message) {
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
                : new Payload(schemaOf(schema, message), payload.reread(message));
    }

    private ConnectField schemaOf(Span text, RowParser message) {
        Object identity = message.identityOfRepeated(text.from());
        if (identity == null || identity != lastIdentity) {
            last = schemas.of(text, message);
            lastIdentity = identity;
        }
        return last;
    }
}
