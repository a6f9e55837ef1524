package jsonload.reading.json;

import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import org.jspecify.annotations.Nullable;

/** Makes what a slot holds of one value. It is a class because a call through an interface of many kinds costs several times more. */
public abstract class ValueReader {
    /** Reads the value at the parser's current token, and leaves the parser on its last token. */
    public final Object read(RowParser parser, DecodeContext context) {
        return parser.isNull() ? readNull(parser, context) : decode(parser, context);
    }

    /** Does the same as {@link #read} for a row that is routed. */
    public Route routeTo(int slot) {
        return kind -> new Route.Fill(slot, this);
    }

    /**
     * A faster way to do the same as {@link #read} for scalars like the sample, if there is one. The sample is a string in double quotes, a
     * number or a truth value.
     */
    public @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return null;
    }

    protected Object readNull(RowParser parser, DecodeContext context) {
        return Slots.NULL;
    }

    /** Takes every token but null. */
    protected abstract Object decode(RowParser parser, DecodeContext context);
}
