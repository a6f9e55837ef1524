package jsonload.planning.infer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The keys seen in the objects at one place. With too many, the keys are data, and one type serves all their values. */
final class ObjectAccumulator {
    private static final int MAX_STRUCT_KEYS = 200;

    private final InferenceContext context;
    private final boolean ofRows;
    private final List<Column> planned;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Member start = new Member("", null);
    private @Nullable TypeAccumulator mapValues;

    private static final class Member {
        private final String key;

        /** Null where the plan has a column of this name, so that only the key's position counts. */
        private final @Nullable TypeAccumulator values;

        /** The member that came next in the last object. Rows tend to be alike, so this spares a lookup. */
        private @Nullable Member follower;

        Member(String key, @Nullable TypeAccumulator values) {
            this.key = key;
            this.values = values;
        }
    }

    private ObjectAccumulator(InferenceContext context, boolean ofRows, List<Column> planned) {
        this.context = context;
        this.ofRows = ofRows;
        this.planned = planned;
    }

    static ObjectAccumulator ofRows(InferenceContext context, List<Column> planned) {
        return new ObjectAccumulator(context, true, planned);
    }

    static ObjectAccumulator nested(InferenceContext context) {
        return new ObjectAccumulator(context, false, List.of());
    }

    /** Reads the object at the parser. */
    void add(RowParser object) {
        Member previous = start;
        while (object.next()) {
            String key = object.key();
            Member member = previous.follower;
            if (member == null || !member.key.equals(key)) {
                member = member(key);
                previous.follower = mapValues == null ? member : null;
            }
            if (member.values != null) {
                member.values.add(object);
            } else {
                object.skipValue();
            }
            previous = member;
        }
    }

    /** See {@link TypeAccumulator#actionFor}. */
    Route routeOf(String key) {
        Member member = members.get(key);
        TypeAccumulator values = member == null ? mapValues : member.values;
        return values != null ? values::actionFor : member == null ? Route.REFUSE : Route.SKIP;
    }

    private Member member(String key) {
        Member member = members.get(key);
        if (member != null) {
            return member;
        } else if (mapValues != null || (!ofRows && members.size() == MAX_STRUCT_KEYS)) {
            return new Member(key, asMap());
        } else if (members.size() == InferenceContext.MAX_FIELDS) {
            throw InferenceContext.tooManyFields();
        }
        boolean isPlanned = !planned.isEmpty()
                && planned.stream().anyMatch(column -> column.name().equals(key));
        member = new Member(key, isPlanned ? null : new TypeAccumulator(context));
        members.put(key, member);
        context.countKey(key);
        return member;
    }

    private TypeAccumulator asMap() {
        if (mapValues == null) {
            TypeAccumulator values = new TypeAccumulator(context);
            context.countFields(-fieldCount());
            members.values().forEach(member -> values.merge(requireNonNull(member.values)));
            members.clear();
            start.follower = null;
            mapValues = values;
        }
        return mapValues;
    }

    void merge(ObjectAccumulator other) {
        if (other.mapValues != null) {
            asMap().merge(other.mapValues);
        }
        other.members.forEach(
                (key, member) -> requireNonNull(member(key).values).merge(requireNonNull(member.values)));
    }

    /** How many fields it holds, at every depth. */
    int fieldCount() {
        return mapValues != null
                ? mapValues.fieldCount()
                : members.values().stream()
                        .mapToInt(member -> 1 + (member.values == null ? 0 : member.values.fieldCount()))
                        .sum();
    }

    boolean has(String key) {
        return members.containsKey(key);
    }

    boolean isMap() {
        return mapValues != null;
    }

    /** A key that the plan has a column for is passed over. */
    void forEachMember(BiConsumer<String, TypeAccumulator> action) {
        members.values().stream()
                .filter(member -> member.values != null)
                .forEach(member -> action.accept(member.key, requireNonNull(member.values)));
    }

    @Nullable
    TypeAccumulator valuesOf(String key) {
        Member member = members.get(key);
        return member == null ? null : member.values;
    }

    int keyCount() {
        return members.size();
    }

    /** In the order they were first seen. */
    List<Column> columns() {
        List<Column> columns = new ArrayList<>(members.size());
        for (Member member : members.values()) {
            columns.add(new Column(member.key, member.values == null ? ColumnType.UNTYPED : member.values.type()));
        }
        return Collections.unmodifiableList(columns);
    }

    ColumnType type() {
        return mapValues != null ? new ColumnType.MapOf(mapValues.type(), true) : new ColumnType.Struct(columns());
    }
}
