package jsonload.reading.extract;

import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import org.jspecify.annotations.Nullable;

/** Which key feeds which of some fields. The targets that read an object are compiled from this alone. */
public interface KeyBindings {
    /** Makes the bindings for some fields, each with its name and its aliases. */
    interface Factory {
        KeyBindings over(SequencedMap<String, Set<String>> fields);
    }

    /**
     * How the value of a key is read when fields lie under that key. The lists hold the indexes of fields.
     *
     * @param leaves the fields that the keys inside an object may feed
     * @param isWhole whether an object is also one value, for the key's own field or as an unknown key
     * @param nulledByNull the fields that become null when the value is null, unless another key feeds them
     * @param clearedByObject those that get Slots.DEFAULT in the same way when the value is an object
     * @param clearedByOther those that get it when the value is anything else
     * @param elements null unless a child table takes the key's arrays and objects, in place of the leaves
     */
    record Nested(
            List<Integer> leaves,
            boolean isWhole,
            List<Integer> nulledByNull,
            List<Integer> clearedByObject,
            List<Integer> clearedByOther,
            @Nullable Elements elements) {}

    /** The field that takes a key's array or object for a child table, and the fields that then get Slots.DEFAULT. */
    record Elements(NameMatcher.Match field, List<Integer> cleared) {}

    /** The field that a key feeds, if any. */
    NameMatcher.@Nullable Match find(KeyPath key);

    /** Null when the key's value is one value, whatever it holds. */
    @Nullable
    Nested under(KeyPath key);

    /** Whether two different keys that match one field equally well are duplicates. If not, the later one is unknown. */
    boolean takesTiesForDuplicates();
}
