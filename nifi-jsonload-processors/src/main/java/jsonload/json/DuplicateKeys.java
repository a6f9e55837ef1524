package jsonload.json;

import jsonload.fault.Fault;

/** What to do when a key occurs twice in one object. */
public enum DuplicateKeys {
    REJECT,
    FIRST,
    LAST;

    public static String reason(String key) {
        return "the key %s occurs twice in one object; set Duplicate Keys to first or last to keep one"
                .formatted(Fault.quote(key));
    }
}
