package jsonload.planning.infer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.type.Column;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.model.value.Slots;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.RowPlan;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.KeyTable;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a good row into the columns of an inferred schema. Threads may share it. */
public final class InferredRows {
    private static final Node UNWANTED = new Node();

    /** The context for values that no router has decoded. All passes can share it, because a strict context counts nothing. */
    private static final DecodeContext STRICT = new DecodeContext(true, RawValues.NONE);

    private final int width;
    private final Node root = new Node();

    /** The node for each column of the plan. */
    private final Node[] planned;

    /** A key at the top or, under flatten, at any depth. It has a column unless only objects with leaves stand there. */
    private static final class Node {
        private final Map<String, Node> children = new HashMap<>();
        private final KeyTable<Node> byKey = new KeyTable<>(key -> children.getOrDefault(key, UNWANTED), 0);
        private int column = -1;

        /** Null where the plan gives the column a type, and so has decoded its value already. */
        private @Nullable Decoder decoder;

        private boolean isPlanned;
    }

    public InferredRows(RowPlan plan, InferredType schema) {
        List<Column> columns = schema.struct().columns();
        Decoders decoders = new Decoders(plan.options().times(), plan.options().duplicates(), true);
        Set<String> typed = plan.columns().stream()
                .filter(column -> !column.isUntyped())
                .map(Column::name)
                .collect(Collectors.toSet());
        width = columns.size();
        for (int i = 0; i < width; i++) {
            KeyPath leaf = schema.leaves().isEmpty()
                    ? KeyPath.of(columns.get(i).name())
                    : schema.leaves().get(i);
            Node node = root;
            for (String key : leaf.keys()) {
                node = node.children.computeIfAbsent(key, unused -> new Node());
            }
            node.column = i;
            node.decoder = leaf.parent() == null && typed.contains(leaf.key())
                    ? null
                    : decoders.of(columns.get(i).type());
        }
        planned = plan.columns().stream()
                .map(column -> root.children.get(column.name()))
                .toArray(Node[]::new);
        Stream.of(planned).forEach(node -> node.isPlanned = true);
    }

    /** The number of the schema's columns. */
    public int width() {
        return width;
    }

    /** Gives a slot for each of the schema's columns. */
    public @Nullable Object[] slotsOf(AcceptedRow row) {
        JsonContainer members = row.members();
        @Nullable Object[] slots = row.memberSlots();
        if (slots != null) {
            for (Object slot : slots) {
                fitting(slot);
            }
        } else {
            slots = new Object[width];
            if (members != null) {
                readMembers(root, members.open(), slots);
            }
        }
        readPlanned(row, slots);
        return slots;
    }

    /** Does what {@link #readMembers} does, for a row that is routed. The first column has the given slot. */
    public Route routeOf(String key, int firstSlot) {
        return routeOf(root, key, firstSlot);
    }

    private static Route routeOf(Node object, String key, int firstSlot) {
        Node node = object.byKey.get(key);
        Route whole = node.decoder == null ? Route.SKIP : node.decoder.routeTo(firstSlot + node.column);
        return node.isPlanned
                ? Route.SKIP
                : node.children.isEmpty()
                        ? whole
                        : kind -> switch (kind) {
                            case OBJECT -> new Route.Members(inner -> routeOf(node, inner, firstSlot));
                            case NULL ->
                                (Route.Call) (value, slots, context) -> {
                                    putNull(node, slots, firstSlot);
                                    return true;
                                };
                            default -> whole.actionFor(kind);
                        };
    }

    private void readPlanned(AcceptedRow row, @Nullable Object[] slots) {
        for (int i = 0; i < planned.length; i++) {
            Node node = planned[i];
            Object value = row.slots()[i];
            if (value == Slots.NULL) {
                putNull(node, slots, 0);
            } else if (value instanceof JsonValue written && (node.decoder != null || node.column < 0)) {
                read(node, written.open(row.parser()), slots);
            } else if (value != null && node.column >= 0) {
                slots[node.column] =
                        node.decoder == null ? value : fitting(node.decoder.convert(value, row.parser(), STRICT));
            }
        }
    }

    /** A leaf has no node when a column of the plan has taken its place. */
    private static void readMembers(Node node, RowParser object, @Nullable Object[] slots) {
        while (object.next()) {
            Node child = object.meaningIn(node.byKey);
            if (child.isPlanned) {
                object.skipValue();
            } else if (child.decoder != null && child.children.isEmpty()) {
                slots[child.column] = fitting(child.decoder.read(object, STRICT));
            } else {
                read(child, object, slots);
            }
        }
    }

    private static void read(Node node, RowParser value, @Nullable Object[] slots) {
        TokenType token = value.token();
        if (token == TokenType.NULL) {
            putNull(node, slots, 0);
        } else if (token == TokenType.OBJECT && !node.children.isEmpty()) {
            readMembers(node, value, slots);
        } else if (node.decoder != null) {
            slots[node.column] = fitting(node.decoder.read(value, STRICT));
        } else {
            value.skipValue();
        }
    }

    private static void putNull(Node node, @Nullable Object[] slots, int firstSlot) {
        if (node.column >= 0) {
            slots[firstSlot + node.column] = Slots.NULL;
        }
        if (!node.children.isEmpty()) {
            node.children.values().forEach(child -> putNull(child, slots, firstSlot));
        }
    }

    /** The types hold every value of a good row, so one that does not fit is a bug, and fails the input. */
    private static @Nullable Object fitting(@Nullable Object decoded) {
        if (decoded instanceof Misfit misfit) {
            throw new LoadFailure(
                    "A value does not fit the schema that was inferred from it: %s. That is a bug in this bundle; give a schema to get round it"
                            .formatted(misfit.reason()));
        }
        return decoded;
    }
}
