package jsonload.reading.json;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what the keys of objects that recur mean. Threads may share a table. */
public final class KeyTable<T> {
    static final int NOT_REMEMBERED = -1;

    /** Keys that are data must not grow a table without end. */
    private static final int SPARE_KEYS = 2048;

    private static final int MAX_REMEMBERED_LENGTH = 256;
    private static final AtomicLong IDS = new AtomicLong();
    private static final Object[] NONE = {};

    /** A {@link Place} knows a table by this number, and a meaning by its index, so that a shape keeps no old plan in memory. */
    final long id = IDS.incrementAndGet();

    private final Map<String, Integer> indexes = new ConcurrentHashMap<>();
    private final Function<String, T> meaning;
    private final int maxSize;
    private @Nullable Object[] meanings = NONE;

    /** The function knows about so many keys. */
    public KeyTable(Function<String, T> meaning, int knownKeys) {
        this.meaning = meaning;
        this.maxSize = knownKeys + SPARE_KEYS;
    }

    public T get(String key) {
        return get(key, indexOf(key));
    }

    /** The index is the one that {@link #indexOf} has given for the key. */
    @SuppressWarnings("unchecked") // The array holds only what the function has given.
    T get(String key, int index) {
        // An array that another thread has just replaced may still seem empty.
        Object known = index == NOT_REMEMBERED ? null : meanings[index];
        return known != null ? (T) known : meaning.apply(key);
    }

    int indexOf(String key) {
        Integer index = indexes.get(key);
        return index != null
                ? index
                : key.length() <= MAX_REMEMBERED_LENGTH && indexes.size() < maxSize ? remember(key) : NOT_REMEMBERED;
    }

    private synchronized int remember(String key) {
        int count = indexes.size();
        return indexes.computeIfAbsent(key, unused -> {
            meanings = count < meanings.length ? meanings : Arrays.copyOf(meanings, 2 * count + 4);
            meanings[count] = meaning.apply(key);
            return count;
        });
    }
}
