package jsonload.writing.table.write;

import java.time.ZoneOffset;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.Syntax;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.TableColumn;
import jsonload.writing.encode.ValueWriter;
import org.apache.commons.lang3.StringUtils;

/** Gives the values of one type as those of a column, unchanged. Threads share it. */
public final class ValueConverter {

    private final TableColumn column;
    private final boolean isSame;

    /** Spaces at the end of PostgreSQL's CHAR mean nothing, and are lost when it is compared with other text. */
    private final boolean isPadded;

    private final boolean becomesPadded;
    private final ValueWriter writer;
    private final Decoder decoder;

    public ValueConverter(StoredType stored, TableColumn column) {
        ColumnType from = stored.type();
        this.isPadded = stored.name().equals("bpchar");
        this.column = column;
        this.becomesPadded = List.of("bpchar", "char").contains(column.stored().name())
                && !column.stored().name().equals(stored.name());
        this.isSame = !isPadded
                && !becomesPadded
                && (from.equals(column.type())
                        || (from instanceof ColumnType.Text own
                                && column.type() instanceof ColumnType.Text other
                                && own.maxLength() <= other.maxLength()));
        this.writer = new ValueWriter(from, ZoneOffset.UTC);
        this.decoder = new Decoders(TimeRules.ISO, DuplicateKeys.REJECT, true).of(column.type());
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
        Object value = becomesPadded && text.endsWith(" ")
                ? Misfit.ofType("text that does not end in a space, which CHAR drops", Fault.quote(text), text)
                : decoder.convert(
                        isPadded ? StringUtils.stripEnd(text, " ") : text,
                        Syntax.STRICT.newParser(),
                        new DecodeContext(true, RawValues.NONE));
        return value instanceof Misfit misfit
                ? misfit.ofSqlType(column.sqlType()).inField(column.name())
                : value;
    }
}
