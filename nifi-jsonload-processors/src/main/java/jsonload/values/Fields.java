package jsonload.values;

import java.util.List;
import java.util.Map;
import jsonload.json.RowParser;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** The fields of one type of record. They take the first slots of an array, in order. */
public final class Fields {
    private final Field[] fields;
    private final SlotMap.Keys keys;
    private final boolean[] mayBeAbsent;

    public Fields(List<Field> fields) {
        this.fields = fields.toArray(Field[]::new);
        this.mayBeAbsent = new boolean[fields.size()];
        for (int i = 0; i < mayBeAbsent.length; i++) {
            mayBeAbsent[i] = fields.get(i).nullable() && fields.get(i).fallback() == null;
        }
        this.keys = new SlotMap.Keys(fields.stream().map(Field::name).toList());
    }

    public int count() {
        return fields.length;
    }

    /** Applies defaults, Strict Mode and not-null. Returns the first value that makes the record bad. */
    public @Nullable Misfit settle(@Nullable Object[] slots, RowParser parser, Reading reading) {
        for (int i = 0; i < fields.length; i++) {
            Object value = slots[i];
            if (value == null ? !mayBeAbsent[i] : value == Reading.NULL || value instanceof Misfit) {
                Field field = fields[i];
                slots[i] = value != null ? reading.settle(value, field.nullable()) : missing(field, parser, reading);
                if (slots[i] instanceof Misfit misfit) {
                    return misfit.inField(field.name());
                }
            }
        }
        return null;
    }

    private static @Nullable Object missing(Field field, RowParser parser, Reading reading) {
        if (field.fallback() != null) {
            return field.fallback().read(parser, reading);
        }
        return reading.keepsMisfits ? null : Misfit.MISSING;
    }

    /** The record takes the slots over. Strays join it as they are, under their own keys. */
    public Record toRecord(
            int schemaIndex, @Nullable Object[] slots, List<Stray> strays, RowParser parser, Reading reading) {
        Map<String, Object> values = new SlotMap(keys, slots);
        for (int i = 0; i < strays.size(); i++) {
            Stray stray = strays.get(i);
            if (keys.indexOf(stray.key()) < 0) {
                values.put(stray.key(), Reading.unwrap(Untyped.tree(parser.reread(stray.from(), stray.to()))));
            }
        }
        return new MapRecord(reading.schemas[schemaIndex], values);
    }
}
