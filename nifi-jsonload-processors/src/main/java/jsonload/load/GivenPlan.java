package jsonload.load;

import java.util.ArrayList;
import java.util.List;
import jsonload.values.Table;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;

/** The plan for a schema that the user gave. */
public final class GivenPlan implements Plan {
    private final RowPlan rows;

    public GivenPlan(Shaping shaping, Table given) {
        List<String> fields = new ArrayList<>(given.schema().getFieldNames());
        Table table = given;
        if (shaping.rescues() && !fields.remove(Shaping.RESCUED)) {
            List<RecordField> widened = new ArrayList<>(given.schema().getFields());
            widened.add(new RecordField(Shaping.RESCUED, Table.JSON));
            SimpleRecordSchema schema = new SimpleRecordSchema(widened);
            schema.setSchemaName(given.schema().getSchemaName().orElse(null));
            schema.setSchemaNamespace(given.schema().getSchemaNamespace().orElse(null));
            table = new Table(schema, given.defaults());
        }
        rows = new Planner(shaping, table, shaping.names().isEmpty() ? fields : shaping.names(), Planner.Purpose.GIVEN)
                .plan();
    }

    @Override
    public Load open(Input input, Sieve sieve, boolean failsEarly) {
        return new Load(rows, input, sieve, null);
    }

    @Override
    public List<Mapping> mappings() {
        return rows.mappings();
    }
}
