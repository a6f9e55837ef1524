package jsonload.writing.table.write;

import java.time.ZoneOffset;
import java.util.List;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.Syntax;
import jsonload.writing.database.TableColumn;
import jsonload.writing.encode.ValueWriter;

/** Gives the values of one type as those of a column, unchanged. Threads share it. */
public final class ValueConverter {
    private static final TimeRules ISO = new TimeRules(List.of(), List.of(), List.of(), ZoneOffset.UTC, null);

    private final TableColumn column;
    private final boolean isSame;
    private final ValueWriter writer;
    private final Decoder decoder;

    public ValueConverter(ColumnType from, TableColumn column) {
        this.column = column;
        this.isSame = from.equals(column.type());
        this.writer = new ValueWriter(from, ZoneOffset.UTC);
        this.decoder = new Decoders(ISO, DuplicateKeys.REJECT, true).of(column.type());
    }

    boolean changesNothing() {
        return isSame;
    }

    /** Gives a Misfit for a value that the column cannot hold. */
    public Object convert(Object value) {
        return isSame ? value : parse(writer.textOf(value));
    }

    /** The same for a value's text. */
    Object parse(String text) {
        Object value = decoder.convert(text, Syntax.STRICT.newParser(), new DecodeContext(true, RawValues.NONE));
        return value instanceof Misfit misfit
                ? misfit.ofSqlType(column.sqlType()).inField(column.name())
                : value;
    }
}
