package jsonload.reading.extract;

import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import org.jspecify.annotations.Nullable;

/** Binds keys to fields by the fields' names. */
public final class NameBindings implements KeyBindings {
    private final List<String> names;

    private final NameMatcher matcher;
    private final @Nullable Predicate<String> takesObjects;

    private NameBindings(
            SequencedMap<String, Set<String>> fields, NameMatcher.Mode mode, @Nullable Predicate<String> takesObjects) {
        this.names = List.copyOf(fields.keySet());

        this.matcher = new NameMatcher(names, mode);
        this.takesObjects = takesObjects;
        int index = 0;
        for (Set<String> aliases : fields.values()) {
            for (String alias : aliases) {
                matcher.addAlias(alias, index);
            }
            index++;
        }
    }

    /** Only the keys at the top of an object feed fields. */
    public static Factory ofKeys(NameMatcher.Mode mode) {
        return fields -> new NameBindings(fields, mode, null);
    }

    /** The leaves of nested objects feed fields too. The predicate tells whether the field of a name can take an object whole. */
    public static Factory ofLeaves(NameMatcher.Mode mode, Predicate<String> takesObjects) {
        return fields -> new NameBindings(fields, mode, takesObjects);
    }

    @Override
    public NameMatcher.@Nullable Match find(KeyPath key) {
        return matcher.find(key);
    }

    @Override
    public @Nullable Nested under(KeyPath key) {
        if (takesObjects == null) {
            return null;
        }
        List<Integer> leaves = IntStream.range(0, names.size())
                .filter(i -> matcher.mayBeLeafOf(key, names.get(i)))
                .boxed()
                .toList();
        if (leaves.isEmpty()) {
            return null;
        }
        // A key that has a field of its own is no object, whatever other fields begin with its name.
        NameMatcher.Match own = find(key);
        return new Nested(
                leaves,
                own != null && takesObjects.test(names.get(own.index())),
                own == null ? leaves : List.of(),
                List.of(),
                List.of(),
                null);
    }

    @Override
    public boolean takesTiesForDuplicates() {
        return true;
    }
}
