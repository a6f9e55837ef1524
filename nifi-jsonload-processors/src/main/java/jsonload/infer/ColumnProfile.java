package jsonload.infer;

import java.util.function.BiConsumer;
import java.util.function.Supplier;
import jsonload.json.Syntax;
import jsonload.name.KeyPath;
import jsonload.option.ColumnOptions;
import jsonload.option.Options;
import jsonload.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** Finds the type for a new column of a table. Objects and arrays are JSON, and fractions are decimals. */
public final class ColumnProfile {
    private final TypeAccumulator values;

    private ColumnProfile(TypeAccumulator values) {
        this.values = values;
    }

    /** Profiles that share one limit on fields. With {@code hasInstants}, the database has a type for times with an offset. */
    public static Supplier<ColumnProfile> maker(
            ColumnOptions options, Options.NestedValues nested, boolean hasInstants) {
        InferenceContext context =
                new InferenceContext(options, nested, new TableTimeTypes(options.times(), hasInstants));
        return () -> new ColumnProfile(new TypeAccumulator(context));
    }

    /** Gives the columns that a key needs: its own or, under flatten, one for each of its leaves. */
    public void forEachColumn(KeyPath key, BiConsumer<KeyPath, ColumnProfile> action) {
        values.forEachLeaf(key, (keys, leaf) -> action.accept(keys, new ColumnProfile(leaf)));
    }

    /** Takes what the slot of an untyped column holds. */
    public void add(@Nullable Object slot) {
        values.addSlot(slot);
    }

    /** Whether every value has been null. */
    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** A decimal has the digits that the values need, which the database is to widen. */
    public ColumnType type() {
        NumberRange numbers = values.numbers();
        if (numbers == null || numbers.allLong()) {
            return values.type();
        } else if (numbers.wholeDigits() > Syntax.MAX_NUMBER_LENGTH || numbers.scale() > Syntax.MAX_NUMBER_LENGTH) {
            return ColumnType.TEXT;
        }
        return new ColumnType.Decimal(numbers.wholeDigits() + numbers.scale(), numbers.scale(), false);
    }

    /** Whether a double gives back every number. */
    public boolean fitsDouble() {
        NumberRange numbers = values.numbers();
        return numbers != null && numbers.allDouble();
    }
}
