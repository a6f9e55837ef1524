package jsonload.planning.infer;

import java.util.function.Supplier;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Finds the type for a new column of a table. Objects and arrays are JSON, and fractions are decimals. */
public final class ColumnProfile {
    private final TypeAccumulator values;
    private boolean hasObjects;

    private ColumnProfile(TypeAccumulator values) {
        this.values = values;
    }

    /** With {@code hasInstants}, the database has a type for times with an offset. */
    public static Supplier<ColumnProfile> maker(ColumnOptions options, boolean hasInstants) {
        InferenceContext context = new InferenceContext(
                options, Options.NestedValues.JSON, new TableTimeTypes(options.times(), hasInstants));
        return () -> new ColumnProfile(new TypeAccumulator(context));
    }

    /** Takes what the slot of an untyped column holds. */
    public void add(@Nullable Object slot, RowParser parser) {
        values.addSlot(Slots.unwrap(slot), parser);
        hasObjects |= slot instanceof JsonContainer container && container.isObject();
    }

    public void addEmptyArray() {
        values.addEmptyArray();
    }

    public boolean hasObjects() {
        return hasObjects;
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

    /** The route for values of this kind that would not change the column's type. See {@link TypeAccumulator#actionFor}.  */
    public Route.@Nullable Action actionFor(TokenType kind) {
        return values.actionFor(kind);
    }
}
