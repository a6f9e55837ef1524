package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows whose shape wanders load with no reject, however they are cut into FlowFiles, and every leaf can be read back under its keys. */
class WanderingRowsTest extends TableTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "a_b", "_index", "a__text");

    private final Random random = new Random(Long.getLong("seed", 1));
    private int count = 100;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void everyLeafIsReadBack(ScratchDatabase.Kind kind) throws Exception {
        for (int round = 0; round < Integer.getInteger("rounds", 6); round++) {
            if (database != null) {
                database.closeConnections();
            }
            open(kind, "");
            String nested = List.of("tables", "flatten", "tables", "json").get(round % 4);
            TestRunner runner = runner(
                    "Table Changes=extend",
                    "Nested Values=" + nested,
                    "Key Columns=" + (round % 3 == 2 ? " " : "id"),
                    "Operation=" + (round % 3 == 1 ? "upsert" : "insert"));
            List<String> rows = new ArrayList<>();
            for (long shape = random.nextLong();
                    rows.size() < 40;
                    shape = random.nextInt(6) == 0 ? random.nextLong() : shape) {
                rows.add("{'id':" + rows.size() + "," + object(shape, 3).substring(1));
            }
            for (int from = 0, to; from < rows.size(); from = to) {
                to = Math.min(rows.size(), from + 1 + random.nextInt(1 + random.nextInt(20)));
                check("success", runner, String.join("\n", rows.subList(from, to)));
            }

            List<String> expected = new ArrayList<>();
            for (int id = 0; id < rows.size(); id++) {
                addLeaves(id + ":", RandomJson.MAPPER.readTree(Trial.json(rows.get(id))), expected);
            }
            List<String> stored = new ArrayList<>();
            readBack("t", "", round % 3 == 2 ? "t JOIN # USING (_row_id)" : "t JOIN # ON t.id = #.t_id", stored);
            assertEquals(
                    List.of(List.of(), List.of()),
                    List.of(without(expected, stored), without(stored, expected)),
                    nested + " " + rows);
        }
    }

    private static List<String> without(List<String> all, List<String> others) {
        List<String> rest = new ArrayList<>(all);
        others.forEach(rest::remove);
        return rest;
    }

    /** The seed gives what rows share. */
    private String object(long seed, int depth) {
        Random shape = new Random(seed);
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, shape);
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (String key : keys.subList(0, 1 + shape.nextInt(3))) {
            long inner = shape.nextLong();
            members.add("'" + (depth < 3 && random.nextInt(25) == 0 ? "1000" + count++ : key) + "':"
                    + value(random.nextInt(10) == 0 ? random.nextLong() : inner, depth));
        }
        return members.toString();
    }

    private String value(long seed, int depth) {
        Random shape = new Random(seed);
        int kind = shape.nextInt(depth == 0 ? 11 : 16);
        long inner = shape.nextLong();
        LocalDate day = LocalDate.of(2000, 1, 1).plusDays(count);
        count++;
        return switch (kind) {
            case 0, 1 -> "" + count;
            case 2 -> count + ".25";
            case 3 -> "1234567890123456789012" + count;
            case 4 ->
                List.of("'s#'", "'00#'", "'#'", "'+#'", "''")
                        .get(random.nextInt(5))
                        .replace("#", "" + count);
            case 5, 6 -> "'" + day + "'";
            case 7 -> "'" + day + "T10:20:30'";
            case 8 -> "'" + day + "T10:20:30.1234567+09:00'";
            case 9 -> "" + random.nextBoolean();
            case 10 -> "null";
            case 11, 12 -> object(inner, depth - 1);
            default ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> kind == 13 ? value(inner, depth - 1) : object(inner, depth - 1))
                        .collect(Collectors.joining(",", "[", "]"));
        };
    }

    /** The indexes of arrays are left out, since a lone object is an array of one in a child table. */
    private static void addLeaves(String path, JsonNode value, List<String> leaves) {
        if (value.isObject()) {
            value.properties().forEach(member -> addLeaves(path + "." + member.getKey(), member.getValue(), leaves));
        } else if (value.isArray()) {
            value.forEach(element -> addLeaves(path, element, leaves));
        } else if (!value.isNull()) {
            leaves.add(path + "=" + plain(value.asText()));
        }
    }

    /** One spelling for what the databases print in several. The counted values start above 1. */
    private static String plain(String text) {
        return text.matches("[1-9]\\d+\\.\\d+")
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text.replaceFirst("^(t|1)$", "true")
                        .replaceFirst("^[f0]$", "false")
                        .replaceFirst("^(.{10})[T ](.{8})(\\.0+)?$", "$1 $2")
                        .replace(" 00:00:00", "");
    }

    /** Only the bindings say what a column holds. */
    private void readBack(String table, String prefix, String join, List<String> leaves) throws Exception {
        for (List<String> binding : select(
                "SELECT column_name, source, holds FROM jsonload_columns WHERE source IS NOT NULL AND table_name = '"
                        + table + "'")) {
            String path = prefix + binding.get(1).substring(1).replace(".value", "");
            if (binding.get(2).equals("elements")) {
                readBack(binding.get(0).replace("[]", ""), path, join, leaves);
                continue;
            }
            String from = table.equals("t") ? "t" : join.replace("#", table);
            for (List<String> cell : select(
                    "SELECT t.id, %s.%s FROM %s WHERE %1$s.%2$s IS NOT NULL".formatted(table, binding.get(0), from))) {
                String text = cell.get(1);
                boolean isJson = text.startsWith("{") || text.startsWith("[") || text.startsWith("\"");
                addLeaves(
                        cell.get(0) + ":" + path,
                        isJson
                                ? RandomJson.MAPPER.readTree(text)
                                : RandomJson.MAPPER.getNodeFactory().textNode(text),
                        leaves);
            }
        }
    }

    private List<List<String>> select(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
