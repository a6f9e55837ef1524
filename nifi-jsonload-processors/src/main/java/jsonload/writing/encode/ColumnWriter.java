package jsonload.writing.encode;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.reading.input.Padded;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.KeyTable;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** Writes the columns of a row or a struct as an object. Threads may share it. */
public final class ColumnWriter {
    /** Each name in its quotes, with a comma before it and a colon after it. They are padded, which makes them quicker to copy. */
    private final byte[][] keys;

    private final ValueWriter[] writers;
    private final boolean[] isJson;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** The column of a key, or -1. */
    private final KeyTable<Integer> byKey;

    private final ValueWriter untyped;
    private final boolean writesMissing;

    /** With {@code writesMissing}, a missing value is written as null. */
    public ColumnWriter(List<Column> columns, ValueWriter typed, ValueWriter untyped, boolean writesMissing) {
        this.keys = new byte[columns.size()][];
        this.writers = new ValueWriter[columns.size()];
        this.isJson = new boolean[columns.size()];
        this.byKey = new KeyTable<>(key -> indexes.getOrDefault(key, -1), columns.size());
        this.untyped = untyped;
        this.writesMissing = writesMissing;
        for (int i = 0; i < keys.length; i++) {
            Column column = columns.get(i);
            keys[i] = new JsonOutput().put(',').string(column.name()).put(':').toPaddedBytes();
            writers[i] = column.isUntyped() ? untyped : typed;
            isJson[i] = column.type().equals(ColumnType.JSON) && column.storage() != null;
            indexes.put(column.name(), i);
        }
    }

    public void write(@Nullable Object[] slots, JsonOutput json) {
        int start = json.size();
        for (int i = 0; i < keys.length; i++) {
            write(i, slots[i], json);
        }
        json.encloseMembers(start);
    }

    /** A database's JSON column would take JSON text in quotes for a string, so its value is written as JSON. */
    private void write(int column, @Nullable Object value, JsonOutput json) {
        if (isJson[column] && value instanceof String text) {
            writeKey(column, json).raw(text);
        } else if (value != null || writesMissing) {
            writers[column].write(value, writeKey(column, json));
        }
    }

    private JsonOutput writeKey(int column, JsonOutput json) {
        return json.raw(keys[column], 0, keys[column].length - Padded.PADDING);
    }

    /** Writes a row's own members, and then the columns. A column stands in the place of the member of its name. */
    public void write(JsonContainer members, @Nullable Object[] slots, JsonOutput json) {
        int start = json.size();
        BitSet written = null;
        if (untyped.changesNothing() && !anyIsAColumn(members)) {
            members.writeTo(json);
            if (keys.length == 0) {
                return;
            }
            json.reopenMembers(start);
        } else {
            written = writeMembers(members.open(), slots, json);
        }
        for (int i = 0; i < keys.length; i++) {
            if (written == null || !written.get(i)) {
                write(i, slots[i], json);
            }
        }
        json.encloseMembers(start);
    }

    private boolean anyIsAColumn(JsonContainer members) {
        if (indexes.isEmpty()) {
            return false;
        }
        for (RowParser parser = members.open(); parser.next(); parser.skipValue()) {
            if (parser.meaningIn(byKey) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the columns that it has written. */
    private BitSet writeMembers(RowParser members, @Nullable Object[] slots, JsonOutput json) {
        BitSet written = new BitSet();
        while (members.next()) {
            int column = members.meaningIn(byKey);
            if (column < 0) {
                members.writeKey(json.put(','));
                untyped.write(members.value(), json);
            } else {
                members.skipValue();
                write(column, slots[column], json);
                written.set(column);
            }
        }
        return written;
    }
}
