package jsonload.planning.source;

import jsonload.model.source.SourceTypes;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The messages of Kafka Connect's JsonConverter, each with its schema. */
final class ConnectMessages extends Unwrapper {
    private final ConnectSchemas schemas;

    ConnectMessages(ConnectSchemas schemas) {
        this.schemas = schemas;
    }

    @Override
    boolean hasTombstones() {
        return true;
    }

    @Override
    boolean unwrap(RowParser row, PlainText plain, @Nullable SourceTypes types) {
        Payload payload = Payload.of(row, schemas);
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
