package jsonload.model.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the source says of the current row of one pass. Each row overwrites it. */
public class SourceRow {
    /** For JSON that says nothing but its values. */
    public static final SourceRow PLAIN = new SourceRow();

    protected Change change = Change.ROW;
    protected @Nullable SourceTypes schema;
    protected boolean isUntypedEvent;

    protected SourceRow() {}

    public final Change change() {
        return change;
    }

    /** The types of all the row's keys, if it came with a schema. Rows with one schema give the same object, which must not be changed. */
    public final @Nullable SourceTypes schema() {
        return schema;
    }

    /** Whether it is a change event without a schema, whose numbers and strings may stand for other values. */
    public final boolean isUntypedEvent() {
        return isUntypedEvent;
    }

    /** The keys whose values the source has left out of a {@link Change#STORED_ROW}. */
    public List<String> unavailableKeys() {
        return List.of();
    }

    /** For the value that starts at an offset of some text. */
    public Mark markAt(byte[] text, int offset) {
        return Mark.UNKNOWN;
    }

    /** Adds the types that the source gives to the values of this row. That reads the row again. */
    public void addTypesTo(SourceTypes all) {}
}
