package jsonload.reading.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The long objects that rows have begun with under one key, such as their schemas. Each has been checked once, so the tokenizer passes it
 * by a comparison and lists only its two braces. Whoever wants its members must open its text anew.
 */
final class RepeatedObjects {
    private static final int MAX_COUNT = 64;
    private static final int MIN_LENGTH = 128;
    private static final int MAX_LENGTH = 64 * 1024;

    /** The traits are those of the whole row that had it, and so include its own. */
    record Known(byte[] text, int traits) {}

    private final byte[] key;

    /** The one that was seen last comes first. */
    private final List<Known> known = new ArrayList<>();

    /** The one that the tokenizer has passed in its current value, and where. */
    private @Nullable Known passed;

    private int passedAt;

    RepeatedObjects(String key) {
        this.key = new JsonOutput().string(key).put(':').toBytes();
    }

    /** Whether the key stands right before an index. */
    boolean isAfterKey(byte[] text, int index) {
        return index >= key.length && Arrays.equals(text, index - key.length, index, key, 0, key.length);
    }

    /** The object that starts at an index and ends within the limit, or null. */
    @Nullable
    Known find(byte[] text, int from, int limit) {
        for (int i = 0; i < known.size(); i++) {
            Known each = known.get(i);
            if (each.text.length <= limit - from
                    && Arrays.equals(text, from, from + each.text.length, each.text, 0, each.text.length)) {
                Collections.swap(known, i, 0);
                passed = each;
                passedAt = from;
                return each;
            }
        }
        return null;
    }

    void startValue() {
        passed = null;
    }

    /** The object that has been passed at an index of the current value, or null. */
    @Nullable
    Known passedAt(int index) {
        return index == passedAt ? passed : null;
    }

    void add(byte[] text, int from, int to, int traits) {
        if (to - from >= MIN_LENGTH && to - from <= MAX_LENGTH) {
            if (known.size() == MAX_COUNT) {
                known.removeLast();
            }
            known.addFirst(new Known(Arrays.copyOfRange(text, from, to), traits));
        }
    }
}
