package jsonload.reading.json;

import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;

/** What to do when a key occurs twice in one object. */
public enum DuplicateKeys {
    REJECT,
    FIRST,
    LAST;

    /** Of the two values of a key, the one that counts, or a Misfit. */
    public Object resolve(String key, Object earlier, Object later) {
        return switch (this) {
            case FIRST -> earlier;
            case LAST -> later;
            case REJECT ->
                new Misfit(
                        Fault.Kind.DUPLICATE,
                        "the key %s occurs twice in one object; set Duplicate Keys to first or last to keep one"
                                .formatted(Fault.quote(key)));
        };
    }

    /** Adds a member to those of an object. */
    public void put(Map<String, Object> members, String key, Object value) {
        members.merge(key, value, (earlier, later) -> resolve(key, earlier, later));
    }
}
