package jsonload.planning.source;

import java.util.List;
import java.util.Map;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.KeyTable;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** One schema of Kafka Connect, compiled: it writes a value of that schema as plain JSON. Threads share it. */
final class ConnectField {
    /** For a value that has no schema. */
    static final ConnectField UNKNOWN = new ConnectField(ColumnType.UNTYPED, null, Map.of(), null);

    private final ColumnType type;
    private final @Nullable LogicalType logical;
    private final Map<String, ConnectField> members;

    /** The schema of an array's elements, or of a map's values. */
    private final @Nullable ConnectField elements;

    /** Null where no key has a schema of its own. */
    private final @Nullable KeyTable<ConnectField> byKey;

    /** Whether each value is plain JSON as it is. */
    private final boolean isPlain;

    /** The types at all its places, for a field that is a row. */
    private volatile @Nullable SourceTypes types;

    ConnectField(
            ColumnType type,
            @Nullable LogicalType logical,
            Map<String, ConnectField> members,
            @Nullable ConnectField elements) {
        this.type = type;
        this.logical = logical;
        this.members = members;
        this.elements = elements;
        this.byKey = members.isEmpty() ? null : new KeyTable<>(this::member, members.size());
        this.isPlain = logical == null
                && (elements == null || elements.isPlain)
                && members.values().stream().allMatch(member -> member.isPlain);
    }

    ConnectField member(String key) {
        return members.getOrDefault(key, elements == null ? UNKNOWN : elements);
    }

    /** Null for a value without a schema. */
    @Nullable
    SourceTypes types() {
        SourceTypes own = types;
        if (own == null && this != UNKNOWN) {
            own = new SourceTypes();
            declareIn(own);
            types = own;
        }
        return own;
    }

    private void declareIn(@Nullable SourceTypes place) {
        if (place != null) {
            place.add(type);
            members.forEach((key, member) -> member.declareIn(place.addMember(key)));
            if (elements != null) {
                elements.declareIn(place.addElements());
            }
        }
    }

    /** See {@link Unwrapper#unwrap}. */
    void write(RowParser value, PlainText plain, @Nullable SourceTypes seen) {
        if (this == UNKNOWN) {
            Unwrapper.copy(value, plain, seen);
        } else if (isPlain || value.isNull()) {
            declareIn(seen);
            Unwrapper.copy(value, plain, null);
        } else if (logical != null) {
            declareIn(seen);
            String text = seen != null && value.isString() ? value.tokenText() : null;
            boolean fits = logical.write(value, plain);
            if (seen != null && (!fits || (text != null && !logical.fits(text)))) {
                seen.addMisfit();
            }
        } else if (value.token() == TokenType.OBJECT) {
            writeObject(value, plain, seen, null);
        } else if (value.token() == TokenType.ARRAY && elements != null) {
            declareIn(seen);
            plain.put('[');
            while (value.next()) {
                elements.write(value, plain.separate(), Unwrapper.elementsOf(seen));
            }
            plain.put(']');
        } else {
            throw MalformedWrapper.expected(
                    elements == null ? "an object, as the schema says" : "an array or a map, as the schema says",
                    value);
        }
    }

    /** Given a list, it leaves out Debezium's unavailable values, and adds their keys to the list. */
    void writeObject(
            RowParser object, PlainText plain, @Nullable SourceTypes seen, @Nullable List<String> unavailable) {
        if (isPlain && seen == null && (unavailable == null || !UnavailableValues.isAnyIn(object))) {
            Unwrapper.copy(object, plain, null);
        } else {
            writeMembers(object, plain, seen, unavailable);
        }
    }

    private void writeMembers(
            RowParser object, PlainText plain, @Nullable SourceTypes seen, @Nullable List<String> unavailable) {
        Unwrapper.note(seen, type);

        plain.put('{');
        while (object.next()) {
            String key = object.key();
            ConnectField member = byKey == null ? member(key) : object.meaningIn(byKey);
            if (unavailable != null && UnavailableValues.isAt(object)) {
                unavailable.add(key);
                member.declareIn(Unwrapper.memberOf(seen, key));
                object.skipValue();
                continue;
            }
            object.writeKey(plain.separate());
            try {
                member.write(object, plain, Unwrapper.memberOf(seen, key));
            } catch (MalformedWrapper e) {
                throw e.inField(key);
            }
        }
        plain.put('}');
    }
}
