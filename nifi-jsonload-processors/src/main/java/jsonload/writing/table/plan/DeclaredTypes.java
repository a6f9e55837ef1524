package jsonload.writing.table.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.name.KeyPath;
import jsonload.model.source.SourceRow;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.ColumnType;
import jsonload.planning.infer.ColumnProfile;
import jsonload.planning.option.ColumnOptions;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import org.jspecify.annotations.Nullable;

/** The types that a source has given to the values of one table's rows, which new columns take. */
public final class DeclaredTypes {
    private static final int MAX_TIME_DIGITS = 6;

    /** The number of significant decimal digits that a double always preserves. */
    private static final int DOUBLE_DIGITS = 15;

    private final SourceTypes seen;

    /** The keys that the rows' schemas have a column for, each with its type in the first schema that has it. */
    private final Map<KeyPath, SourceTypes> leaves = new LinkedHashMap<>();

    private @Nullable SourceTypes lastSchema;

    public DeclaredTypes() {
        this(new SourceTypes());
    }

    private DeclaredTypes(SourceTypes seen) {
        this.seen = seen;
    }

    /** Takes the types of a row, and gives the keys that only its schema has had so far. */
    public List<KeyPath> add(SourceRow row, ColumnOptions options) {
        row.addTypesTo(seen);
        SourceTypes schema = row.schema();
        if (schema == null || schema == lastSchema) {
            return List.of();
        }
        lastSchema = schema;
        List<KeyPath> added = leavesOf(schema, options).stream()
                .filter(key -> !leaves.containsKey(key))
                .toList();
        added.forEach(key -> leaves.put(key, requireNonNull(schema.at(key))));
        return added;
    }

    public Set<KeyPath> leaves() {
        return leaves.keySet();
    }

    /** Those of a child table, which has an element that is no object under the key given. */
    public DeclaredTypes ofElements(KeyPath array, String valueKey) {
        SourceTypes place = seen.at(array);
        SourceTypes elements = place == null ? new SourceTypes() : place.addElements();
        ColumnType type = elements.type();
        SourceTypes value = type == null || !elements.members().isEmpty() ? null : elements.addMember(valueKey);
        if (type != null && value != null) {
            value.add(elements.hasMisfits() ? ColumnType.TEXT : type);
        }
        return new DeclaredTypes(elements);
    }

    /** The keys of a schema that have a column each. An array that is to be a child table has none. */
    static List<KeyPath> leavesOf(SourceTypes schema, ColumnOptions options) {
        List<KeyPath> keys = new ArrayList<>();
        addLeaves(null, schema, options, keys);
        return keys;
    }

    private static void addLeaves(
            @Nullable KeyPath object, SourceTypes types, ColumnOptions options, List<KeyPath> keys) {
        types.members().forEach((name, member) -> {
            SourceTypes elements = member.elements();
            if (options.flattens() && !member.members().isEmpty()) {
                addLeaves(new KeyPath(object, name), member, options, keys);
            } else if (member.type() != null
                    && !(options.makesTables()
                            && elements != null
                            && !elements.members().isEmpty())) {
                keys.add(new KeyPath(object, name));
            }
        });
    }

    /** Whether a key lies inside a value that a schema gives one column. */
    public boolean isInsideLeaf(KeyPath key) {
        return Stream.iterate(key.parent(), Objects::nonNull, KeyPath::parent).anyMatch(leaves::containsKey);
    }

    /** The column for a key that has these values. It is inferred if it may drift. Null where the values decide. */
    public @Nullable NewColumn columnFor(String name, KeyPath key, ColumnProfile values, Dialect dialect) {
        SourceTypes place = Optional.ofNullable(seen.at(key)).orElse(leaves.get(key));
        ColumnType type = place == null ? null : place.type();
        if (place == null || type == null || (type instanceof ColumnType.Json && !leaves.containsKey(key))) {
            return null;
        }
        NewColumn text = new NewColumn(name, ColumnType.TEXT, true, true, false);
        NewColumn drifting = new NewColumn(name, type, true, true, false);
        return place.hasMisfits()
                ? text
                : switch (type) {
                    case ColumnType.Whole whole -> drifting.withType(ColumnType.LONG);
                    case ColumnType.Decimal decimal ->
                        new NewColumn(name, type, true, true, decimal.precision() <= DOUBLE_DIGITS);
                    case ColumnType.AnyDecimal decimal ->
                        new NewColumn(
                                name,
                                values.type() instanceof ColumnType.Decimal
                                        ? values.type()
                                        : new ColumnType.Decimal(1, 0, false),
                                true,
                                true,
                                false);
                    case ColumnType.Timestamp timestamp ->
                        timestamp.digits() > MAX_TIME_DIGITS || (timestamp.zoned() && !dialect.hasInstants())
                                ? text
                                : drifting.withType(new ColumnType.Timestamp(timestamp.zoned(), MAX_TIME_DIGITS));
                    case ColumnType.Time time ->
                        time.digits() > MAX_TIME_DIGITS
                                ? text
                                : new NewColumn(name, new ColumnType.Time(MAX_TIME_DIGITS), true);
                    case ColumnType.Floating floating -> new NewColumn(name, ColumnType.DOUBLE, true);
                    case ColumnType.Bool bool -> drifting;
                    case ColumnType.Date date -> drifting;
                    case ColumnType.Json json -> drifting;
                    case ColumnType.Text string -> text;
                    default -> new NewColumn(name, type, true);
                };
    }
}
