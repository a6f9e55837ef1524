package jsonload.plan;

import jsonload.json.JsonContainer;
import jsonload.json.JsonValue;
import jsonload.json.TokenType;
import jsonload.name.KeyPath;

/** A key of a row that no column of a table takes, and its value. */
public record NewKey(KeyPath key, JsonValue value) {
    /** Whether there is anything to store. An object that is flattened needs a leaf that is not null. */
    public boolean hasValue(boolean flattens) {
        return hasValue(value, flattens);
    }

    private static boolean hasValue(JsonValue value, boolean flattens) {
        return flattens && value instanceof JsonContainer object && object.isObject()
                ? object.members().stream().anyMatch(member -> hasValue(member, true))
                : value.type() != TokenType.NULL;
    }
}
