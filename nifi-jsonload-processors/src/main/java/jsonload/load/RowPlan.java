package jsonload.load;

import java.util.List;
import jsonload.rows.EnvelopePath;
import jsonload.values.Decoder;
import jsonload.values.Fields;
import jsonload.values.ObjectTarget;
import jsonload.values.Target;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to turn a row into a record. A row is decoded into slots: first the record's fields, then the values
 * that only expressions need, then the path tree's own notes.
 *
 * @param schemas the record's schema and those inside it, of which each load takes copies
 */
record RowPlan(
        Shaping shaping,
        List<RecordSchema> schemas,
        Fields fields,
        Extraction extraction,
        Computation computation,
        Rules rules,
        List<Plan.Mapping> mappings) {
    /**
     * How a row's values reach their slots.
     *
     * @param keys reads a row that is an object
     * @param rest reads a row whole or by index
     */
    record Extraction(
            int slotCount,
            ObjectTarget keys,
            @Nullable Target rest,
            List<EnvelopePath> envelopePaths,
            List<Target> envelopeTargets,
            Source[] sources) {}

    /**
     * A source field that has a path, and a slot that is not empty when the path has found something. It is not needed when
     * a derived column takes its place without reading it.
     */
    record Source(String name, int slot, boolean needed) {}

    /** The field that takes unknown keys. */
    record Rescue(int slot, Decoder decoder) {}

    /**
     * How a row is judged apart from its values.
     *
     * @param needsMatch a row in which no path finds anything is bad
     * @param refusesStrays a key that no field takes makes the row bad
     */
    record Rules(
            boolean needsMatch,
            boolean refusesStrays,
            @Nullable Rescue rescue,
            boolean beforeInference) {}
}
