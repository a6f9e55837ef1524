package jsonload.infer;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.json.JsonContainer;
import jsonload.json.JsonValue;
import jsonload.json.TokenType;
import jsonload.plan.AcceptedRow;
import jsonload.plan.RowPlan;
import jsonload.type.Column;
import jsonload.type.ColumnType;
import jsonload.value.Slots;
import org.jspecify.annotations.Nullable;

/** Puts the leaves of a good row in the order and the types of a flattened schema. Threads may share it. */
final class FlatRows implements InferredRows {
    private final int width;
    private final Node root = new Node();
    private final Node[] planned;

    /** A place in the rows. It has a column unless only objects with leaves stand there. */
    private static final class Node {
        private final Map<String, Node> children = new HashMap<>();
        private int column = -1;
        private ExactConverters.@Nullable Converter converter;
        private boolean isPlanned;
    }

    FlatRows(RowPlan plan, InferredType type, ExactConverters converters) {
        ColumnType.Struct schema = type.struct();
        width = schema.columns().size();
        Set<String> typed = plan.columns().stream()
                .filter(column -> !column.isUntyped())
                .map(Column::name)
                .collect(Collectors.toSet());
        for (int i = 0; i < width; i++) {
            Column column = schema.columns().get(i);
            Node node = root;
            for (String key : type.leaves().get(i).keys()) {
                node = node.children.computeIfAbsent(key, unused -> new Node());
            }
            node.column = i;
            node.converter = type.leaves().get(i).parent() == null && typed.contains(column.name())
                    ? null
                    : converters.of(column.type());
        }
        planned = plan.columns().stream()
                .map(column -> root.children.get(column.name()))
                .toArray(Node[]::new);
        Stream.of(planned).forEach(node -> node.isPlanned = true);
    }

    @Override
    public @Nullable Object[] slotsOf(AcceptedRow row) {
        @Nullable Object[] slots = new Object[width];
        JsonContainer members = row.members();
        if (members != null) {
            putMembers(root, members, slots);
        }
        for (int i = 0; i < planned.length; i++) {
            if (row.slots()[i] != null) {
                put(planned[i], row.slots()[i], slots);
            }
        }
        return slots;
    }

    /** A leaf has no node when a column of the plan has taken its place. */
    private static void putMembers(Node node, JsonContainer object, @Nullable Object[] slots) {
        for (JsonValue member = object.first(); member != null; member = member.next()) {
            Node child = node.children.get(member.key());
            if (child != null && !child.isPlanned) {
                put(child, member, slots);
            }
        }
    }

    private static void put(Node node, Object value, @Nullable Object[] slots) {
        if (value == Slots.NULL || (value instanceof JsonValue written && written.type() == TokenType.NULL)) {
            node.children.values().forEach(child -> put(child, Slots.NULL, slots));
            if (node.column >= 0) {
                slots[node.column] = Slots.NULL;
            }
        } else if (value instanceof JsonContainer object && object.isObject() && !node.children.isEmpty()) {
            putMembers(node, object, slots);
        } else if (node.column >= 0) {
            slots[node.column] = node.converter == null ? value : ExactConverters.apply(node.converter, value);
        }
    }
}
