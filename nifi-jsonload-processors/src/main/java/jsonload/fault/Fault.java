package jsonload.fault;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why one row is bad. */
public record Fault(Kind kind, @Nullable String column, String reason) {
    private static final int MAX_QUOTED_LENGTH = 60;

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
        EXPRESSION;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Fault(Kind kind, String reason) {
        this(kind, null, reason);
    }

    /** Reasons reach logs and attributes, so they show a short, single-line piece of the user's text. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder("\"");
        text.codePoints().limit(MAX_QUOTED_LENGTH).forEach(c -> shown.appendCodePoint(isPrintable(c) ? c : '?'));
        return shown.append(shown.length() > text.length() ? "\"" : "...\"").toString();
    }

    private static boolean isPrintable(int c) {
        return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
    }
}
