package jsonload.writing.table.plan;

import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.ForwardingDecoder;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;

/** Stands before the decoder of a column, and keeps out of it the arrays that are to get a child table. */
public final class NewChildDecoder extends ForwardingDecoder {
    /** Stands in the slot for such an array. */
    static final Object ARRAY = new Object();

    NewChildDecoder(Decoder standard) {
        super(standard);
    }

    /** Whether the value at a parser is an array with an object among its elements. The parser is left anywhere in it. */
    public static boolean holdsObject(RowParser value) {
        for (boolean isArray = value.token() == TokenType.ARRAY; isArray && value.next(); value.skipValue()) {
            if (value.token() == TokenType.OBJECT) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        if (parser.token() != TokenType.ARRAY) {
            return standard.read(parser, context);
        }
        JsonValue array = parser.value();
        return holdsObject(array.open(parser)) ? ARRAY : standard.read(array.open(parser), context);
    }

    @Override
    public Route routeTo(int slot) {
        return kind -> new Route.Fill(slot, kind == TokenType.ARRAY ? this : standard);
    }
}
