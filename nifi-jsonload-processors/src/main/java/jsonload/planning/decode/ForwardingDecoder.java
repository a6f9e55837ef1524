package jsonload.planning.decode;

import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;

/** Stands before the decoder of a column to take some tokens itself. Computed values always go to that decoder. */
public abstract class ForwardingDecoder extends Decoder {
    protected final Decoder standard;

    protected ForwardingDecoder(Decoder standard) {
        super("any value");
        this.standard = standard;
    }

    @Override
    public final Object convert(Object value, RowParser parser, DecodeContext context) {
        return standard.convert(value, parser, context);
    }

    @Override
    protected final Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return convert(scalar, parser, context);
    }
}
