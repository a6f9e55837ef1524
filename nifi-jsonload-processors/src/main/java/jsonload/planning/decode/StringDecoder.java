package jsonload.planning.decode;

import java.math.BigDecimal;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.JsonString;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Shortcut;
import jsonload.reading.json.Shortcuts;
import org.jspecify.annotations.Nullable;

/** Takes every value: a scalar as written, an object or array as JSON text. */
final class StringDecoder extends Decoder {
    private final int maxLength;

    StringDecoder(int maxLength) {
        super("a string");
        this.maxLength = maxLength;
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        if (!parser.isString()) {
            return checked(parser.token().isContainer() ? JsonText.of(parser) : parser.tokenText());
        } else if (!context.keepsBytes()) {
            return checked(parser.text());
        }
        JsonString string = parser.string();
        return string != null && string.isPlain() && string.length() <= maxLength
                ? string
                : checked(string == null ? null : string.text());
    }

    @Override
    public @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return !sample.isString()
                ? null
                : shortcuts.context().keepsBytes() ? shortcuts.plainString(maxLength) : shortcuts.text(maxLength);
    }

    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return value instanceof Misfit ? value : fit(value, parser, context);
    }

    @Override
    protected Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return checked(scalar instanceof BigDecimal number ? Numbers.toText(number) : scalar.toString());
    }

    private Object checked(@Nullable String text) {
        if (text == null) {
            return Misfit.LONE_SURROGATE;
        }
        int length = text.length() <= maxLength ? 0 : text.codePointCount(0, text.length());
        return length <= maxLength
                ? text
                : Misfit.ofType(
                        "at most " + maxLength + " characters (widen the column's type to keep more)",
                        length + ": " + Fault.quote(text),
                        text);
    }
}
