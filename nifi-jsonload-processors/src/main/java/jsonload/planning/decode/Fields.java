package jsonload.planning.decode;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import jsonload.model.fault.Misfit;
import jsonload.model.type.Storage;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The columns of a row or a struct, ready to decode. */
public final class Fields {
    private final Field[] fields;
    private final boolean[] mayBeAbsent;

    /** The indexes of the fields whose storage has a check. */
    private final int[] checked;

    public Fields(List<Field> fields) {
        this.fields = fields.toArray(Field[]::new);
        this.mayBeAbsent = new boolean[fields.size()];
        for (int i = 0; i < mayBeAbsent.length; i++) {
            Field field = fields.get(i);
            mayBeAbsent[i] = (field.nullable()
                            || (field.storage() != null && field.storage().mayBeMissing()))
                    && field.fallback() == null;
        }
        this.checked = IntStream.range(0, fields.size())
                .filter(i -> checkOf(fields.get(i)) != null)
                .toArray();
    }

    private static Storage.@Nullable Check checkOf(Field field) {
        return field.storage() == null ? null : field.storage().check();
    }

    /** Applies checks, defaults, Strict Mode and not-null. Returns the first value that makes the row bad. */
    public @Nullable Misfit complete(@Nullable Object[] slots, RowParser parser, DecodeContext context) {
        for (int i : checked) {
            Object value = slots[i];
            Misfit misfit = value == null || value instanceof Misfit
                    ? null
                    : requireNonNull(checkOf(fields[i])).misfitOf(value);
            if (misfit != null) {
                slots[i] = misfit;
            }
        }
        for (int i = 0; i < fields.length; i++) {
            Object value = slots[i];
            if (value == null ? !mayBeAbsent[i] : value == Slots.NULL || value instanceof Misfit) {
                Field field = fields[i];
                slots[i] = value != null ? context.enforce(value, field.nullable()) : missing(field, parser, context);
                if (slots[i] instanceof Misfit misfit) {
                    return (field.storage() == null
                                    ? misfit
                                    : misfit.ofSqlType(field.storage().sqlType()))
                            .inField(field.name());
                }
            }
        }
        return null;
    }

    private static @Nullable Object missing(Field field, RowParser parser, DecodeContext context) {
        if (field.fallback() != null) {
            return field.fallback().read(parser, context);
        }
        return context.keepsMisfits() ? null : Misfit.MISSING;
    }
}
