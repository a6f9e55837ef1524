package jsonload.writing.table.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.name.SqlNames;
import jsonload.reading.extract.KeyBindings;
import org.jspecify.annotations.Nullable;

/**
 * Binds keys to the fields of a table. A key feeds the field that is bound to it. Otherwise it feeds a field that is not bound and
 * matches its name, and otherwise the first that is bound to another spelling of it.
 */
public final class BoundKeys implements KeyBindings {
    private static final int OTHER_SPELLING = NameMatcher.EXACT + 1;

    /** Which keys may feed a field. */
    public sealed interface Feed {
        record ByName() implements Feed {}

        record Bound(KeyPath key) implements Feed {}

        /** Its column is bound to something that this input does not have. */
        record Closed() implements Feed {}

        /** No key feeds it directly, but it counts as a leaf of this object, as a __rest column does. */
        record Under(KeyPath object) implements Feed {}

        /** It takes the array of a key for a child table. If it {@code goesByName}, the key stands for the name that the array's column would have. */
        record Elements(KeyPath array, boolean goesByName) implements Feed {}
    }

    /** What a field does with an object when objects are flattened. */
    public enum ObjectRule {
        WHOLE,
        /** Its leaves feed their fields if there are any. If not, the object is the field's value. */
        LEAVES_IF_ANY,
        /** Its leaves feed their fields, or get new ones. */
        LEAVES
    }

    /** A field is {@code clearable} when a value that replaces the object around it may leave it without one. */
    public record Field(String name, Feed feed, ObjectRule objects, boolean clearable) {}

    private final List<Field> fields;
    private final Set<KeyPath> separated;
    private final boolean flattens;
    private final boolean replacesObjects;
    private final Map<KeyPath, Integer> byKey = new HashMap<>();
    private final Map<Object, Integer> bySpelling = new HashMap<>();
    private final Map<Object, List<Integer>> leavesBySpelling = new HashMap<>();
    private final List<Integer> unbound = new ArrayList<>();
    private final NameMatcher names;

    /** Binds keys to the fields for child tables, under their indexes among all the fields. It is null when there are none. */
    private final @Nullable BoundKeys arrays;

    /** With {@code replacesObjects}, as in an upsert, any value of a key takes the place of all the leaves under it. */
    public BoundKeys(List<Field> fields, Set<KeyPath> separated, boolean flattens, boolean replacesObjects) {
        this.fields = fields;
        this.separated = separated;
        this.flattens = flattens;
        this.replacesObjects = replacesObjects;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).feed instanceof Feed.Bound(KeyPath key)) {
                byKey.putIfAbsent(key, i);
                bySpelling.putIfAbsent(SqlNames.spellingOf(key), i);
                addLeaf(i, key.parent());
            } else if (fields.get(i).feed instanceof Feed.Under(KeyPath object)) {
                addLeaf(i, object);
            } else if (fields.get(i).feed instanceof Feed.ByName) {
                unbound.add(i);
            }
        }
        this.arrays = fields.stream().noneMatch(field -> field.feed instanceof Feed.Elements)
                ? null
                : new BoundKeys(fields.stream().map(BoundKeys::asArray).toList(), Set.of(), true, false);
        this.names =
                new NameMatcher(unbound.stream().map(i -> fields.get(i).name).toList(), NameMatcher.Mode.TABLE);
    }

    private static Field asArray(Field field) {
        if (!(field.feed instanceof Feed.Elements(KeyPath array, boolean goesByName))) {
            return new Field(field.name, new Feed.Closed(), field.objects, false);
        }
        return new Field(array.name(), goesByName ? new Feed.ByName() : new Feed.Bound(array), field.objects, true);
    }

    /** The field for the child table of a key, if it has one. */
    public NameMatcher.@Nullable Match findChild(KeyPath key) {
        return arrays == null ? null : arrays.find(key);
    }

    /** The key with a child table that a name stands for, spelt as it is bound. */
    public @Nullable KeyPath arrayNamed(String name) {
        NameMatcher.Match child = findChild(KeyPath.of(name));
        return child != null
                        && fields.get(child.index()).feed instanceof Feed.Elements(KeyPath array, boolean goesByName)
                ? goesByName ? KeyPath.of(name) : array
                : null;
    }

    private void addLeaf(int field, @Nullable KeyPath object) {
        for (KeyPath outer = object; outer != null; outer = outer.parent()) {
            leavesBySpelling
                    .computeIfAbsent(SqlNames.spellingOf(outer), unused -> new ArrayList<>())
                    .add(field);
        }
    }

    public List<Field> fields() {
        return fields;
    }

    @Override
    public NameMatcher.@Nullable Match find(KeyPath key) {
        Integer own = byKey.get(key);
        if (own != null) {
            return new NameMatcher.Match(own, NameMatcher.EXACT);
        }
        NameMatcher.Match named = unbound.isEmpty() || (key.parent() != null && !flattens) ? null : names.find(key);
        if (named != null) {
            return separated.contains(key) ? null : new NameMatcher.Match(unbound.get(named.index()), named.rank());
        }
        Integer other =
                bySpelling.isEmpty() || separated.contains(key) ? null : bySpelling.get(SqlNames.spellingOf(key));
        return other == null ? null : new NameMatcher.Match(other, OTHER_SPELLING);
    }

    @Override
    public @Nullable Nested under(KeyPath key) {
        List<Integer> ofAnySpelling = leavesBySpelling.isEmpty()
                ? List.of()
                : leavesBySpelling.getOrDefault(SqlNames.spellingOf(key), List.of());
        List<Integer> bound = new ArrayList<>(
                ofAnySpelling.stream().filter(leaf -> isFedUnder(key, leaf)).toList());
        List<Integer> named = flattens
                ? unbound.stream()
                        .filter(i -> names.mayBeLeafOf(key, fields.get(i).name))
                        .toList()
                : List.of();
        NameMatcher.Match child = findChild(key);
        Nested arraysInside = arrays == null ? null : arrays.under(key);
        bound.addAll(arraysInside == null ? List.of() : arraysInside.leaves());
        bound.addAll(child == null ? List.of() : List.of(child.index()));

        NameMatcher.Match own = find(key);
        ObjectRule objects =
                !flattens ? ObjectRule.WHOLE : own == null ? ObjectRule.LEAVES_IF_ANY : fields.get(own.index()).objects;
        if (ofAnySpelling.isEmpty() && bound.isEmpty() && named.isEmpty() && objects != ObjectRule.LEAVES) {
            return null;
        }
        List<Integer> leaves = Stream.concat(bound.stream(), named.stream()).toList();
        List<Integer> withOwn = own == null
                ? leaves
                : Stream.concat(leaves.stream(), Stream.of(own.index())).toList();
        // A key that has a field of its own is no object, whatever other fields begin with its name.
        List<Integer> withoutObject = clearable(own == null ? leaves : bound);
        return new Nested(
                child == null ? leaves : withOwn,
                objects == ObjectRule.WHOLE,
                withoutObject,
                replaced(objects == ObjectRule.WHOLE ? leaves : withOwn),
                replaced(withoutObject),
                child == null
                        ? null
                        : new Elements(
                                child,
                                replaced(withOwn.stream()
                                        .filter(field -> field != child.index())
                                        .toList())));
    }

    private List<Integer> replaced(List<Integer> indexes) {
        return replacesObjects ? clearable(indexes) : List.of();
    }

    /** A leaf that was made under one spelling of an object is not another spelling's, once that has its own. */
    private boolean isFedUnder(KeyPath key, int leaf) {
        if (!(fields.get(leaf).feed instanceof Feed.Bound(KeyPath bound))) {
            return true;
        }
        List<String> keys = bound.keys();
        KeyPath under = key;
        for (String inner : keys.subList(key.depth() + 1, keys.size())) {
            under = under.child(inner);
        }
        NameMatcher.Match match = find(under);
        return match != null && match.index() == leaf;
    }

    private List<Integer> clearable(List<Integer> indexes) {
        return indexes.stream().filter(i -> fields.get(i).clearable).toList();
    }

    /** The table may yet get a column for the second key. */
    @Override
    public boolean takesTiesForDuplicates() {
        return false;
    }
}
