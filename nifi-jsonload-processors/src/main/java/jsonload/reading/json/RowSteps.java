package jsonload.reading.json;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.value.DecodeContext;
import org.jspecify.annotations.Nullable;

/**
 * The {@link RowStep}s that have been learnt for a {@link Route}. A value's place tells which containers are open after it, so steps from
 * different rows join up to sound JSON.
 */
final class RowSteps {
    private static final int MAX_NODES = 4096;
    private static final int MAX_ALTERNATIVES = 12;
    private static final int MAX_LITERAL_LENGTH = 512;

    /** Steps are learnt only to this depth. The rest of Syntax.MAX_DEPTH is left for the containers that are read whole. */
    static final int MAX_DEPTH = 32;

    /** A place in the rows. */
    static final class Node {
        /** The steps that have followed a value here. */
        @Nullable
        RowStep first;

        /** The place before the opening bracket, for a container that has steps of its own. */
        @Nullable
        Node inside;

        private final Route route;

        /** By a String for a key, and by an Integer for an element. */
        private final Map<Object, Node> children = new HashMap<>(0);

        /** The members that have come right after this one. They form no cycle, so no way through the steps has a key twice. */
        private final List<Node> followers = new ArrayList<>(0);

        /** The steps that end here. Each has {@link #first} as its next, which spares a router one load. */
        private final List<RowStep> arrivals = new ArrayList<>(0);

        private Node(Route route) {
            this.route = route;
        }

        private boolean leadsTo(Node other) {
            Set<Node> seen = new HashSet<>();
            Deque<Node> open = new ArrayDeque<>(List.of(this));
            while (!open.isEmpty() && open.peek() != other) {
                for (Node follower : open.pop().followers) {
                    if (seen.add(follower)) {
                        open.push(follower);
                    }
                }
            }
            return !open.isEmpty();
        }
    }

    /** The place before a row. */
    final Node start = new Node(Route.REFUSE);

    private final Node root;
    private final Shortcuts shortcuts;
    private int nodes;
    private int count;

    /** The last value of the row that is being learnt, and the index after it. */
    private Node last = start;

    private int lastEnd;

    RowSteps(Route route, DecodeContext context) {
        shortcuts = new Shortcuts(context);
        root = new Node(route);
    }

    int count() {
        return count;
    }

    /** Learns the row at a parser as far as it can, and tells whether that is to its end. */
    boolean learn(RowParser row) {
        Route.Action action = root.route.actionFor(row.token());
        return action != null && enters(action, row) && learnContainer(start, root, action, row, 0);
    }

    private boolean learnContainer(Node before, Node container, Route.Action action, RowParser value, int depth) {
        last = before;
        lastEnd = value.tokenStart();
        return learnMembers(container, action, value, depth) && add(value, RowStep.END, new Route.Skip(), before);
    }

    private static boolean enters(Route.Action action, RowParser value) {
        return value.token().isContainer()
                && (action instanceof Route.Skip
                        || action instanceof Route.Members
                        || action instanceof Route.Elements);
    }

    private boolean learnValue(Node node, RowParser value, int depth) {
        Route.Action action = node.route.actionFor(value.token());
        if (action == null || depth == MAX_DEPTH) {
            return false;
        } else if (enters(action, value)) {
            return learnMembers(node, action, value, depth);
        }
        int kind = RowStep.kindOf(value, action);
        if (kind < 0 || !add(value, kind, action, node)) {
            return false;
        }
        if (action instanceof Route.Build build) {
            node.inside = node.inside == null ? new Node(Route.REFUSE) : node.inside;
            if (!learnContainer(node.inside, node, build.inside(), value, depth)) {
                return false;
            }
        }
        last = node;
        lastEnd = value.skipValue();
        return true;
    }

    private boolean learnMembers(Node container, Route.Action action, RowParser value, int depth) {
        boolean isObject = value.token() == TokenType.OBJECT;
        int ownRoutes =
                action instanceof Route.Elements elements ? elements.first().size() : 0;
        Node previous = null;
        for (int index = 0; value.next(); index++) {
            Node member = childOf(container, isObject ? value.key() : (Object) Math.min(index, ownRoutes), action);
            if (member == null
                    || (isObject && previous != null && !mayFollow(previous, member))
                    || !learnValue(member, value, depth + 1)) {
                return false;
            }
            previous = member;
        }
        return true;
    }

    private @Nullable Node childOf(Node container, Object name, Route.Action action) {
        Node child = container.children.get(name);
        if (child == null && nodes < MAX_NODES && name.toString().length() < MAX_LITERAL_LENGTH) {
            nodes++;
            child = new Node(
                    switch (action) {
                        case Route.Members members -> members.byKey().apply((String) name);
                        case Route.Elements(List<Route> first, Route others) ->
                            (int) name < first.size() ? first.get((int) name) : others;
                        default -> Route.SKIP;
                    });
            container.children.put(name, child);
        }
        return child;
    }

    private static boolean mayFollow(Node previous, Node member) {
        return previous.followers.contains(member)
                || (previous.followers.size() < MAX_ALTERNATIVES
                        && !member.leadsTo(previous)
                        && previous.followers.add(member));
    }

    /** Adds the step from the last value to the parser's token, unless it is known. Tells whether it is known then. */
    private boolean add(RowParser token, int kind, Route.Action action, Node node) {
        if (RowStep.find(last.first, token.bytes(), lastEnd) != null) {
            return true;
        }
        int alternatives = 0;
        RowStep latest = null;
        for (RowStep step = last.first; step != null; step = step.alternative) {
            latest = step;
            alternatives++;
        }
        if (alternatives == MAX_ALTERNATIVES || token.tokenStart() - lastEnd > MAX_LITERAL_LENGTH) {
            return false;
        }
        RowStep step = new RowStep(lastEnd, token, kind, action, node, shortcuts);
        if (latest == null) {
            last.first = step;
            last.arrivals.forEach(arrival -> arrival.next = step);
        } else {
            latest.alternative = step;
        }
        step.next = node.first;
        node.arrivals.add(step);
        count++;
        return true;
    }
}
