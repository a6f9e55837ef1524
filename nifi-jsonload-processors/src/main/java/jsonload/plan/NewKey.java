package jsonload.plan;

import jsonload.json.JsonValue;
import jsonload.name.KeyPath;

/** A key of a row that no column of a table takes, and its value, which is not null. */
public record NewKey(KeyPath key, JsonValue value) {}
