package jsonload.planning.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import jsonload.model.type.Storage;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/**
 * A field of a record, ready to decode.
 *
 * @param fallback what a missing value takes, if anything
 */
public record Field(
        String name,
        Decoder decoder,
        boolean nullable,
        @Nullable Default fallback,
        @Nullable Storage storage) {
    /** A default is kept as JSON and decoded for each row, so that no two records share an array, record or date. */
    public record Default(String json, Decoder decoder) {
        public Object read(RowParser parser, DecodeContext context) {
            byte[] bytes = json.getBytes(UTF_8);
            return decoder.read(parser.openNested(bytes, 0, bytes.length), context);
        }
    }

    public Field withDecoder(Decoder other) {
        return new Field(name, other, nullable, fallback, storage);
    }
}
