package jsonload.reading.extract;

import java.util.Arrays;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.ValueReader;

/** The text of a value, not yet checked against any rule. It is valid as long as the bytes that the parser read. */
public record Span(byte[] bytes, int from, int to) {
    public static final ValueReader READER = new ValueReader() {
        @Override
        protected Object readNull(RowParser parser, DecodeContext context) {
            return decode(parser, context);
        }

        @Override
        protected Object decode(RowParser parser, DecodeContext context) {
            return new Span(parser.bytes(), parser.tokenStart(), parser.skipValue());
        }

        @Override
        public Route routeTo(int slot) {
            return kind -> kind.isContainer()
                    ? new Route.Build(
                            slot,
                            new Route.Skip(),
                            0,
                            (slots, range, context) -> new Span(range.bytes(), range.tokenStart(), range.position()))
                    : new Route.Fill(slot, this);
        }
    };

    public RowParser open(RowParser parser) {
        return parser.openNested(bytes, from, to);
    }

    /** The same for a span of the parser's own text, whose tokens it may still have. */
    public RowParser reread(RowParser parser) {
        return parser.reread(from, to);
    }

    /** Passes the value at a parser. */
    public static Span of(RowParser value) {
        return new Span(value.bytes(), value.tokenStart(), value.skipValue());
    }

    public byte[] copy() {
        return Arrays.copyOfRange(bytes, from, to);
    }
}
