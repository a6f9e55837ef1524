package jsonload.model.source;

import java.util.LinkedHashMap;
import java.util.Map;
import jsonload.model.name.KeyPath;
import jsonload.model.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** The type that a source has given to all the values at one place in its rows, and the same for the places inside those. */
public final class SourceTypes {
    /** Keys may be data. Those beyond this many get no type. */
    private static final int MAX_PLACES = 20_000;

    private final SourceTypes root;
    private final Map<String, SourceTypes> members = new LinkedHashMap<>(0);
    private @Nullable SourceTypes elements;
    private @Nullable ColumnType type;
    private boolean hasMisfits;
    private int places;

    public SourceTypes() {
        this.root = this;
    }

    private SourceTypes(SourceTypes root) {
        this.root = root;
        root.places++;
    }

    /** Takes note of a value. UNTYPED stands for one that is plain JSON. */
    public void add(ColumnType seen) {
        type = type == null || type.equals(seen) ? seen : ColumnType.UNTYPED;
    }

    /** Takes note of a value that the source allows in its type and we do not, such as a time of more than a day. */
    public void addMisfit() {
        hasMisfits = true;
    }

    /** The place for a key, to add to. Null when there is no room for it. */
    public @Nullable SourceTypes addMember(String key) {
        return root.places < MAX_PLACES
                ? members.computeIfAbsent(key, unused -> new SourceTypes(root))
                : members.get(key);
    }

    public SourceTypes addElements() {
        if (elements == null) {
            elements = new SourceTypes(root);
        }
        return elements;
    }

    /** Null unless all the values have had one type. That of an object or array is JSON. */
    public @Nullable ColumnType type() {
        return ColumnType.UNTYPED.equals(type) ? null : type;
    }

    public boolean hasMisfits() {
        return hasMisfits;
    }

    /** In the order they were first seen. */
    public Map<String, SourceTypes> members() {
        return members;
    }

    public @Nullable SourceTypes elements() {
        return elements;
    }

    public @Nullable SourceTypes at(KeyPath key) {
        SourceTypes outer = key.parent() == null ? this : at(key.parent());
        return outer == null ? null : outer.members.get(key.key());
    }
}
