package jsonload.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import jsonload.fault.Fault;
import jsonload.json.Syntax;
import tools.jackson.core.JsonGenerator;

/** A bad row's place and fault, without its text. */
public record Reject(long row, long line, long offset, Fault fault) {
    /** Writes the fields into the object that is open. */
    void writeFields(JsonGenerator json) {
        json.writeNumberProperty("row", row).writeNumberProperty("line", line).writeNumberProperty("offset", offset);
        json.writeStringProperty("kind", fault.kind().label());
        json.writeStringProperty("column", fault.column()).writeStringProperty("reason", fault.reason());
    }

    public static String toJson(List<Reject> rejects) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = Syntax.newGenerator(out)) {
            json.writeStartArray();
            for (Reject reject : rejects) {
                reject.writeFields(json.writeStartObject());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        return out.toString(UTF_8);
    }

    @Override
    public String toString() {
        return "row " + row + ", line " + line + ": " + fault.reason();
    }
}
