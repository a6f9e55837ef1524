package jsonload.reading.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jsonload.reading.input.Window;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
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

    private LayoutHint() {}

    /** A sentence that starts with a full stop, or nothing when there are no settings. */
    public static String sentenceFor(@Nullable LayoutSettings settings) {
        return settings == null ? "" : ". For a table of this input, try " + settings;
    }

    /** Null when no other setting would help. */
    public static @Nullable LayoutSettings of(byte[] head, Layout layout) {
        Outline first = firstValueOf(head, layout);
        LayoutSettings settings;
        if (first == null
                || !first.type().isContainer()
                || (first.type() == TokenType.ARRAY
                        && !first.isWhole()
                        && first.children().size() < 2
                        && !first.holds(TokenType::isContainer))) {
            settings = PREFIXED_LINE.matcher(new String(head, ISO_8859_1)).find() ? LayoutSettings.LINE_PREFIX : null;
        } else {
            boolean arrayLines = first.isWhole()
                    && new String(head, first.end(), head.length - first.end(), ISO_8859_1)
                            .stripLeading()
                            .startsWith("[");
            settings = arrayLines && !first.holds(TokenType::isContainer)
                    ? LayoutSettings.at(List.of(), RowLayout.ARRAYS, null)
                    : settingsFor(first, List.of(), List.of());
        }
        return settings == null || settings.areIn(layout) ? null : settings;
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
    public static @Nullable LayoutSettings ofEnvelope(byte[] head, Layout layout) {
        Outline first = firstValueOf(head, layout);
        return first != null && holdsRows(first, first.length() * ENVELOPE_PERCENT / 100) ? of(head, layout) : null;
    }

    /** The settings that make rows of the elements of an array. Its siblings may hold the names of their columns. */
    public static LayoutSettings ofArray(Outline array, List<Step> path, List<Outline> siblings) {
        if (array.holds(type -> type == TokenType.ARRAY)) {
            return LayoutSettings.at(path, RowLayout.ARRAYS, headerOf(array, path, siblings));
        }
        return LayoutSettings.at(path, array.holds(type -> !type.isContainer()) ? RowLayout.VALUES : null, null);
    }

    /** A list that goes on past the first bytes is long, however few of its rows they show. */
    private static boolean holdsRows(Outline value, int leastLength) {
        return value.length() >= leastLength
                && (((value.children().size() >= MANY_ROWS || (!value.isWhole() && value.type() == TokenType.ARRAY))
                                && value.holds(TokenType::isContainer))
                        || value.children().stream().anyMatch(child -> holdsRows(child, leastLength)));
    }

    private static @Nullable Outline firstValueOf(byte[] head, Layout layout) {
        int start = 0;
        while (start < head.length && (head[start] <= ' ' || head[start] == 0x1E)) {
            start++;
        }
        try (RowParser parser = layout.syntax().newParser()) {
            return Outline.read(parser, head, start, head.length, DEPTH);
        }
    }

    private static @Nullable LayoutSettings settingsFor(Outline value, List<Step> path, List<Outline> siblings) {
        if (value.type() == TokenType.ARRAY) {
            return value.children().isEmpty() ? null : ofArray(value, path, siblings);
        } else if (isColumns(value)) {
            return LayoutSettings.at(path, RowLayout.COLUMNS, null);
        } else if (value.children().size() > 1
                && value.holds(type -> type == TokenType.OBJECT)
                && areAlike(value.children())) {
            return LayoutSettings.at(Step.append(path, new Step.Members()), null, null);
        }
        Outline largest = value.children().stream()
                .filter(child -> child.type().isContainer())
                .max(Comparator.comparing(child -> child.length() * (child.holds(TokenType::isContainer) ? 4 : 1)))
                .orElse(null);
        return largest == null || !(largest.holds(TokenType::isContainer) || largest.type() == TokenType.OBJECT)
                ? null
                : settingsFor(largest, Step.append(path, new Step.Key(largest.key())), value.children());
    }

    private static boolean isColumns(Outline object) {
        List<Outline> columns = object.children();
        return (columns.size() > 1 || !object.isWhole())
                && object.holds(TokenType::isContainer)
                && columns.stream()
                        .allMatch(column -> column.holds(type -> !type.isContainer())
                                && (!column.isWhole()
                                        || column.children().size()
                                                == columns.getFirst().children().size())
                                && column.children().getFirst().key().matches("\\d*"));
    }

    private static boolean areAlike(List<Outline> objects) {
        return objects.get(0).children().stream()
                .anyMatch(one -> objects.get(1).children().stream()
                        .anyMatch(other -> one.key().equals(other.key())));
    }

    private static @Nullable String headerOf(Outline rows, List<Step> path, List<Outline> siblings) {
        Outline first = rows.children().getFirst();
        for (Outline sibling : siblings) {
            if (sibling != rows
                    && sibling.type() == TokenType.ARRAY
                    && sibling.children().size() == first.children().size()
                    && !sibling.key().equals("index")
                    && sibling.holds(type -> type == TokenType.STRING || type == TokenType.OBJECT)) {
                return JsonPath.of(true, Step.append(path.subList(0, path.size() - 1), new Step.Key(sibling.key())))
                        .text();
            }
        }
        Predicate<TokenType> text = type -> type == TokenType.STRING;
        return rows.children().size() > 1
                        && first.holds(text)
                        && !rows.children().get(1).holds(text)
                ? "first-row"
                : null;
    }
}
