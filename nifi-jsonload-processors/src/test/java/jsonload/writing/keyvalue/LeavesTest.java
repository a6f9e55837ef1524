package jsonload.writing.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.apache.nifi.serialization.record.Record;
import org.junit.jupiter.api.Test;

class LeavesTest {
    private static final Pattern SLASH_STEP =
            Pattern.compile("\\[(\\d+)]|/?(\\\\0|(?:\\\\.|[^\\\\/\\[])*)", Pattern.DOTALL);

    private static String leaves(String input, String... properties) {
        return Trial.ofLeaves(Trial.json(input).getBytes(UTF_8), Map.of(), properties).records().stream()
                .map(leaf -> leaf.getValue("document") + ":" + leaf.getValue("path") + "=" + leaf.getValue("value"))
                .collect(Collectors.joining(" "));
    }

    @Test
    void styles() {
        String input = "{'a/b':[1.50,{}],'c':{'d':' x ','e':null}}";
        assertEquals("1:a\\/b[0]=1.50 1:a\\/b[1]={} 1:c/d= x  1:c/e=null", leaves(input));
        assertEquals(
                "1:$['a/b'][0]=1.5 1:$['a/b'][1]={} 1:$.c.d=x 1:$.c.e=null",
                leaves(input, "Path Style=jsonpath", "Value Style=normalized"));
        assertEquals("1:/a~1b/0=1.50 1:/a~1b/1={} 1:/c/d= x  1:/c/e=null", leaves(input, "Path Style=pointer"));
    }

    @Test
    void pathsStartAtTheTopOfTheDocumentAndABadRowGivesNoLeaf() {
        assertEquals(
                "1:d[0]/g[0]/a=1 1:d[1]/g[1]=3",
                leaves("{'d':[{'g':[{'a':1}]},{'g':[{'a':2,'b':oops},3]}]}", "JSON Root=$.d[*].g"));
        assertEquals("1:=7 3:[0]=x", leaves("7\n{'a':1,'b':'\\ud800'}\n['x']"));
    }

    @Test
    void anyDocumentCanBeRebuilt() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            JsonNode document = RandomJson.value(random, 4);
            boolean strips = random.nextBoolean() && !document.isEmpty();
            JsonNode rebuilt = null;
            for (Record leaf : Trial.ofLeaves(
                            document.toString().getBytes(UTF_8), Map.of(), "Strip Outer Array=" + strips)
                    .records()) {
                String value = leaf.getAsString("value");
                rebuilt = graft(
                        rebuilt,
                        leaf.getAsString("path"),
                        leaf.getAsString("type").equals("string")
                                ? RandomJson.MAPPER.valueToTree(value)
                                : RandomJson.MAPPER.readTree(String.valueOf(value)));
            }
            assertEquals(document.toString(), String.valueOf(rebuilt));
        }
    }

    private static JsonNode graft(JsonNode tree, String path, JsonNode leaf) {
        Matcher step = SLASH_STEP.matcher(path);
        if (path.isEmpty() || !step.lookingAt()) {
            return leaf;
        }
        String rest = path.substring(step.end());
        if (step.group(1) == null) {
            String key = step.group(2).equals("\\0") ? "" : step.group(2).replaceAll("\\\\(.)", "$1");
            ObjectNode object = tree == null ? RandomJson.MAPPER.createObjectNode() : (ObjectNode) tree;
            return object.set(key, graft(object.get(key), rest, leaf));
        }
        ArrayNode array = tree == null ? RandomJson.MAPPER.createArrayNode() : (ArrayNode) tree;
        int index = Integer.parseInt(step.group(1));
        JsonNode element = graft(array.get(index), rest, leaf);
        return index == array.size() ? array.add(element) : array;
    }
}
