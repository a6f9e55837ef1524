package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.path.Step;
import org.apache.commons.lang3.ArrayUtils;

/** A small copy of the text around a row: the way to JSON Root, and the members that ^ paths read. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Replay(byte[] before, byte[] after) {
    public static final Replay BARE = new Replay(new byte[0], new byte[0]);

    /** The steps hold the key or index that was taken at each. An object's members stand before the row, so that its damage cannot hide them. */
    static Replay of(String prefix, List<Step> steps, boolean inArray, IntFunction<Map<Step, byte[]>> membersAt) {
        if (prefix.isEmpty() && steps.isEmpty() && !inArray) {
            return BARE;
        }
        JsonOutput before = new JsonOutput().raw(prefix.isEmpty() ? "" : prefix + " ");
        byte[] after = {};
        for (int level = 0; level < steps.size(); level++) {
            Map<Step, byte[]> members = membersAt.apply(level);
            JsonOutput rest = new JsonOutput();
            if (steps.get(level) instanceof Step.Key(String name)) {
                before.put('{');
                members.forEach((step, value) -> {
                    if (step instanceof Step.Key(String key) && !key.equals(name)) {
                        before.key(key).raw(value);
                    }
                });
                before.key(name);
                rest.put('}');
            } else {
                writeElements(
                        steps.get(level) instanceof Step.Index(int index) ? index : 0, members, before.put('['), rest);
            }
            after = rest.raw(after).toBytes();
        }
        return new Replay(
                before.raw(inArray ? "[" : "").toBytes(), inArray ? ArrayUtils.addFirst(after, (byte) ']') : after);
    }

    private static void writeElements(int own, Map<Step, byte[]> members, JsonOutput before, JsonOutput after) {
        int last = members.keySet().stream()
                .mapToInt(step -> step instanceof Step.Index(int index) ? index : 0)
                .max()
                .orElse(0);
        for (int i = 0; i <= Math.max(own, last); i++) {
            byte[] element = members.getOrDefault(new Step.Index(i), "null".getBytes(UTF_8));
            if (i < own) {
                before.raw(element).put(',');
            } else if (i > own) {
                after.put(',').raw(element);
            }
        }
        after.put(']');
    }

    /** The same with another row in front of this one, in an array if they are in none yet and one is asked for. */
    public Replay afterRow(byte[] row, boolean inArray) {
        boolean opens = inArray && after.length == 0;
        return new Replay(
                new JsonOutput()
                        .raw(before)
                        .raw(opens ? "[" : "")
                        .raw(row)
                        .put(inArray ? ',' : '\n')
                        .toBytes(),
                opens ? new byte[] {']'} : after);
    }
}
