package jsonload.writing.table.change;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.NewKey;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.writing.table.drift.DataKeys;
import jsonload.writing.table.plan.NewChildDecoder;
import org.jspecify.annotations.Nullable;

/** The keys that a table has no column for, and a draft of the column that each is to get. */
final class NewKeys {

    /** The most keys that one pass tracks; further keys are found by the next pass. It is far above a table's limit on columns, because many of these keys are dropped if their object turns out to be a map whose keys are data. */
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
        /** Whether its keys are data. */
        private boolean isWhole;

        /** How many of its keys have columns already. */
        private int boundKeys;

        private boolean isForgotten;
        private boolean hadEmptyArray;
        private @Nullable Draft draft;

        private Place(KeyPath key) {
            this.key = key;
        }
    }

    private record Leaf(Place place, JsonValue value) {}

    private final boolean flattens;
    private final boolean makesTables;
    private final BiPredicate<KeyPath, JsonValue> isForChild;
    private final Set<Place> arrays = new LinkedHashSet<>();
    private final Supplier<ColumnProfile> profiles;
    private final ToIntFunction<KeyPath> boundKeys;
    private final Map<KeyPath, Place> roots = new HashMap<>();
    /** For each object that has columns already, a place whose children are its new keys. */
    private final Map<KeyPath, Place> knownObjects = new LinkedHashMap<>();

    private final Set<Draft> drafts = new LinkedHashSet<>();
    private final Map<Object, Draft> bySpelling = new HashMap<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private final Set<KeyPath> unseen = new HashSet<>();
    private int places;
    private long row;

    /** The function tells how many keys of an object have columns, and the predicate which values need a child table. */
    NewKeys(
            ColumnOptions options,
            Supplier<ColumnProfile> profiles,
            ToIntFunction<KeyPath> boundKeys,
            BiPredicate<KeyPath, JsonValue> isForChild) {
        this.flattens = options.flattens();
        this.makesTables = options.makesTables();
        this.isForChild = isForChild;
        this.profiles = profiles;
        this.boundKeys = boundKeys;
    }

    /** Takes the unknown keys of a row. Returns those among them, at any depth, that no earlier row had. */
    Set<KeyPath> add(AcceptedRow accepted) {
        row++;
        leaves.clear();
        unseen.clear();
        for (NewKey key : accepted.newKeys()) {
            Place place = roots.get(key.key());
            place = place != null ? place : newRoot(key.key());
            if (place == null) {
                continue;
            } else if (flattens
                    && key.value() instanceof JsonContainer container
                    && !isForChild.test(key.key(), container)) {
                collect(place, container.open());
            } else {
                leaves.add(new Leaf(place, key.value()));
            }
        }
        leaves.removeIf(leaf -> leaf.place.isForgotten);
        // The key that made a column has it first, wherever it stands in the row.
        for (Leaf leaf : leaves) {
            if (leaf.place.draft != null && leaf.place.draft.owner == leaf.place) {
                leaf.place.draft.lastRow = row;
            }
        }
        for (Leaf leaf : leaves) {
            if (isForChild.test(leaf.place.key, leaf.value)) {
                arrays.add(leaf.place);
            } else if (leaf.place.draft == null && isEmptyArray(leaf.value)) {
                leaf.place.hadEmptyArray = true;
            } else if (leaf.value.type() != TokenType.NULL) {
                draftFor(leaf.place, accepted).values.add(leaf.value, accepted.parser());
            }
        }
        return unseen;
    }

    /** Whether it is an array that does not show yet whether it is to be a table. */
    private boolean isEmptyArray(JsonValue value) {
        return makesTables
                && value.type() == TokenType.ARRAY
                && !((JsonContainer) value).open().next();
    }

    /** Null for a key that is to get no column. */
    private @Nullable Place newRoot(KeyPath key) {
        KeyPath parent = key.parent();
        Place object = parent == null
                ? null
                : knownObjects.computeIfAbsent(parent, unused -> {
                    Place known = new Place(parent);
                    known.boundKeys = boundKeys.applyAsInt(parent);
                    return known;
                });
        if (object != null && !object.isWhole && takesNoMore(object, key.key())) {
            forgetChildren(object);
            object.isWhole = true;
        }
        if (places >= MAX_PLACES || (object != null && object.isWhole)) {
            return null;
        }
        Place place = newPlace(key);
        roots.put(key, place);
        if (object != null) {
            object.children.put(key.key(), place);
        }
        return place;
    }

    /** Whether one more key shows that the keys of an object are data. */
    private boolean takesNoMore(Place object, String key) {
        return object.boundKeys + object.children.size() >= DataKeys.MAX_FIELDS
                || DataKeys.isData(key)
                || places >= MAX_PLACES;
    }

    private Place newPlace(KeyPath key) {
        places++;
        unseen.add(key);
        return new Place(key);
    }

    /** Reads the leaves of a value that is flattened. */
    private void collect(Place place, RowParser value) {
        if (place.isWhole || value.token() != TokenType.OBJECT) {
            leaves.add(new Leaf(place, value.value()));
            return;
        }
        int from = value.tokenStart();
        while (value.next()) {
            Place member = place.children.get(value.key());
            if (member == null && !place.isWhole && takesNoMore(place, value.key())) {
                forgetChildren(place);
                place.isWhole = true;
            }
            if (place.isWhole) {
                value.skipValue();
            } else {
                collect(place.children.computeIfAbsent(value.key(), key -> newPlace(place.key.child(key))), value);
            }
        }
        if (place.isWhole) {
            leaves.add(new Leaf(place, value.reread(from, value.position()).value()));
        }
    }

    private void forgetChildren(Place place) {
        for (Place child : place.children.values()) {
            forgetChildren(child);
            places--;
            child.isForgotten = true;
            roots.remove(child.key);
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
        if (place.hadEmptyArray) {
            draft.values.addEmptyArray();
        }
        draft.lastRow = row;
        place.draft = draft;
        return draft;
    }

    /** In the order of their first values. */
    Collection<Draft> drafts() {
        return drafts;
    }

    /** The objects that have columns already, and whose other keys are data. */
    List<KeyPath> objectsWithRest() {
        return knownObjects.values().stream()
                .filter(object -> object.isWhole)
                .map(object -> object.key)
                .toList();
    }

    /** The keys that need a child table. */
    List<KeyPath> arrays() {
        return arrays.stream()
                .filter(place -> !place.isForgotten)
                .map(place -> place.key)
                .toList();
    }

    int countAtTop() {
        return (int) drafts.stream()
                .map(draft -> draft.owner.key.keys().getFirst())
                .distinct()
                .count();
    }

    /** The route of those values of an unknown key that would change nothing here. */
    Route routeOf(KeyPath key) {
        return kind -> actionFor(roots.get(key), kind);
    }

    /** A second spelling must be seen in every row, since it gets its own column once a row has both. */
    private Route.@Nullable Action actionFor(@Nullable Place place, TokenType kind) {
        if (place == null) {
            return null;
        } else if (kind == TokenType.OBJECT && flattens && !place.isWhole) {
            return new Route.Members(key -> inner -> actionFor(place.children.get(key), inner));
        } else if (place.draft == null) {
            return kind == TokenType.NULL
                    ? new Route.Skip()
                    : kind == TokenType.ARRAY && place.hadEmptyArray
                            ? (Route.Call) (value, slots, context) -> !value.next()
                            : null;
        }
        Route.Action action = place.draft.owner == place ? place.draft.values.actionFor(kind) : null;
        return action != null && kind == TokenType.ARRAY && makesTables
                ? (Route.Call) (value, slots, context) -> !NewChildDecoder.holdsObject(value)
                : action;
    }
}
