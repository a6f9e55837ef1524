package jsonload.reading.json;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what the keys of objects that recur mean. Threads may share a table. */
public final class KeyTable<T> {
    /** Keys that are data must not grow a table without end. */
    private static final int SPARE_KEYS = 2048;

    private static final int MAX_REMEMBERED_LENGTH = 256;

    private final Map<String, T> meanings = new ConcurrentHashMap<>();
    private final Function<String, T> meaning;
    private final int maxSize;

    /** The function knows about so many keys. */
    public KeyTable(Function<String, T> meaning, int knownKeys) {
        this.meaning = meaning;
        this.maxSize = knownKeys + SPARE_KEYS;
    }

    public T get(String key) {
        T known = meanings.get(key);
        if (known != null) {
            return known;
        }
        return key.length() <= MAX_REMEMBERED_LENGTH && meanings.size() < maxSize
                ? meanings.computeIfAbsent(key, meaning)
                : meaning.apply(key);
    }
}
