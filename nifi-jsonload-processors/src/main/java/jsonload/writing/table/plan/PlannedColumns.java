package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.reading.path.JsonPath;
import jsonload.writing.database.Table;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.binding.Bindings;
import jsonload.writing.table.binding.BoundKeys;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table, and after them the candidates: those that the options name and the table lacks. Under Table Changes a
 * candidate is made once it has a value, or at once if it has a type.
 */
public final class PlannedColumns {
    /**
     * A column that may be made.
     *
     * @param field the name by which keys match it
     * @param path what it is made for, when that is known before any row
     */
    public record Candidate(
            Column column, String field, @Nullable JsonPath path) {}

    final TableState state;
    public final Table table;
    public final Bindings bindings;
    private final @Nullable ColumnNames naming;
    private final List<String> names;
    private final List<Candidate> candidates = new ArrayList<>();
    private @Nullable BoundKeys keys;

    /** The naming is null when no column may be made. */
    PlannedColumns(TableState state, @Nullable ColumnNames naming) {
        this.state = state;
        this.table = state.table();
        this.bindings = state.bindings();
        this.naming = naming;
        this.names = new ArrayList<>(table.names());
    }

    boolean mayChange() {
        return naming != null;
    }

    List<String> names() {
        return names;
    }

    public List<Candidate> candidates() {
        return candidates;
    }

    /** The name by which keys match a column that is not bound. */
    String fieldOf(int index) {
        int own = index - table.columns().size();
        return own < 0 ? names.get(index) : candidates.get(own).field;
    }

    /** The column that a key at the top of a row would feed. */
    NameMatcher.@Nullable Match fedBy(KeyPath key) {
        if (keys == null) {
            List<BoundKeys.Field> fields = IntStream.range(0, names.size())
                    .mapToObj(i -> new BoundKeys.Field(
                            fieldOf(i),
                            state.isReserved(names.get(i))
                                    ? new BoundKeys.Feed.Closed()
                                    : feedOf(bindings.of(names.get(i))),
                            BoundKeys.ObjectRule.WHOLE,
                            false))
                    .toList();
            keys = new BoundKeys(fields, Set.of(), false, false);
        }
        return keys.find(key);
    }

    static BoundKeys.Feed feedOf(@Nullable Binding binding) {
        KeyPath key = binding == null ? null : binding.key();
        return binding == null
                ? new BoundKeys.Feed.ByName()
                : key == null ? new BoundKeys.Feed.Closed() : new BoundKeys.Feed.Bound(key);
    }

    /** The column that a user means by a name: the one that is called so, else the one that such a key feeds. Else -1. */
    int indexOf(String name) {
        NameMatcher.Match fed = names.contains(name) ? null : fedBy(KeyPath.of(name));
        return fed != null ? fed.index() : Spelling.indexOf(name, names);
    }

    /** The same, with a new candidate if there is none and one may be made. */
    int require(String name) {
        int index = indexOf(name);
        return index < 0 ? add(name, null) : index;
    }

    /** Returns the index of a new candidate, or -1 when no column may be made. */
    int add(String name, @Nullable JsonPath path) {
        if (naming == null) {
            return -1;
        }
        KeyPath key = KeyPath.of(name);
        String column = naming.assign(List.of(key), names).getFirst();
        // A name such as "fee %" stands for that key alone, and not for every key that has its SQL name.
        boolean hasSigns = !SqlNames.spellingOf(key).equals(SqlNames.spellingOf(KeyPath.of(SqlNames.of(name))));
        candidates.add(new Candidate(
                new Column(column, ColumnType.UNTYPED), hasSigns && !names.contains(name) ? name : column, path));
        names.add(column);
        keys = null;
        return names.size() - 1;
    }

    /** Gives a candidate its type. A column that exists keeps its own. */
    void setType(int index, ColumnType type, boolean nullable) {
        int own = index - table.columns().size();
        if (own >= 0) {
            Candidate candidate = candidates.get(own);
            // A database's JSON column keeps a string as it is.
            candidates.set(
                    own,
                    new Candidate(
                            new Column(
                                    names.get(index),
                                    type instanceof ColumnType.Json ? ColumnType.JSON : type,
                                    nullable),
                            candidate.field,
                            candidate.path));
        }
    }
}
