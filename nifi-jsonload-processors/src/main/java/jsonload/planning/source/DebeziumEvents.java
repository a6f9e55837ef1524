package jsonload.planning.source;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.source.Change;
import jsonload.model.source.SourceTypes;
import jsonload.reading.extract.Span;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Debezium's change events, with or without their schemas. */
final class DebeziumEvents extends Unwrapper {
    private final Payloads payloads;
    private final EventMembers event;
    private final List<String> unavailable = new ArrayList<>();
    private final PlainText member = new PlainText();

    DebeziumEvents(ConnectSchemas schemas, EventMembers event) {
        this.payloads = new Payloads(schemas);
        this.event = event;
    }

    @Override
    EventMembers event() {
        return event;
    }

    @Override
    boolean hasTombstones() {
        return true;
    }

    @Override
    boolean unwrap(RowParser row, PlainText plain, @Nullable SourceTypes types) {
        Span whole = new Span(row.bytes(), row.tokenStart(), row.end());
        Payloads.Payload payload = payloads.of(row);
        RowParser members = payload == null ? whole.reread(row) : payload.value();
        ConnectField fields = payload == null ? ConnectField.UNKNOWN : payload.schema();
        if (members.isNull()) {
            return false;
        }
        requireObject(members, "a change event");
        event.start(new Span(members.bytes(), members.tokenStart(), members.end())::copy);
        String operation = "";
        Span before = null;
        Span after = null;
        while (members.next()) {
            String key = members.key();
            operation = key.equals("op") ? textOf(members, "a letter as op") : operation;
            Span value = Span.of(members);
            before = key.equals("before") ? value : before;
            after = key.equals("after") ? value : after;
            if (event.wants(key)) {
                writeMember(key, fields.member(key), value.reread(members));
                event.put(key, member.toBytes());
            }
        }
        change = changeOf(operation);
        isUntypedEvent = fields == ConnectField.UNKNOWN;
        if (change == Change.TRUNCATE || change == Change.NONE) {
            schema = fields.member("after").types();
            plain.put('{').put('}');
            return true;
        }
        String side = change == Change.DELETE ? "before" : "after";
        Span text = change == Change.DELETE ? before : after;
        RowParser image = text == null ? null : text.reread(members);
        if (image == null || image.token() != TokenType.OBJECT) {
            throw new MalformedWrapper("an event with the op " + operation + " needs its row as an object in " + side);
        }
        schema = fields.member(side).types();
        unavailable.clear();
        fields.member(side).writeObject(image, plain, types, unavailable);
        if (!unavailable.isEmpty() && change == Change.ROW) {
            change = Change.STORED_ROW;
        }
        return true;
    }

    /** Writes a member of the event for the ^ paths. Debezium's placeholders for unavailable values are left out of before and after, as they are out of the row itself. */
    private void writeMember(String key, ConnectField field, RowParser value) {
        if (value.token() == TokenType.OBJECT && (key.equals("before") || key.equals("after"))) {
            field.writeObject(value, member.clear(), null, new ArrayList<>());
        } else {
            field.write(value, member.clear(), null);
        }
    }

    @Override
    public List<String> unavailableKeys() {
        return unavailable;
    }

    private static Change changeOf(String operation) {
        return switch (operation) {
            case "c", "r", "u" -> Change.ROW;
            case "d" -> Change.DELETE;
            case "t" -> Change.TRUNCATE;
            case "m" -> Change.NONE;
            default ->
                throw new MalformedWrapper(
                        operation.isEmpty()
                                ? "expected a change event of Debezium, which has the key op"
                                : "Debezium has no op " + Fault.quote(operation));
        };
    }
}
