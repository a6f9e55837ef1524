package jsonload.bench;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows of one kind, and the Avro schema that fits them. */
record Rows(List<Column> columns, boolean shuffled, int percentPresent) {
    record Column(String name, String avroType, Function<Random, String> value) {}

    private static final String LATIN = "abcdefghijklmnopqrstuvwxyz   ";
    private static final String TIMESTAMP = "{\"type\":\"long\",\"logicalType\":\"timestamp-millis\"}";
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    static final Rows ORDERS = of(
            whole("id"),
            text("customer", LATIN, 14),
            text("street", LATIN, 24),
            new Column("qty", "\"int\"", random -> "" + random.nextInt(500)),
            new Column("price", "\"double\"", Rows::money),
            new Column("gift", "\"boolean\"", random -> "" + random.nextBoolean()),
            text("comment", LATIN, 40),
            new Column("weight", "\"double\"", random -> "" + random.nextDouble(1, 50)),
            new Column(
                    "placed",
                    TIMESTAMP,
                    random -> '"'
                            + LocalDateTime.of(2025, 1, 1, 0, 0)
                                    .plusSeconds(random.nextInt(50_000_000))
                                    .format(SECONDS)
                            + '"'));
    static final Rows WIDE = numbered(
            200,
            (name, i) -> i % 3 == 0
                    ? whole(name)
                    : i % 3 == 1 ? text(name, LATIN, 8) : new Column(name, "\"double\"", Rows::money));
    static final Rows CHINESE = numbered(6, (name, i) -> i == 0 ? whole(name) : text(name, "数据导入北京上海订单客户地址，1", 16));
    static final Rows RUSSIAN =
            numbered(6, (name, i) -> i == 0 ? whole(name) : text(name, "абвгдежзиклмнопрстуя   ", 24));
    static final Rows ESCAPES = numbered(
            6,
            (name, i) -> i == 0
                    ? whole(name)
                    : new Column(
                            name,
                            "\"string\"",
                            random -> '"'
                                    + letters(LATIN, 30, random)
                                            .replace("a", "\\\"")
                                            .replace("b", "\\n")
                                            .replace("c", "\\u00e9")
                                            .replace("d", "\\/")
                                    + '"'));
    static final Rows DECIMALS = numbered(
            10,
            (name, i) -> new Column(
                    name,
                    "{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":12,\"scale\":2}",
                    Rows::money));
    static final Rows NESTED = of(
            whole("id"),
            record(
                    "buyer",
                    whole("id"),
                    text("name", LATIN, 14),
                    record("home", text("city", LATIN, 9), text("street", LATIN, 30))),
            array(
                    "items",
                    record(
                            "item",
                            text("sku", LATIN, 12),
                            text("title", LATIN, 60),
                            new Column("price", "\"double\"", Rows::money),
                            array("tags", text("tag", LATIN, 7)))));

    private static Rows of(Column... columns) {
        return new Rows(List.of(columns), false, 100);
    }

    private static Rows numbered(int count, BiFunction<String, Integer, Column> column) {
        return of(IntStream.range(0, count)
                .mapToObj(i -> column.apply("field_" + i, i))
                .toArray(Column[]::new));
    }

    private static Column whole(String name) {
        return new Column(name, "\"long\"", random -> "" + random.nextLong(1L << (10 + random.nextInt(30))));
    }

    private static Column text(String name, String alphabet, int mean) {
        return new Column(name, "\"string\"", random -> '"' + letters(alphabet, mean, random) + '"');
    }

    private static Column record(String name, Column... columns) {
        return new Column(name, of(columns).schema(name), of(columns)::row);
    }

    private static Column array(String name, Column element) {
        return new Column(
                name,
                "{\"type\":\"array\",\"items\":" + element.avroType + "}",
                random -> Stream.generate(() -> element.value.apply(random))
                        .limit(1 + random.nextInt(5))
                        .collect(Collectors.joining(",", "[", "]")));
    }

    private static String money(Random random) {
        return BigDecimal.valueOf(random.nextInt(1_000_000), 2).toPlainString();
    }

    private static String letters(String alphabet, int mean, Random random) {
        return random.ints(random.nextInt(mean / 2, mean * 3 / 2 + 1), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
    }

    Rows inChangingOrder() {
        return new Rows(columns, true, percentPresent);
    }

    Rows sparse() {
        return new Rows(columns, shuffled, 10);
    }

    String schema(String name) {
        return columns.stream()
                .map(column -> "{\"name\":\"%s\",\"type\":[\"null\",%s]}".formatted(column.name, column.avroType))
                .collect(Collectors.joining(",", "{\"type\":\"record\",\"name\":\"" + name + "\",\"fields\":[", "]}"));
    }

    private String row(Random random) {
        List<String> members = new ArrayList<>();
        for (Column column : columns) {
            if (members.isEmpty() || random.nextInt(100) < percentPresent) {
                members.add('"' + column.name + "\":" + column.value.apply(random));
            }
        }
        if (shuffled) {
            Collections.shuffle(members, random);
        }
        return "{" + String.join(",", members) + "}";
    }

    List<String> take(int megabytes) {
        Random random = new Random(11);
        List<String> rows = new ArrayList<>();
        for (long size = 0;
                size < megabytes * 1_000_000L;
                size += rows.getLast().length()) {
            rows.add(row(random));
        }
        return rows;
    }
}
