package jsonload.writing.table.binding;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jsonload.model.name.KeyPath;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * The bindings of one table, as they hold at some row of an input. Two spellings of a key share a column until a row has both, so
 * that row can change them.
 *
 * @param shared the keys that have a column of their own, but share another spelling's up to that row
 * @param separated the keys that share no column any more, although they may have none of their own yet
 */
public record Bindings(Map<String, Binding> byColumn, Set<KeyPath> shared, Set<KeyPath> separated) {
    public static final Bindings NONE = of(List.of());

    public static Bindings of(List<Binding> bindings) {
        return new Bindings(
                bindings.stream().collect(Collectors.toMap(Binding::column, binding -> binding)), Set.of(), Set.of());
    }

    /** Null unless the column is bound to a source that feeds it. */
    public @Nullable Binding of(String column) {
        Binding binding = byColumn.get(column);
        return binding == null || binding.source() == null || !binding.holdsValues() ? null : binding;
    }

    /** Those of one kind. */
    public List<Binding> holding(Binding.Holds holds) {
        return byColumn.values().stream()
                .filter(binding -> binding.holds() == holds)
                .sorted(Comparator.comparing(Binding::column))
                .toList();
    }

    /** With a column that had no source bound to this one. */
    public Bindings claiming(String column, JsonPath source) {
        Map<String, Binding> all = new HashMap<>(byColumn);
        all.put(
                column,
                byColumn.getOrDefault(column, new Binding(column, null, Binding.Holds.VALUES, null))
                        .withSource(source));
        return new Bindings(all, shared, separated);
    }

    public Bindings sharing(Set<KeyPath> keys) {
        return new Bindings(byColumn, Set.copyOf(keys), separated);
    }

    /** The bindings that apply once a row has had these keys together with another spelling of them. */
    public Bindings separating(Collection<KeyPath> keys) {
        Set<KeyPath> all = new HashSet<>(separated);
        all.addAll(keys);
        return new Bindings(byColumn, shared, all);
    }
}
