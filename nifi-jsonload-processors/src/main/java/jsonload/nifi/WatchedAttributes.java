package jsonload.nifi;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** A FlowFile's attributes as a pool gets them. It notes which the pool has read, since only those can have chosen the connection. */
final class WatchedAttributes extends AbstractMap<String, String> {
    private final Map<String, String> attributes;
    private final Set<String> read = new HashSet<>();
    private boolean isReadWhole;

    WatchedAttributes(Map<String, String> attributes) {
        this.attributes = attributes;
    }

    @Override
    public @Nullable String get(Object name) {
        read.add(String.valueOf(name));
        return attributes.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
        return get(name) != null;
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
        isReadWhole = true;
        return Collections.unmodifiableMap(attributes).entrySet();
    }

    /** Whether the pool would have seen the same in the attributes of another FlowFile. */
    boolean looksLike(FlowFile other) {
        if (isReadWhole) {
            return attributes.equals(other.getAttributes());
        }
        for (String name : read) {
            if (!Objects.equals(attributes.get(name), other.getAttribute(name))) {
                return false;
            }
        }
        return true;
    }
}
