package jsonload.schema;

import java.util.List;
import jsonload.values.Table;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;

/** A text that two lists of inferred fields share only when they are the same at every depth. */
public final class Signature {
    private final StringBuilder text = new StringBuilder(256);
    private int fieldCount;

    private Signature() {}

    /** Throws LoadFailure when there are more fields than inference allows. */
    public static String of(List<RecordField> fields) {
        Signature signature = new Signature();
        signature.append(fields);
        if (signature.fieldCount > Survey.MAX_FIELDS) {
            throw Survey.tooManyFields();
        }
        return signature.text.toString();
    }

    private void append(List<RecordField> fields) {
        fieldCount += fields.size();
        text.append('{');
        for (RecordField field : fields) {
            text.append(field.getFieldName().length()).append(':').append(field.getFieldName());
            append(field.getDataType());
        }
        text.append('}');
    }

    private void append(DataType type) {
        text.append(type == Table.JSON ? '!' : (char) ('a' + type.getFieldType().ordinal()));
        switch (type.getFieldType()) {
            case RECORD -> append(((RecordDataType) type).getChildSchema().getFields());
            case ARRAY -> append(((ArrayDataType) type).getElementType());
            case MAP -> append(((MapDataType) type).getValueType());
            case DECIMAL ->
                text.append(((DecimalDataType) type).getPrecision())
                        .append(',')
                        .append(((DecimalDataType) type).getScale())
                        .append(';');
            default -> {}
        }
    }
}
