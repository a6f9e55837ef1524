package jsonload.writing.table.drift;

import java.math.BigDecimal;
import jsonload.planning.time.Moment;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Numbers;

/** Stands in a slot for a value that does not fit its column. It has the value as text, and as JSON. */
record Drifted(String text, String json) {
    /** Not every database holds the character NUL, so a string that has it keeps its quotes and escapes. */
    static Drifted of(Object value) {
        if (value instanceof JsonValue written) {
            String json = JsonText.of(written);
            return new Drifted(written.text().indexOf('\0') < 0 ? written.text() : json, json);
        }
        String text = value instanceof BigDecimal number ? Numbers.toText(number) : value.toString();
        String json = value instanceof String || value instanceof Moment
                ? new JsonOutput().string(text).toString()
                : text;
        return new Drifted(text.indexOf('\0') < 0 ? text : json, json);
    }
}
