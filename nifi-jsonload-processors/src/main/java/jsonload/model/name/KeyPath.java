package jsonload.model.name;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that lead from the top of a row to a value inside nested objects. The parent is null for a key at the top. */
public record KeyPath(@Nullable KeyPath parent, String key) {
    public static KeyPath of(String key) {
        return new KeyPath(null, key);
    }

    public static List<KeyPath> allOf(List<String> keys) {
        return keys.stream().map(KeyPath::of).toList();
    }

    public KeyPath child(String inner) {
        return new KeyPath(this, inner);
    }

    /** 0 for a key at the top. */
    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** The keys, starting with the one at the top. */
    public List<String> keys() {
        List<String> keys = parent == null ? new ArrayList<>() : parent.keys();
        keys.add(key);
        return keys;
    }

    /** Whether this leads through the other path, and further. */
    public boolean isUnder(KeyPath outer) {
        return parent != null && (parent.equals(outer) || parent.isUnder(outer));
    }

    /** The keys with _ between them. */
    public String name() {
        return parent == null ? key : String.join("_", keys());
    }

    /** The name for a leaf whose own is taken. */
    public String suffixedName() {
        return name() + SqlNames.suffixOf(this);
    }
}
