package jsonload.writing.record;

import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.planning.infer.InferredRows;
import jsonload.planning.load.ImmediateSink;
import jsonload.planning.load.Load;
import jsonload.planning.load.RowSink;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.json.Route;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** The sink that makes a record of each good row, and the pass that feeds it. */
public final class RecordLoad implements Records, ImmediateSink {
    private final RecordBuilder builder;
    private final @Nullable InferredRows inferred;
    private final RecordSchema[] schemas;

    private final Load load;
    private @Nullable Record record;

    RecordLoad(RecordBuilder builder, @Nullable InferredRows inferred, Function<RowSink, Load> pass) {
        this.builder = builder;
        this.inferred = inferred;
        this.schemas = builder.copySchemas();
        this.load = pass.apply(this);
    }

    @Override
    public Route routeOfMember(String key, int firstSlot) {
        return inferred == null ? Route.REFUSE : inferred.routeOf(key, firstSlot);
    }

    @Override
    public int memberSlotCount() {
        return inferred == null ? 0 : inferred.width();
    }

    @Override
    public @Nullable Fault write(AcceptedRow row) {
        Object built = builder.build(inferred == null ? row.slots() : inferred.slotsOf(row), row.unknown(), schemas);
        if (built instanceof Misfit misfit) {
            return misfit.toFault();
        }
        record = (MapRecord) built;
        return null;
    }

    /** Asks for values that do not fit, and for keys that no field takes, as they are. A row that inference left out stays out. */
    public void keep(boolean misfits, boolean unknownKeys) {
        load.keep(misfits && inferred == null, unknownKeys);
    }

    @Override
    public RecordSchema schema() {
        return schemas[0];
    }

    @Override
    public @Nullable Record next() {
        return load.next() ? record : null;
    }

    @Override
    public Mismatches mismatches() {
        return load.mismatches();
    }
}
