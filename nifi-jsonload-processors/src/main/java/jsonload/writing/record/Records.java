package jsonload.writing.record;

import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.Mismatches;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** The records of one input. They all have one schema, which is known before the first. */
public interface Records {
    /** Reads inputs as records. */
    interface Source {
        Records open(Input input, RowAccounting accounting);

        /** The source of records that a writer of this type does not change. */
        default Source forWriter(WriterType writer) {
            return this;
        }
    }

    RecordSchema schema();

    /** Null at the end. Throws LoadFailure when the input fails as a whole. */
    @Nullable
    Record next();

    /** Of the rows so far. */
    Mismatches mismatches();
}
