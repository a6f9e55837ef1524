package jsonload.load;

import java.util.List;
import jsonload.rows.RowScanner;
import jsonload.schema.SchemaCopier;
import jsonload.values.Reading;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** The pass that gives the records. */
public final class Load implements Records {
    private final RowScanner scanner;
    private final Sieve sieve;
    private final RecordSchema schema;
    private final Reading reading;
    private final RowDecoder decoder;
    private final Sieve.Judge judge;

    /** The inference is the one that gave the plan, if any. */
    Load(RowPlan plan, Input input, Sieve sieve, @Nullable Inference inference) {
        RecordSchema[] schemas = SchemaCopier.copyAll(plan.schemas());
        this.scanner = input.scan(plan.extraction().envelopePaths());
        this.sieve = sieve;
        this.schema = schemas[0];
        this.reading = new Reading(schemas, plan.shaping().strict());
        this.decoder = new RowDecoder(plan, reading, scanner, inference == null ? null : inference.now());
        this.judge = inference == null || inference.tally().rejected() == 0
                ? decoder
                : inference.explaining(decoder, scanner);
    }

    /** Asks for values that do not fit, and for keys that no field takes, as they are. */
    public void keep(boolean misfits, boolean unknownKeys) {
        reading.keep(misfits, unknownKeys);
    }

    @Override
    public RecordSchema schema() {
        return schema;
    }

    @Override
    public @Nullable Record next() {
        while (sieve.next(scanner, judge)) {
            Record record = decoder.record();
            if (record != null) {
                sieve.tally().countLoaded(reading.nulled());
                return record;
            }
            sieve.tally().countFiltered();
        }
        return null;
    }

    @Override
    public List<String> unmatched() {
        return sieve.tally().total() == sieve.tally().rejected() ? List.of() : decoder.unmatched();
    }
}
