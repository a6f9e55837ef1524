package jsonload.keyvalue;

import jsonload.json.Numbers;
import jsonload.json.RowParser;
import jsonload.values.Reading;
import tools.jackson.core.JsonToken;

/** The ways to write the value of a leaf. */
public enum ValueStyle {
    EXACT,
    NORMALIZED;

    /** The text of the scalar at the parser, or Reading.NULL. */
    Object textOf(RowParser parser) {
        JsonToken token = parser.currentToken();
        if (this == EXACT) {
            return token == JsonToken.VALUE_NULL ? Reading.NULL : parser.getString();
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            double nearest = Numbers.nearestDouble(parser);
            return Double.isFinite(nearest) ? Double.toString(nearest) : parser.getString();
        }
        String text = parser.getString().strip();
        return text.isEmpty() ? "null" : text;
    }
}
