package jsonload.planning.decode;

import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.json.ValueReader;
import org.jspecify.annotations.Nullable;

/** Reads an array of any number of dimensions, as SQL has them: the arrays at one depth all have the same length. */
final class NestedArrayDecoder extends ContainerDecoder {
    private static final Misfit RAGGED =
            Misfit.ofType("inner arrays of one length, with at least one element", "others", null);

    private final Decoder arrays;

    NestedArrayDecoder(Decoder element, boolean nullable) {
        super(TokenType.ARRAY);
        this.arrays = new ArrayDecoder(
                new ValueReader() {
                    @Override
                    protected Object decode(RowParser parser, DecodeContext context) {
                        return parser.token() == TokenType.ARRAY
                                ? readMembers(parser, context)
                                : element.read(parser, context);
                    }
                },
                nullable);
    }

    @Override
    Object readMembers(RowParser parser, DecodeContext context) {
        Object read = arrays.read(parser, context);
        if (read instanceof Object[] elements) {
            for (Object element : elements) {
                if ((element instanceof Object[] inner && inner.length == 0) || !haveOneShape(elements[0], element)) {
                    return RAGGED;
                }
            }
        }
        return read;
    }

    /** The inner arrays have been checked already, so their first elements speak for the others. */
    private static boolean haveOneShape(@Nullable Object one, @Nullable Object other) {
        return one instanceof Object[] a && other instanceof Object[] b
                ? a.length == b.length && haveOneShape(a[0], b[0])
                : !(one instanceof Object[]) && !(other instanceof Object[]);
    }
}
