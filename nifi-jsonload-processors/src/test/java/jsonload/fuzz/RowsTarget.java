package jsonload.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jsonload.model.fault.LoadFailure;
import jsonload.reading.input.Bytes;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.apache.nifi.serialization.record.Record;

/** What must hold for any bytes. The first byte picks the properties. */
public final class RowsTarget {
    private static final List<String> LAYOUTS = List.of(
            "JSON Root=",
            "Read JSON By Line=true",
            "Line Delimiter=||",
            "Lenient Syntax=true",
            "JSON Root=$.data",
            "JSON Root=$.a[*].b",
            "JSON Root=$[1]",
            "Strip Outer Array=false",
            "JSON Root=$.*",
            "JSON Root=$.a.*.b",
            "Row Layout=arrays",
            "Row Layout=columns",
            "Row Layout=values",
            "Line Prefix=true",
            "JSON Root=$.*[*]",
            "JSON Root=");
    private static final List<String> SHAPINGS = List.of(
            "Columns=",
            "Duplicate Keys=last",
            "JSON Paths=[\"$.a\",\"^.b\",\"$.a[*].b\",\"$[-1]\"]",
            "Max Row Size=40 B",
            "Column Types=a DECIMAL(5,2), b TIMESTAMP, A JSON",
            "Strict Mode=false",
            "Nested Values=json",
            "Fuzzy Parse=false",
            "Nested Values=flatten",
            "Column Names=sql",
            "Columns=x = $.a.b, y = ^.b",
            "Row Layout=arrays",
            "Row Layout=columns",
            "Line Prefix=true",
            "Lenient Syntax=true",
            "Columns=");
    private static final Set<String> KEEP_ROWS_AS_THEY_ARE = Set.of(
            "JSON Root=",
            "Lenient Syntax=true",
            "Columns=",
            "Duplicate Keys=last",
            "Strict Mode=false",
            "Fuzzy Parse=false");
    private static final ObjectReader STRICT = RandomJson.MAPPER
            .reader()
            .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private RowsTarget() {}

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length == 0) {
            return;
        }
        byte[] input = Arrays.copyOfRange(data, 1, data.length);
        String[] properties = {LAYOUTS.get(data[0] & 15), SHAPINGS.get(data[0] >> 4 & 15), "Compression=plain"};
        try {
            Trial trial = Trial.of(input, properties);
            assertEquals(
                    trial.counts().total(), trial.records().size() + trial.bad().size());
            assertEquals(
                    trial.bad().size(),
                    trial.bad().stream()
                            .map(bad -> bad.reject().row())
                            .filter(row -> row <= trial.counts().total())
                            .distinct()
                            .count());
            if (KEEP_ROWS_AS_THEY_ARE.containsAll(List.of(properties[0], properties[1]))) {
                compareWithTree(input, trial, List.of(properties).contains("Lenient Syntax=true"));
            }
            Trial.ofLeaves(input, Map.of(), properties);
        } catch (LoadFailure e) {
            assertTrue(e.getMessage().matches("(?s).*(Max Row Size|archive).*"), e.getMessage());
        }
    }

    /** Valid JSON gives Jackson's rows. Other text gives a reject, unless it is valid once the optional separators are allowed. */
    private static void compareWithTree(byte[] input, Trial trial, boolean lenient) {
        String text = Bytes.utf8(input, 0, input.length);
        JsonNode tree;
        try {
            // The engine's own limits and its check of surrogates are stricter than Jackson's.
            tree = text == null || text.length() > 256 || text.matches("(?s).*\\\\u[dD].*")
                    ? null
                    : STRICT.readTree(text);
        } catch (IOException | NumberFormatException notJson) {
            assertTrue(lenient || !trial.bad().isEmpty() || isObjectsAndSeparators(text), text);
            return;
        }
        if (tree != null && tree.isContainerNode()) {
            assertSameRows(
                    tree.isArray()
                            ? tree.valueStream().filter(JsonNode::isObject).toList()
                            : List.of(tree),
                    trial);
        }
    }

    private static boolean isObjectsAndSeparators(String text) {
        for (String rest = text; ; ) {
            rest = rest.replaceFirst("^[\\s,\\[\\]\\x1e\\x00\\ufeff]*", "");
            try (JsonParser parser = RandomJson.MAPPER.createParser(rest)) {
                if (parser.nextToken() != com.fasterxml.jackson.core.JsonToken.START_OBJECT) {
                    return rest.isEmpty();
                }
                rest = rest.substring(
                        (int) parser.skipChildren().currentLocation().getCharOffset());
            } catch (IOException e) {
                return false;
            }
        }
    }

    public static void assertSameRows(List<? extends JsonNode> rows, Trial trial) {
        assertEquals(rows.size(), trial.records().size(), () -> rows + " gave " + trial.bad());
        for (int i = 0; i < rows.size(); i++) {
            assertTrue(
                    same(rows.get(i), trial.records().get(i)),
                    rows.get(i) + " gave " + Trial.show(trial.records().get(i)));
        }
    }

    private static boolean same(JsonNode node, Object value) {
        return switch (value) {
            case null -> node.isNull() || node.isMissingNode();
            case Record record -> same(node, record.toMap());
            case Map<?, ?> map ->
                node.isObject()
                        && node.size() == map.size()
                        && map.entrySet().stream()
                                .allMatch(entry -> same(node.path((String) entry.getKey()), entry.getValue()));
            case Object[] array ->
                node.isArray()
                        && node.size() == array.length
                        && IntStream.range(0, array.length).allMatch(i -> same(node.get(i), array[i]));
            case Number number ->
                node.isNumber() && node.decimalValue().compareTo(new BigDecimal(number.toString())) == 0;
            case String text when node.isTextual() -> node.textValue().equals(text);
            default ->
                node.equals(
                        (a, b) -> a.isNumber() && b.isNumber()
                                ? a.decimalValue().compareTo(b.decimalValue())
                                : a.equals(b) ? 0 : 1,
                        parse(value.toString()));
        };
    }

    private static JsonNode parse(String json) {
        try {
            return RandomJson.MAPPER.readTree(json);
        } catch (IOException e) {
            throw new AssertionError(json, e);
        }
    }
}
