package jsonload.planning.source;

import static jsonload.reading.json.JsonContainer.membersOf;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.model.type.ColumnType;
import jsonload.reading.extract.Span;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonString;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Compiles the schemas that come with messages, each of them once. Threads share it. */
final class ConnectSchemas {
    /** In bytes of their text. */
    private static final int MAX_WEIGHT = 16 << 20;

    /** Only this many bytes at the end of a schema are hashed. They hold its table's name, and so tell schemas apart. */
    private static final int HASHED_BYTES = 32;

    private static final Set<String> SOURCES_WITH_BIT_NUMBERS =
            Set.of("io.debezium.connector.mysql.Source", "io.debezium.connector.mariadb.Source");

    private record Text(Span span) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Text(Span own)
                    && Arrays.equals(span.bytes(), span.from(), span.to(), own.bytes(), own.from(), own.to());
        }

        @Override
        public int hashCode() {
            int from = Math.max(span.from(), span.to() - HASHED_BYTES);
            return ByteBuffer.wrap(span.bytes(), from, span.to() - from).hashCode() + span.to() - span.from();
        }
    }

    private final boolean isFromDatabase;
    private final Cache<Text, ConnectField> compiled = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_WEIGHT)
            .<Text, ConnectField>weigher((text, field) -> text.span.to())
            .build();

    /** See {@link LogicalTypes.Connector}. */
    ConnectSchemas(boolean isFromDatabase) {
        this.isFromDatabase = isFromDatabase;
    }

    /** The parser is that of the message which has this schema. */
    ConnectField of(Span schema, RowParser message) {
        ConnectField field = compiled.getIfPresent(new Text(schema));
        if (field == null) {
            JsonValue value = schema.open(message).value();
            field = value.type() == TokenType.NULL
                    ? ConnectField.UNKNOWN
                    : compile(value, new LogicalTypes.Connector(isFromDatabase, hasBitNumbers(value)));
            byte[] copy = schema.copy();
            compiled.put(new Text(new Span(copy, 0, copy.length)), field);
        }
        return field;
    }

    private static boolean hasBitNumbers(JsonValue event) {
        return fieldsOf(membersOf(event)).stream()
                .anyMatch(field -> SOURCES_WITH_BIT_NUMBERS.contains(
                        textOf(membersOf(field).get("name"))));
    }

    private static ConnectField compile(@Nullable JsonValue schema, LogicalTypes.Connector connector) {
        Map<String, JsonValue> facts = membersOf(schema);
        String base = textOf(facts.get("type"));
        Map<String, String> parameters = new HashMap<>();
        membersOf(facts.get("parameters")).forEach((name, value) -> parameters.put(name, value.text()));
        ConnectField logical = LogicalTypes.of(textOf(facts.get("name")), base, parameters, connector);
        if (logical != null) {
            return logical;
        }
        Map<String, ConnectField> members = new LinkedHashMap<>();
        for (JsonValue field : fieldsOf(facts)) {
            members.put(textOf(membersOf(field).get("field")), compile(field, connector));
        }
        return switch (base) {
            case "struct" -> new ConnectField(ColumnType.JSON, null, members, null);
            case "array" -> new ConnectField(ColumnType.JSON, null, Map.of(), compile(facts.get("items"), connector));
            // A map whose keys are no strings comes as an array of pairs, and stays so.
            case "map" ->
                textOf(membersOf(facts.get("keys")).get("type")).equals("string")
                        ? new ConnectField(ColumnType.JSON, null, Map.of(), compile(facts.get("values"), connector))
                        : pairsOf(compile(facts.get("keys"), connector), compile(facts.get("values"), connector));
            default -> new ConnectField(typeOf(base), null, Map.of(), null);
        };
    }

    private static ConnectField pairsOf(ConnectField keys, ConnectField values) {
        LogicalType pair = (array, plain) -> {
            if (array.token() != TokenType.ARRAY) {
                throw MalformedWrapper.expected("a key and a value", array);
            }
            plain.put('[');
            for (ConnectField part = keys; array.next(); part = values) {
                part.write(array, plain.separate(), null);
            }
            plain.put(']');
            return true;
        };
        return new ConnectField(
                ColumnType.JSON, null, Map.of(), new ConnectField(ColumnType.JSON, pair, Map.of(), null));
    }

    private static ColumnType typeOf(String base) {
        return switch (base) {
            case "int8", "int16", "int32", "int64" -> ColumnType.LONG;
            case "float", "double", "float32", "float64" -> ColumnType.DOUBLE;
            case "boolean" -> ColumnType.BOOLEAN;
            case "string" -> ColumnType.TEXT;
            default ->
                throw new MalformedWrapper(
                        "the schema has the type " + Fault.quote(base) + ", which Kafka Connect has not");
        };
    }

    private static List<JsonValue> fieldsOf(Map<String, JsonValue> schema) {
        return schema.get("fields") instanceof JsonContainer array && !array.isObject() ? array.elements() : List.of();
    }

    private static String textOf(@Nullable JsonValue value) {
        return value instanceof JsonString string ? string.text() : "";
    }
}
