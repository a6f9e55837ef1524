package jsonload.planning.infer;

import jsonload.model.fault.LoadFailure;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Options;
import jsonload.reading.rows.Layout;

/** The options of one inference, and the count of the fields that it holds. */
final class InferenceContext {
    static final int MAX_FIELDS = 10_000;

    /** Objects may still collapse into maps, so the limit on fields is judged at the end. This one bounds memory until then. */
    private static final int MAX_FIELDS_SO_FAR = 20 * MAX_FIELDS;

    /** Keys are held several times over: here, in the schema, and by the writer. */
    private static final int ROW_BYTES_PER_KEY_CHAR = 4;

    final ColumnOptions options;
    final boolean nestedAsJson;
    final boolean flattens;
    private int fields;
    private long keyCharsLeft = Long.MAX_VALUE;

    final TimeTypes times;

    InferenceContext(ColumnOptions options, Options.NestedValues nested, TimeTypes times) {
        this.options = options;
        this.nestedAsJson = nested != Options.NestedValues.RECORDS;
        this.flattens = nested == Options.NestedValues.FLATTEN;
        this.times = times;
    }

    void limitKeys(Layout layout) {
        keyCharsLeft = layout.memoryUnit() / ROW_BYTES_PER_KEY_CHAR;
    }

    void countKey(String key) {
        countFields(1);
        keyCharsLeft -= key.length();
        if (keyCharsLeft < 0) {
            throw new LoadFailure(
                    "The names of the inferred fields are longer in all than a quarter of Max Row Size. Raise it, or use ConvertJsonToKeyValue for JSON whose keys are data");
        }
    }

    void countFields(int added) {
        fields += added;
        if (fields > MAX_FIELDS_SO_FAR) {
            throw tooManyFields();
        }
    }

    void checkAtEnd(int otherColumns) {
        if (fields + otherColumns > MAX_FIELDS) {
            throw tooManyFields();
        }
    }

    static LoadFailure tooManyFields() {
        return new LoadFailure("The inferred schema would have more than " + MAX_FIELDS
                + " fields. Choose some with JSON Paths, or use ConvertJsonToKeyValue for JSON whose keys are data");
    }
}
