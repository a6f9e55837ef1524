package jsonload.planning.decode;

import jsonload.model.value.DecodeContext;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Shortcut;
import jsonload.reading.json.Shortcuts;
import org.jspecify.annotations.Nullable;

/** Keeps a value as it was written, for inference, for expressions, and for sinks that need no type. */
public final class UntypedDecoder extends Decoder {
    private final JsonValueReader reader;

    UntypedDecoder(JsonValueReader reader) {
        super("any value");
        this.reader = reader;
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        return reader.read(parser);
    }

    @Override
    public @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return sample.isString()
                ? shortcuts.plainString(Integer.MAX_VALUE)
                : sample.token().isNumber() ? shortcuts.number() : null;
    }

    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return value;
    }

    @Override
    protected Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return scalar;
    }
}
