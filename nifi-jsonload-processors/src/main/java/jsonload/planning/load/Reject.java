package jsonload.planning.load;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.reading.json.JsonOutput;
import org.jspecify.annotations.Nullable;

/** A bad row's place and fault, without its text. */
public record Reject(
        long row, long line, long offset, @Nullable String member, Fault fault) {
    /** The reason, with the file of an archive that the row is in. */
    public String reasonInPlace() {
        return member == null ? fault.reason() : "in " + Fault.quote(member) + ", " + fault.reason();
    }

    /** Writes the fields into the object that is open. */
    void writeFields(JsonOutput json) {
        json.key("row").number(row).key("line").number(line).key("offset").number(offset);
        if (member != null) {
            json.key("member").string(member);
        }
        json.key("kind").string(fault.kind().label());
        json.key("column").string(fault.column()).key("reason").string(fault.reason());
    }

    public static String toJson(List<Reject> rejects) {
        JsonOutput json = new JsonOutput().put('[');
        for (Reject reject : rejects) {
            reject.writeFields(json.separate().put('{'));
            json.put('}');
        }
        return json.put(']').toString();
    }

    @Override
    public String toString() {
        return "row " + row + ", line " + line + ": " + reasonInPlace();
    }
}
