package jsonload.planning.source;

import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.source.Mark;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.ForwardingDecoder;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.RowParser;

/** Stands before the decoder of a column that would take a value for another without its {@link Mark}. */
public final class MarkedValueDecoder extends ForwardingDecoder {
    private final ColumnType type;

    private MarkedValueDecoder(ColumnType type, Decoder standard) {
        super(standard);
        this.type = type;
    }

    /** Gives the standard decoder where no mark matters. */
    public static Decoder before(Decoder standard, Column column, SourceFormat format) {
        boolean takesDocuments = format.hasSchemas()
                && column.storage() != null
                && (column.type() instanceof ColumnType.Json || column.type() instanceof ColumnType.Text);
        return takesDocuments || (format != SourceFormat.PLAIN && column.type() instanceof ColumnType.Binary)
                ? new MarkedValueDecoder(column.type(), standard)
                : standard;
    }

    @Override
    protected Object readNull(RowParser parser, DecodeContext context) {
        return decode(parser, context);
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        Mark mark = context.source().markAt(parser.bytes(), parser.tokenStart());
        if (type instanceof ColumnType.Binary) {
            return mark == Mark.NONE && parser.isString()
                    ? new Misfit(
                            Fault.Kind.SHAPE,
                            "expected bytes, but the source has the text " + Fault.quote(parser.tokenText()))
                    : standard.read(parser, context);
        }
        String json = mark == Mark.DOCUMENT && (type instanceof ColumnType.Text || parser.isNull())
                ? JsonText.of(parser)
                : null;
        if (json == null) {
            return standard.read(parser, context);
        }
        return type instanceof ColumnType.Text ? standard.convert(json, parser, context) : json;
    }
}
