package jsonload.reading.extract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import jsonload.model.name.NameMatcher;
import jsonload.model.value.SlotLayout;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.path.Step;
import org.jspecify.annotations.Nullable;

/** Merges many paths into one target, so that a row is read once however many columns it feeds. */
public final class PathTree {
    /** The steps of a path match exactly, else in another letter case. */
    public static final KeyBindings.Factory STEPS = NameBindings.ofKeys(NameMatcher.Mode.ANY_CASE);

    private final DuplicateKeys duplicates;

    private final Node root = new Node();
    private final SlotLayout layout;

    private static final class Node {
        private final List<Target> targets = new ArrayList<>();
        private final Map<String, Node> byKey = new LinkedHashMap<>();
        private final Map<Integer, Node> byIndex = new HashMap<>();
        private final Set<String> aliases = new HashSet<>();
    }

    /** The tree takes slots from the layout, to note which keys it has seen. */
    public PathTree(DuplicateKeys duplicates, SlotLayout layout) {
        this.duplicates = duplicates;

        this.layout = layout;
    }

    /** The aliases are other names for the last step. */
    public void add(List<Step> steps, Set<String> aliases, Target target) {
        Node node = root;
        for (int i = 0; i < steps.size(); i++) {
            switch (steps.get(i)) {
                case Step.Key key -> node = node.byKey.computeIfAbsent(key.name(), name -> new Node());
                case Step.Index index -> node = node.byIndex.computeIfAbsent(index.index(), at -> new Node());
                case Step.Members members -> throw new IllegalArgumentException("only JSON Root takes .*");
                case Step.Each each -> {
                    node.targets.add(new EachTarget(steps.subList(i + 1, steps.size()), duplicates, target));
                    return;
                }
            }
        }
        node.aliases.addAll(aliases);
        node.targets.add(target);
    }

    public Target build() {
        return build(root);
    }

    /** The part of the tree that goes on through the keys of the row. */
    public ObjectTarget buildKeys(KeyBindings.Factory bindings) {
        return keysOf(root, bindings);
    }

    /** The part that takes the whole row or its elements, if there is one. */
    public @Nullable Target buildRest() {
        return restOf(root);
    }

    /** Whether a path takes the row whole. */
    public boolean takesAll() {
        return root.targets.stream().anyMatch(target -> !(target instanceof EachTarget));
    }

    private Target build(Node node) {
        Target rest = restOf(node);
        if (rest == null) {
            return keysOf(node, STEPS);
        }
        return node.byKey.isEmpty() ? rest : new Target.Both(keysOf(node, STEPS), rest);
    }

    private ObjectTarget keysOf(Node node, KeyBindings.Factory bindings) {
        SequencedMap<String, Set<String>> fields = new LinkedHashMap<>();
        List<ObjectTarget.Member> members = new ArrayList<>();
        node.byKey.forEach((name, child) -> {
            Target target = build(child);
            fields.put(name, child.aliases);
            members.add(new ObjectTarget.Member(
                    target instanceof Target.Slot slot ? slot.index() : layout.allocate(), target));
        });
        return new ObjectTarget(members, duplicates, bindings.over(fields));
    }

    private @Nullable Target restOf(Node node) {
        List<Target> targets = new ArrayList<>(node.targets);
        if (!node.byIndex.isEmpty()) {
            TreeMap<Integer, Target> elements = new TreeMap<>();
            node.byIndex.forEach((index, child) -> elements.put(index, build(child)));
            targets.add(new ArrayTarget(elements));
        }
        return targets.isEmpty() ? null : all(targets);
    }

    /** A balanced tree, so that a path repeated thousands of times does not recurse as deep. */
    private static Target all(List<Target> targets) {
        int half = targets.size() / 2;
        return half == 0
                ? targets.getFirst()
                : new Target.Both(all(targets.subList(0, half)), all(targets.subList(half, targets.size())));
    }

    public boolean isEmpty() {
        return root.targets.isEmpty() && root.byKey.isEmpty() && root.byIndex.isEmpty();
    }
}
