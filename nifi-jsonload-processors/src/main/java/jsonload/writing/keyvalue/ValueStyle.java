package jsonload.writing.keyvalue;

import jsonload.model.value.Slots;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;

/** The ways to write the value of a leaf. */
public enum ValueStyle {
    EXACT,
    NORMALIZED;

    /** The text of the scalar at the parser, or Slots.NULL. */
    Object textOf(RowParser parser) {
        TokenType token = parser.token();
        if (this == EXACT) {
            return token == TokenType.NULL ? Slots.NULL : parser.tokenText();
        }
        if (token == TokenType.FRACTION) {
            double nearest = parser.number().toDouble();
            return Double.isFinite(nearest) ? Double.toString(nearest) : parser.tokenText();
        }
        String text = parser.tokenText().strip();
        return text.isEmpty() ? "null" : text;
    }
}
