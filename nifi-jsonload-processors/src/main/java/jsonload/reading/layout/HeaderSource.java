package jsonload.reading.layout;

import jsonload.model.fault.Fault;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/** The property Header. The path is null for the first row. */
public record HeaderSource(@Nullable JsonPath path) {
    public static HeaderSource parse(String text) {
        if (text.strip().equalsIgnoreCase("first-row")) {
            return new HeaderSource(null);
        } else if (!text.strip().startsWith("^")) {
            throw new IllegalArgumentException(
                    "expected first-row, or a path such as ^.columns, found " + Fault.quote(text));
        }
        return new HeaderSource(JsonPath.parse(text));
    }
}
