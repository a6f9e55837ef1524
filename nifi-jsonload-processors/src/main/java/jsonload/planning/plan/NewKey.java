package jsonload.planning.plan;

import jsonload.model.name.KeyPath;
import jsonload.planning.option.ColumnOptions;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;

/** A key of a row that no column of a table takes, and its value. */
public record NewKey(KeyPath key, JsonValue value) {
    /** Whether there is anything to store. An object that is flattened needs a leaf that is not null, and an array that may be a table an element. */
    public boolean hasValue(ColumnOptions options) {
        return options.flattens() && value instanceof JsonContainer container
                ? hasLeaf(container.open(), options.makesTables())
                : value.type() != TokenType.NULL;
    }

    private static boolean hasLeaf(RowParser value, boolean needsElement) {
        if (value.token() != TokenType.OBJECT) {
            return value.token() == TokenType.ARRAY && needsElement ? value.next() : value.token() != TokenType.NULL;
        }
        while (value.next()) {
            if (hasLeaf(value, needsElement)) {
                return true;
            }
        }
        return false;
    }
}
