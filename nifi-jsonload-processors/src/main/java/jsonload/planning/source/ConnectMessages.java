package jsonload.planning.source;

import jsonload.model.source.SourceTypes;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The messages of Kafka Connect's JsonConverter, each with its schema. */
final class ConnectMessages extends Unwrapper {
    private final Payloads payloads;

    ConnectMessages(ConnectSchemas schemas) {
        this.payloads = new Payloads(schemas);
    }

    @Override
    boolean hasTombstones() {
        return true;
    }

    @Override
    boolean unwrap(RowParser row, PlainText plain, @Nullable SourceTypes types) {
        Payloads.Payload payload = payloads.of(row);
        if (payload == null) {
            throw new MalformedWrapper(
                    "expected only the keys schema and payload, as Kafka Connect writes them with schemas.enable");
        } else if (payload.value().isNull()) {
            return false;
        }
        requireObject(payload.value(), "an object as the payload");
        schema = payload.schema().types();
        payload.schema().writeObject(payload.value(), plain, types, null);
        return true;
    }
}
