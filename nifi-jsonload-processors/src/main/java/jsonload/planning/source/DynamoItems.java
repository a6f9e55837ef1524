package jsonload.planning.source;

import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.model.source.Change;
import jsonload.model.source.Mark;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.ColumnType;
import jsonload.reading.extract.Span;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.ConvertingScanner;
import org.jspecify.annotations.Nullable;

/** DynamoDB's attribute values: in an item, in a line of an export, or in a record of a stream. */
final class DynamoItems extends Unwrapper {
    private static final ColumnType BYTES = new ColumnType.Binary();
    private static final Set<String> EVENTS = Set.of("INSERT", "MODIFY", "REMOVE");

    private final EventMembers event;

    DynamoItems(EventMembers event) {
        this.event = event;
    }

    @Override
    EventMembers event() {
        return event;
    }

    @Override
    boolean unwrap(RowParser row, PlainText plain, @Nullable SourceTypes types) {
        requireObject(row, "an item of DynamoDB");
        Span whole = new Span(row.bytes(), row.tokenStart(), row.end());
        event.start(whole::copy);
        String name = null;
        Span record = null;
        Span item = null;
        int count = 0;
        for (; row.next(); count++) {
            String key = row.key();
            // Each value of an item is an object, so an attribute of this name is never a string.
            name = key.equals("eventName") && row.isString() ? row.tokenText() : name;
            Span value = Span.of(row);
            record = key.equals("dynamodb") ? value : record;
            item = key.equals("Item") ? value : item;
            if (event.wants(key)) {
                event.put(key, value.copy());
            }
        }
        change = name == null ? Change.ROW : name.equals("REMOVE") ? Change.DELETE : Change.WHOLE_ROW;
        if (name != null) {
            writeItem(imageOf(name, record, row).reread(row), plain, types);
        } else {
            writeItem(
                    (count == 1 && item != null && holdsItem(item.reread(row)) ? item : whole).reread(row),
                    plain,
                    types);
        }
        return true;
    }

    private static Span imageOf(String name, @Nullable Span record, RowParser row) {
        if (!EVENTS.contains(name) || record == null) {
            throw new MalformedWrapper(
                    "a record of a stream needs the key dynamodb, and INSERT, MODIFY or REMOVE as its eventName");
        }
        String wanted = name.equals("REMOVE") ? "Keys" : "NewImage";
        RowParser members = record.reread(row);
        requireObject(members, "an object in dynamodb");
        while (members.next()) {
            if (members.key().equals(wanted)) {
                return Span.of(members);
            }
            members.skipValue();
        }
        throw new MalformedWrapper(
                "the record has no " + wanted + "; the stream's view type must be NEW_IMAGE or NEW_AND_OLD_IMAGES");
    }

    /** Tells the wrapper Item of an export from an item whose only attribute is called Item. Such an attribute is a typed value: its one key has a scalar or an array, or is M with a map of attributes. */
    private static boolean holdsItem(RowParser value) {
        if (value.token() != TokenType.OBJECT || !value.next()) {
            return true;
        } else if (value.token() != TokenType.OBJECT) {
            return false;
        }
        return !value.key().equals("M") || (value.next() && value.token() != TokenType.OBJECT);
    }

    private static void writeItem(RowParser item, PlainText plain, @Nullable SourceTypes types) {
        requireObject(item, "an object of attributes");
        plain.put('{');
        while (item.next()) {
            String key = item.key();
            item.writeKey(plain.separate());
            try {
                if (item.isString() && ConvertingScanner.addsMember(key)) {
                    copy(item, plain, null);
                } else {
                    writeValue(item, plain, memberOf(types, key));
                }
            } catch (MalformedWrapper e) {
                throw e.inField(key);
            }
        }
        plain.put('}');
    }

    private static void writeValue(RowParser value, PlainText plain, @Nullable SourceTypes types) {
        requireObject(value, "a value with its type, such as {\"S\":\"text\"}");
        String type = value.next() ? value.key() : "";
        note(types, type.equals("NULL") ? null : type.equals("B") ? BYTES : ColumnType.UNTYPED);
        switch (type) {
            case "S", "N", "B" -> writeScalar(type.charAt(0), value, plain);
            case "BOOL", "NULL" -> {
                if (value.token() != TokenType.TRUE && (type.equals("NULL") || value.token() != TokenType.FALSE)) {
                    throw MalformedWrapper.expected(
                            type.equals("NULL") ? "true for NULL" : "true or false for BOOL", value);
                }
                plain.raw(type.equals("NULL") ? "null" : value.token() == TokenType.TRUE ? "true" : "false");
            }
            case "M" -> writeItem(value, plain, types);
            case "L", "SS", "NS", "BS" -> writeElements(type, value, plain, elementsOf(types));
            default -> throw new MalformedWrapper("DynamoDB has no type " + Fault.quote(type));
        }
        if (value.next()) {
            throw new MalformedWrapper("a value has two types, " + type + " and " + Fault.quote(value.key()));
        }
    }

    private static void writeElements(String type, RowParser array, PlainText plain, @Nullable SourceTypes types) {
        if (array.token() != TokenType.ARRAY) {
            throw MalformedWrapper.expected("an array for " + type, array);
        }
        plain.put('[');
        while (array.next()) {
            if (type.equals("L")) {
                writeValue(array, plain.separate(), types);
            } else {
                note(types, type.equals("BS") ? BYTES : ColumnType.UNTYPED);
                writeScalar(type.charAt(0), array, plain.separate());
            }
        }
        plain.put(']');
    }

    private static void writeScalar(char type, RowParser value, PlainText plain) {
        if (type == 'N') {
            writeNumber(value, plain);
            return;
        } else if (type == 'B') {
            bytesOf(value);
            plain.mark(Mark.BYTES);
        } else if (!value.isString()) {
            throw MalformedWrapper.expected("a string for S", value);
        }
        copy(value, plain, null);
    }
}
