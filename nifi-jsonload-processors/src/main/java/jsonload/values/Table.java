package jsonload.values;

import java.util.List;
import java.util.Map;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;

/**
 * A schema as the engine needs it.
 *
 * @param schema has no defaults, because records would apply them to explicit nulls too
 * @param defaults JSON for each field that has a default, by the field's identity
 */
public record Table(RecordSchema schema, Map<RecordField, String> defaults) {
    /** A string column whose text is JSON. It is told from STRING by identity. */
    public static final DataType JSON = new DataType(RecordFieldType.STRING, null) {};

    public static Table of(List<RecordField> fields) {
        return new Table(new SimpleRecordSchema(fields), Map.of());
    }
}
