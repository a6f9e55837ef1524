package jsonload.writing.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.NewKey;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** The keys that a table has no column for, and a draft of the column that each is to get. */
final class NewKeys {
    /** An object with more keys has keys that are data, and stays one JSON value. */
    private static final int MAX_OBJECT_KEYS = 200;

    /** Objects may still turn out to have keys that are data, so the limit on columns is judged at the end. This bounds memory until then. */
    private static final int MAX_PLACES = 200_000;

    /** The column for a key, and for the other spellings of it that share the column. */
    static final class Draft {
        final Place owner;
        final ColumnProfile values;

        /** The number of the row that had its first value. */
        final long firstRow;

        private long lastRow;

        private Draft(Place owner, ColumnProfile values, long row) {
            this.owner = owner;
            this.values = values;
            this.firstRow = row;
        }
    }

    /** A key at some depth, in one spelling. */
    static final class Place {
        final KeyPath key;
        private final Map<String, Place> children = new HashMap<>();
        private boolean isWhole;
        private @Nullable Draft draft;

        private Place(KeyPath key) {
            this.key = key;
        }
    }

    private record Leaf(Place place, JsonValue value) {}

    private final boolean flattens;
    private final Supplier<ColumnProfile> profiles;
    private final Supplier<LoadFailure> tooMany;
    private final Map<KeyPath, Place> roots = new HashMap<>();
    private final Set<Draft> drafts = new LinkedHashSet<>();
    private final Map<Object, Draft> bySpelling = new HashMap<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private final Set<KeyPath> unseen = new HashSet<>();
    private int places;
    private long row;

    NewKeys(boolean flattens, Supplier<ColumnProfile> profiles, Supplier<LoadFailure> tooMany) {
        this.flattens = flattens;
        this.profiles = profiles;
        this.tooMany = tooMany;
    }

    /** Takes the unknown keys of a row. Returns those among them, at any depth, that no earlier row had. */
    Set<KeyPath> add(AcceptedRow accepted) {
        row++;
        leaves.clear();
        unseen.clear();
        for (NewKey key : accepted.newKeys()) {
            Place place = roots.get(key.key());
            if (place == null) {
                place = newPlace(key.key());
                roots.put(key.key(), place);
            }
            if (flattens && key.value() instanceof JsonContainer container) {
                collect(place, container.open());
            } else {
                leaves.add(new Leaf(place, key.value()));
            }
        }
        // The key that made a column has it first, wherever it stands in the row.
        for (Leaf leaf : leaves) {
            if (leaf.place.draft != null && leaf.place.draft.owner == leaf.place) {
                leaf.place.draft.lastRow = row;
            }
        }
        for (Leaf leaf : leaves) {
            if (leaf.value.type() != TokenType.NULL) {
                draftFor(leaf.place, accepted).values.add(leaf.value, accepted.parser());
            }
        }
        return unseen;
    }

    private Place newPlace(KeyPath key) {
        if (++places > MAX_PLACES) {
            throw tooMany.get();
        }
        unseen.add(key);
        return new Place(key);
    }

    /** Reads the leaves of a value that is flattened. */
    private void collect(Place place, RowParser value) {
        if (place.isWhole || value.token() != TokenType.OBJECT) {
            leaves.add(new Leaf(place, value.value()));
            return;
        }
        int before = leaves.size();
        int from = value.tokenStart();
        while (value.next()) {
            if (place.children.size() > MAX_OBJECT_KEYS) {
                value.skipValue();
            } else {
                collect(place.children.computeIfAbsent(value.key(), key -> newPlace(place.key.child(key))), value);
            }
        }
        if (place.children.size() > MAX_OBJECT_KEYS) {
            leaves.subList(before, leaves.size()).clear();
            forgetChildren(place);
            place.isWhole = true;
            leaves.add(new Leaf(place, value.reread(from, value.position()).value()));
        }
    }

    private void forgetChildren(Place place) {
        for (Place child : place.children.values()) {
            forgetChildren(child);
            places--;
            if (child.draft != null && child.draft.owner == child) {
                drafts.remove(child.draft);
                bySpelling.remove(SqlNames.spellingOf(child.key), child.draft);
            }
        }
        place.children.clear();
    }

    private Draft draftFor(Place place, AcceptedRow accepted) {
        Draft draft = place.draft;
        if (draft != null && draft.owner == place) {
            return draft;
        }
        draft = draft != null && drafts.contains(draft) ? draft : bySpelling.get(SqlNames.spellingOf(place.key));
        if (draft == null || draft.lastRow == row) {
            draft = new Draft(place, profiles.get(), accepted.keep().number());
            drafts.add(draft);
            bySpelling.putIfAbsent(SqlNames.spellingOf(place.key), draft);
        }
        draft.lastRow = row;
        place.draft = draft;
        return draft;
    }

    /** In the order of their first values. */
    Collection<Draft> drafts() {
        return drafts;
    }
}
