package jsonload.bench;

import java.io.OutputStream;
import java.util.Map;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.AbstractRecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;

/** Takes each record's values and writes nothing, so that a processor can be timed without a writer. */
final class NullWriter extends AbstractControllerService implements RecordSetWriterFactory {
    @Override
    public RecordSchema getSchema(Map<String, String> variables, RecordSchema readSchema) {
        return readSchema;
    }

    @Override
    public RecordSetWriter createWriter(
            ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> variables) {
        return new AbstractRecordSetWriter(out) {
            private long values;

            @Override
            protected Map<String, String> writeRecord(Record record) {
                values += count(record);
                return Map.of();
            }

            @Override
            protected Map<String, String> onFinishRecordSet() {
                return Map.of("values", Long.toString(values));
            }

            @Override
            public String getMimeType() {
                return "application/octet-stream";
            }
        };
    }

    static int count(Record record) {
        int count = 0;
        for (Object value : record.getValues()) {
            count += value == null ? 0 : 1;
        }
        return count;
    }
}
