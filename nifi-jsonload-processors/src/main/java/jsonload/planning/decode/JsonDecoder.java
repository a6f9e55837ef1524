package jsonload.planning.decode;

import java.math.BigDecimal;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.JsonFragment;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;

/** Gives every value as JSON text, so a string keeps its quotes. A database's json column takes nothing else. */
final class JsonDecoder extends Decoder {
    private final JsonValueReader reader;

    private final boolean readsStrings;

    JsonDecoder(JsonValueReader reader, boolean readsStrings) {
        super("JSON");
        this.reader = reader;
        this.readsStrings = readsStrings;
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        if (readsStrings && parser.token() == TokenType.STRING) {
            return super.decode(parser, context);
        }
        Object read = reader.read(parser);
        return read instanceof JsonValue value ? JsonText.of(value) : read;
    }

    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return value instanceof Misfit || (readsStrings && "".equals(value))
                ? super.convert(value, parser, context)
                : fit(value, parser, context);
    }

    @Override
    protected Object fit(Object scalar, RowParser parser, DecodeContext context) {
        Object container =
                readsStrings && scalar instanceof String text ? readContainerIn(text, parser, context) : null;
        if (container != null) {
            return container;
        }
        return scalar instanceof BigDecimal || scalar instanceof Boolean || scalar instanceof JsonFragment
                ? scalar.toString()
                : new JsonOutput().string(scalar.toString()).toString();
    }
}
