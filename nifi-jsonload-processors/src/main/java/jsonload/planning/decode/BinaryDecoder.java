package jsonload.planning.decode;

import java.util.Base64;
import java.util.stream.Stream;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Takes Base64, or an array of numbers as NiFi's JSON writer gives it. */
final class BinaryDecoder extends Decoder {
    private final Decoder numbers =
            new ArrayDecoder(new WholeDecoder(ColumnType.Whole.signed(Byte.SIZE), false), false);

    BinaryDecoder() {
        super("bytes in Base64");
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        return parser.token() == TokenType.ARRAY
                ? toBytes(numbers.read(parser, context))
                : super.decode(parser, context);
    }

    /** An empty text is no bytes, where most other types take it for null. */
    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return "".equals(value) ? new byte[0] : super.convert(value, parser, context);
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        if (!(scalar instanceof String text)) {
            return null;
        }
        try {
            return text.startsWith("[")
                    ? toBytes(numbers.convert(text, parser, context))
                    : Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static Object toBytes(Object decoded) {
        if (!(decoded instanceof Object[] elements) || !Stream.of(elements).allMatch(Byte.class::isInstance)) {
            return decoded;
        }
        byte[] bytes = new byte[elements.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (Byte) elements[i];
        }
        return bytes;
    }
}
