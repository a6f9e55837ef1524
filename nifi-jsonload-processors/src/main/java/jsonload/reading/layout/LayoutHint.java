package jsonload.reading.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jsonload.model.fault.Spelling;
import jsonload.reading.input.Padded;
import jsonload.reading.input.Window;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowLayout;
import org.jspecify.annotations.Nullable;

/** Names the settings that would make a table of a text, from its first bytes. */
public final class LayoutHint {
    private static final int DEPTH = 4;

    /** A message may well hold a few items, so only a longer list that takes most of the text is a sign of an envelope. */
    private static final int MANY_ROWS = 20;

    private static final int ENVELOPE_PERCENT = 80;
    private static final Pattern PREFIXED_LINE = Pattern.compile("(?m)^[^{\\n]{0,400}[^{\\[,\\s]\\s*\\{\\s*\"");

    /** A value, as far as the text goes. It is not {@code whole} when the text ends inside it. */
    private static final class Node {
        private final TokenType type;
        private final String key;
        private final List<Node> children = new ArrayList<>();
        private int length;
        private boolean whole;

        Node(TokenType type, String key) {
            this.type = type;
            this.key = key;
        }

        boolean holds(Predicate<TokenType> kind) {
            return !children.isEmpty() && children.stream().allMatch(child -> kind.test(child.type));
        }
    }

    private LayoutHint() {}

    /** A sentence that starts with a full stop, or nothing when no other setting would help. */
    public static String of(byte[] head, Layout layout) {
        int start = startOf(head);
        Node top = read(head, layout);
        Node first = top.children.isEmpty() ? null : top.children.getFirst();
        String settings;
        if (first == null
                || !first.type.isContainer()
                || (first.type == TokenType.ARRAY
                        && !first.whole
                        && first.children.size() < 2
                        && !first.holds(TokenType::isContainer))) {
            settings = !layout.linePrefix()
                            && PREFIXED_LINE
                                    .matcher(new String(head, ISO_8859_1))
                                    .find()
                    ? "Line Prefix = true"
                    : null;
        } else {
            boolean arrayLines = first.whole
                    && new String(head, start + first.length, head.length - start - first.length, ISO_8859_1)
                            .stripLeading()
                            .startsWith("[");
            settings = arrayLines && !first.holds(TokenType::isContainer)
                    ? "Row Layout = arrays"
                    : settingsFor(first, "$", top);
        }
        boolean known = settings == null
                || settings.equals("JSON Root = " + layout.root())
                || (layout.rows() != RowLayout.OBJECTS && settings.contains(Spelling.fold("= " + layout.rows())));
        return known ? "" : ". For a table of this input, try " + settings;
    }

    /** A test that is cheap enough for every message, and that each envelope of many rows passes. */
    public static boolean mayBeEnvelope(Window text) {
        int openers = 0;
        byte[] bytes = text.bytes();
        for (int i = 0; text.isWhole() && i < text.end() && openers < MANY_ROWS; i++) {
            openers += bytes[i] == '{' || bytes[i] == '[' ? 1 : 0;
        }
        return !text.isWhole() || openers >= MANY_ROWS;
    }

    /** The same as {@link #of}, but only for a text that is nearly all one list of many objects or arrays. */
    public static String ofEnvelope(byte[] head, Layout layout) {
        Node top = read(head, layout);
        return !top.children.isEmpty()
                        && holdsRows(top.children.getFirst(), top.children.getFirst().length * ENVELOPE_PERCENT / 100)
                ? of(head, layout)
                : "";
    }

    /** A list that goes on past the first bytes is long, however few of its rows they show. */
    private static boolean holdsRows(Node node, int leastLength) {
        return node.length >= leastLength
                && (((node.children.size() >= MANY_ROWS || (!node.whole && node.type == TokenType.ARRAY))
                                && node.holds(TokenType::isContainer))
                        || node.children.stream().anyMatch(child -> holdsRows(child, leastLength)));
    }

    private static int startOf(byte[] head) {
        int start = 0;
        while (start < head.length && (head[start] <= ' ' || head[start] == 0x1E)) {
            start++;
        }
        return start;
    }

    /** A node whose only child is the text's first value. */
    private static Node read(byte[] head, Layout layout) {
        Node top = new Node(TokenType.ARRAY, "");
        try (RowParser parser = layout.syntax().newParser()) {
            read(top, "", parser.openUnchecked(head, startOf(head), head.length), 0);
        } catch (MalformedJson e) {
            // The text is cut off, or is no JSON.
            top.whole = false;
        }
        return top;
    }

    private static void read(Node parent, String key, RowParser parser, int depth) {
        Node node = new Node(parser.token(), key);
        parent.children.add(node);
        int start = parser.tokenStart();
        node.length = parser.bytes().length - Padded.PADDING - start;
        if (!node.type.isContainer() || depth == DEPTH) {
            parser.skipValue();
        } else {
            while (parser.next()) {
                read(node, node.type == TokenType.OBJECT ? parser.key() : "", parser, depth + 1);
            }
        }
        node.length = parser.position() - start;
        node.whole = true;
    }

    private static @Nullable String settingsFor(Node node, String path, Node parent) {
        String root = path.equals("$") ? "" : "JSON Root = " + path;
        String and = root.isEmpty() ? "" : root + " and ";
        if (node.type == TokenType.ARRAY) {
            if (node.holds(type -> type == TokenType.ARRAY)) {
                return and + "Row Layout = arrays" + headerOf(node, path, parent);
            }
            return node.holds(type -> !type.isContainer())
                    ? and + "Row Layout = values"
                    : root.isEmpty() || node.children.isEmpty() ? null : root;
        } else if (isColumns(node)) {
            return and + "Row Layout = columns";
        } else if (node.children.size() > 1
                && node.holds(type -> type == TokenType.OBJECT)
                && areAlike(node.children)) {
            return "JSON Root = " + path + ".*";
        }
        Node largest = node.children.stream()
                .filter(child -> child.type.isContainer())
                .max(Comparator.comparing(child -> child.length * (child.holds(TokenType::isContainer) ? 4 : 1)))
                .orElse(null);
        return largest == null || !(largest.holds(TokenType::isContainer) || largest.type == TokenType.OBJECT)
                ? null
                : settingsFor(
                        largest,
                        path
                                + (largest.key.matches("\\w+")
                                        ? "." + largest.key
                                        : "." + new JsonOutput().string(largest.key)),
                        node);
    }

    private static boolean isColumns(Node node) {
        List<Node> columns = node.children;
        return (columns.size() > 1 || !node.whole)
                && node.holds(TokenType::isContainer)
                && columns.stream()
                        .allMatch(column -> column.holds(type -> !type.isContainer())
                                && (!column.whole
                                        || column.children.size()
                                                == columns.getFirst().children.size())
                                && column.children.getFirst().key.matches("\\d*"));
    }

    private static boolean areAlike(List<Node> objects) {
        return objects.get(0).children.stream()
                .anyMatch(one -> objects.get(1).children.stream().anyMatch(other -> one.key.equals(other.key)));
    }

    private static String headerOf(Node rows, String path, Node parent) {
        Node first = rows.children.getFirst();
        for (Node sibling : parent.children) {
            if (sibling != rows
                    && sibling.type == TokenType.ARRAY
                    && sibling.children.size() == first.children.size()
                    && !sibling.key.equals("index")
                    && sibling.holds(type -> type == TokenType.STRING || type == TokenType.OBJECT)) {
                return ", with Header = ^" + path.substring(1, path.lastIndexOf('.') + 1) + sibling.key;
            }
        }
        Predicate<TokenType> text = type -> type == TokenType.STRING;
        return rows.children.size() > 1
                        && first.holds(text)
                        && !rows.children.get(1).holds(text)
                ? ", with Header = first-row"
                : "";
    }
}
