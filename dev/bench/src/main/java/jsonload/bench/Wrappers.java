package jsonload.bench;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a row of {@link Rows#ORDERS} as each Source Format has it. */
final class Wrappers {
    private static final Pattern MEMBER = Pattern.compile("\"(\\w+)\":(\"[^\"]*\"|[^,}]+)");
    private static final Map<String, String> TYPES = Map.of(
            "id",
            "int64",
            "qty",
            "int32",
            "weight",
            "double",
            "gift",
            "boolean",
            "price",
            "bytes\",\"name\":\"org.apache.kafka.connect.data.Decimal\",\"parameters\":{\"scale\":\"2\"},\"doc\":\"",
            "placed",
            "int64\",\"name\":\"io.debezium.time.Timestamp");
    private static final String ROW = Rows.ORDERS.columns().stream()
            .map(column -> field(column.name(), TYPES.getOrDefault(column.name(), "string")))
            .collect(Collectors.joining(
                    ",",
                    "\"type\":\"struct\",\"fields\":[",
                    "],\"optional\":true,\"name\":\"shop.public.orders.Value\""));
    private static final String SOURCE =
            "{\"version\":\"3.7.1.Final\",\"connector\":\"postgresql\",\"name\":\"shop\",\"ts_ms\":1767225600000,\"snapshot\":\"false\",\"db\":\"shop\",\"schema\":\"public\",\"table\":\"orders\",\"txId\":771,\"lsn\":26843545}";
    private static final String EVENT =
            "{\"type\":\"struct\",\"fields\":[{%1$s,\"field\":\"before\"},{%1$s,\"field\":\"after\"},{\"type\":\"struct\",\"fields\":[%2$s],\"field\":\"source\"},%3$s,%4$s],\"name\":\"shop.public.orders.Envelope\"}"
                    .formatted(
                            ROW,
                            MEMBER.matcher(SOURCE)
                                    .results()
                                    .map(member -> field(
                                            member.group(1), member.group(2).startsWith("\"") ? "string" : "int64"))
                                    .collect(Collectors.joining(",")),
                            field("op", "string"),
                            field("ts_ms", "int64"));

    private Wrappers() {}

    static String mongodb(String row) {
        return wrap(row, (key, value) -> switch (key) {
            case "id" -> "{\"$numberLong\":\"" + value + "\"}";
            case "price" -> "{\"$numberDecimal\":\"" + value + "\"}";
            case "placed" -> "{\"$date\":" + value.replace(' ', 'T').replaceFirst("\"$", "Z\"") + "}";
            default -> value;
        });
    }

    static String dynamodb(String row) {
        return "{\"Item\":"
                + wrap(
                        row,
                        (key, value) -> value.startsWith("\"")
                                ? "{\"S\":" + value + "}"
                                : key.equals("gift") ? "{\"BOOL\":" + value + "}" : "{\"N\":\"" + value + "\"}")
                + "}";
    }

    static String kafkaConnect(String row) {
        return "{\"schema\":{" + ROW + "},\"payload\":" + typed(row) + "}";
    }

    static String debezium(String row) {
        return "{\"before\":null,\"after\":" + row + ",\"source\":" + SOURCE + ",\"op\":\"c\",\"ts_ms\":1767225600123}";
    }

    static String debeziumWithSchema(String row) {
        return "{\"schema\":" + EVENT + ",\"payload\":" + debezium(typed(row)) + "}";
    }

    private static String field(String name, String type) {
        return "{\"type\":\"%s\",\"optional\":true,\"field\":\"%s\"}".formatted(type, name);
    }

    private static String typed(String row) {
        return wrap(row, (key, value) -> switch (key) {
            case "price" ->
                '"'
                        + Base64.getEncoder()
                                .encodeToString(
                                        new BigDecimal(value).unscaledValue().toByteArray())
                        + '"';
            case "placed" ->
                ""
                        + LocalDateTime.parse(value.replace(' ', 'T').replace("\"", ""))
                                .toInstant(ZoneOffset.UTC)
                                .toEpochMilli();
            default -> value;
        });
    }

    private static String wrap(String row, BinaryOperator<String> wrapper) {
        return MEMBER.matcher(row)
                .results()
                .map(member -> '"' + member.group(1) + "\":" + wrapper.apply(member.group(1), member.group(2)))
                .collect(Collectors.joining(",", "{", "}"));
    }
}
