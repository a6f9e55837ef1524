package jsonload.load;

import java.util.List;
import java.util.function.Predicate;
import jsonload.expression.Evaluation;
import jsonload.expression.Node;
import jsonload.rows.EnvelopePath;
import jsonload.values.Decoder;
import jsonload.values.Field;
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
 * @param keys reads a row that is an object
 * @param rest reads a row whole or by index
 * @param rescue the field that takes unknown keys
 */
record RowPlan(
        Shaping shaping,
        List<RecordSchema> schemas,
        Fields fields,
        int slotCount,
        ObjectTarget keys,
        @Nullable Target rest,
        List<EnvelopePath> envelopePaths,
        List<Target> envelopeTargets,
        Source[] sources,
        Operand[] operands,
        Derived[] derived,
        @Nullable Predicate<Evaluation> where,
        Rules rules,
        @Nullable Rescue rescue,
        List<Plan.Mapping> mappings) {

    /** A source field that has a path, and a slot that is not empty when the path has found something. It is not needed when a derived column takes its place without reading it. */
    record Source(String name, int slot, boolean needed) {}

    /** A source field as it was written, for expressions. */
    record Operand(String name, int slot, Field.@Nullable Default fallback) {}

    /** The result goes into {@code slot} as it is and, unless the name is a temporary, into a field. */
    record Derived(
            String name,
            Node node,
            int slot,
            int fieldSlot,
            @Nullable Decoder decoder) {}

    record Rescue(int slot, Decoder decoder) {}

    /**
     * What makes a row bad although all its values fit.
     *
     * @param needsMatch a row in which no path finds anything
     * @param refusesStrays a key that no field takes
     */
    record Rules(boolean needsMatch, boolean refusesStrays) {}
}
