package jsonload.planning.plan;

import jsonload.model.name.KeyPath;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;

/** A key of a row that no column of a table takes, and its value. */
public record NewKey(KeyPath key, JsonValue value) {
    /** Whether there is anything to store. An object that is flattened needs a leaf that is not null. */
    public boolean hasValue(boolean flattens) {
        return flattens && value instanceof JsonContainer container
                ? hasLeaf(container.open())
                : value.type() != TokenType.NULL;
    }

    private static boolean hasLeaf(RowParser value) {
        if (value.token() != TokenType.OBJECT) {
            return value.token() != TokenType.NULL;
        }
        while (value.next()) {
            if (hasLeaf(value)) {
                return true;
            }
        }
        return false;
    }
}
