package jsonload.reading.extract;

import jsonload.model.value.DecodeContext;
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
    };

    public RowParser open(RowParser parser) {
        return parser.openNested(bytes, from, to);
    }
}
