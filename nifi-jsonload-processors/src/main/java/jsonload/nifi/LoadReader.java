package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Input;
import jsonload.planning.plan.Mismatches;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.record.RecordLoad;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** A load as NiFi's RecordReader. */
final class LoadReader implements RecordReader {
    private final RecordLoad load;
    private final Input input;
    private final InputStream stream;
    private final Consumer<Mismatches> atEnd;
    private boolean ended;
    private @Nullable RuntimeException failure;

    /** The listener hears once that reading has stopped, and which columns the whole input lacked. */
    LoadReader(RecordLoad load, Input input, InputStream stream, Consumer<Mismatches> atEnd) {
        this.load = load;
        this.input = input;
        this.stream = stream;
        this.atEnd = atEnd;
    }

    /** ConsumeKafka routes a MalformedRecordException, and stops consuming at any other. */
    static MalformedRecordException checked(RuntimeException fault) throws IOException {
        if (fault instanceof UncheckedIOException unchecked) {
            throw requireNonNull(unchecked.getCause());
        }
        if (fault instanceof DatabaseFailure) {
            throw new IOException(fault.getMessage());
        }
        return new MalformedRecordException(fault.getMessage());
    }

    @Override
    public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields)
            throws IOException, MalformedRecordException {
        if (failure != null) {
            throw checked(failure);
        }
        try {
            load.keep(!coerceTypes, !dropUnknownFields);
            Record record = ended ? null : load.next();
            if (record == null) {
                end(true);
            }
            return record;
        } catch (LoadFailure | UncheckedIOException e) {
            failure = e;
            throw checked(e);
        }
    }

    private void end(boolean readAll) {
        if (!ended && failure == null) {
            atEnd.accept(readAll ? load.mismatches() : Mismatches.NONE);
        }
        ended = true;
    }

    @Override
    public RecordSchema getSchema() {
        return load.schema();
    }

    @Override
    public void close() throws IOException {
        end(false);
        try (stream) {
            input.close();
        }
    }
}
