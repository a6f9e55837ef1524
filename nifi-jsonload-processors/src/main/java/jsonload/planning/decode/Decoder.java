package jsonload.planning.decode;

import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.JsonFragment;
import jsonload.model.value.Slots;
import jsonload.reading.extract.JsonInString;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.json.ValueReader;
import org.jspecify.annotations.Nullable;

/** Turns JSON into the values of one type of column. Each method gives a value, Slots.NULL or a Misfit. */
public abstract class Decoder extends ValueReader {
    private final String expected;

    /** The text completes "expected ..." in a reason. */
    protected Decoder(String expected) {
        this.expected = expected;
    }

    /** Takes a String, BigDecimal, Boolean, Moment or JsonFragment, from a token or an expression. */
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        if (value instanceof Misfit || (value instanceof String text && text.isEmpty())) {
            return value instanceof Misfit ? value : Slots.NULL;
        }
        Object scalar = JsonFragment.unwrap(value);
        Object fitted = fit(scalar, parser, context);
        return fitted != null
                ? fitted
                : Misfit.ofType(expected(scalar), describe(scalar), PlainValues.ofScalar(scalar));
    }

    /** The column's value for a scalar, or null when it has none. */
    protected abstract @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context);

    /** Subclasses take the usual tokens more directly. */
    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        TokenType token = parser.token();
        if (!token.isContainer()) {
            return convert(PlainValues.scalar(parser), parser, context);
        }
        Object asWritten = context.keepsMisfits() ? PlainValues.tree(parser) : null;
        parser.skipValue();
        return Misfit.ofType(expected, token.describe(), asWritten);
    }

    /** Reads the JSON in a text. Null unless the text is one object or array. */
    final @Nullable Object readContainerIn(String text, RowParser parser, DecodeContext context) {
        RowParser inner = JsonInString.open(text, parser);
        return inner == null ? null : read(inner, context);
    }

    /** What to tell the user was expected instead of this scalar. */
    protected String expected(Object scalar) {
        return expected;
    }

    private static String describe(Object scalar) {
        String quoted = Fault.quote(scalar.toString());
        return scalar instanceof String ? quoted : quoted.substring(1, quoted.length() - 1);
    }
}
