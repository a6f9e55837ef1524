package jsonload.model.fault;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why one row is bad. */
public record Fault(Kind kind, @Nullable String column, String reason) {
    private static final int MAX_QUOTED_LENGTH = 60;
    private static final int MAX_LISTED = 10;

    public enum Kind {
        SYNTAX,
        TRUNCATED,
        ENCODING,
        LIMIT,
        SHAPE,
        MISSING,
        TYPE,
        DUPLICATE,
        UNKNOWN,
        EXPRESSION,
        DATABASE,
        TABLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Fault(Kind kind, String reason) {
        this(kind, null, reason);
    }

    /** The same for a value that lies at a place in its row, such as items[1]. */
    public Fault within(String place) {
        String opening = "column \"";
        return reason.startsWith(opening)
                ? new Fault(kind, place + "." + column, opening + place + "." + reason.substring(opening.length()))
                : new Fault(kind, place, "in " + Fault.quote(place) + ", " + reason);
    }

    /** Reasons reach logs and attributes, so they show a short, single-line piece of the user's text. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder("\"");
        text.codePoints().limit(MAX_QUOTED_LENGTH).forEach(c -> shown.appendCodePoint(isPrintable(c) ? c : '?'));
        return shown.append(shown.length() > text.length() ? "\"" : "...\"").toString();
    }

    /** The first few of some names, quoted. */
    public static String list(List<String> names) {
        return names.stream()
                .limit(MAX_LISTED)
                .map(Fault::quote)
                .collect(Collectors.joining(", ", "[", names.size() > MAX_LISTED ? ", ...]" : "]"));
    }

    private static boolean isPrintable(int c) {
        return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
    }
}
