package jsonload.writing.record;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.value.Slots;
import org.jspecify.annotations.Nullable;

/** A record's values as a full, mutable Map over the array they were decoded into. Keys added later go to a map of their own. */
public final class SlotMap extends AbstractMap<String, Object> {
    private final Keys keys;
    private final @Nullable Object[] slots;
    private @Nullable Map<String, Object> added;
    /** Callers ask for the fields in order, and with the schema's own strings. */
    private int expected;

    public static final class Keys {
        private final String[] names;
        private final Map<String, Integer> indexes;

        public Keys(List<String> names) {
            this.names = names.toArray(String[]::new);
            this.indexes = HashMap.newHashMap(names.size());
            names.forEach(name -> indexes.put(name, indexes.size()));
        }

        int indexOf(@Nullable Object name) {
            return indexes.getOrDefault(name, -1);
        }
    }

    public SlotMap(Keys keys, @Nullable Object[] slots) {
        this.keys = keys;
        this.slots = slots;
    }

    void putUnlessField(String key, @Nullable Object value) {
        if (keys.indexOf(key) < 0) {
            put(key, value);
        }
    }

    private int indexOf(@Nullable Object key) {
        int index = expected;
        if (index >= keys.names.length || keys.names[index] != key) {
            index = keys.indexOf(key);
        }
        expected = index + 1;
        return index;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        int index = indexOf(key);
        return index >= 0 ? Slots.unwrap(slots[index]) : added == null ? null : added.get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        int index = indexOf(key);
        return index >= 0 ? slots[index] != null : added != null && added.containsKey(key);
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        int index = indexOf(key);
        if (index >= 0) {
            return replace(index, value == null ? Slots.NULL : value);
        }
        if (added == null) {
            added = new LinkedHashMap<>();
        }
        return added.put(key, value);
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        int index = indexOf(key);
        return index >= 0 ? replace(index, null) : added == null ? null : added.remove(key);
    }

    private @Nullable Object replace(int index, @Nullable Object slot) {
        Object earlier = slots[index];
        slots[index] = slot;
        return Slots.unwrap(earlier);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, Object>> iterator() {
                return new Entries();
            }

            @Override
            public int size() {
                int size = added == null ? 0 : added.size();
                for (int i = 0; i < keys.names.length; i++) {
                    size += slots[i] == null ? 0 : 1;
                }
                return size;
            }
        };
    }

    private final class Entries implements Iterator<Entry<String, Object>> {
        private final Iterator<Entry<String, Object>> rest =
                added == null ? Collections.emptyIterator() : added.entrySet().iterator();
        private int next;
        private int last = -1;

        @Override
        public boolean hasNext() {
            while (next < keys.names.length && slots[next] == null) {
                next++;
            }
            return next < keys.names.length || rest.hasNext();
        }

        @Override
        public Entry<String, Object> next() {
            if (!hasNext() || next == keys.names.length) {
                last = -1;
                return rest.next();
            }
            last = next++;
            return new SimpleEntry<>(keys.names[last], Slots.unwrap(slots[last])) {
                @Override
                public Object setValue(Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            if (last < 0) {
                rest.remove();
            } else {
                slots[last] = null;
                last = -1;
            }
        }
    }
}
