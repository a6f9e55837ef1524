package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What ends a line, and whether a value may run past it. */
public final class LineRule {
    public static final LineRule FREE = new LineRule(new byte[] {'\n'}, false, false);
    public static final LineRule BY_LINE = new LineRule(new byte[] {'\n'}, true, false);

    private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})*+\\p{XDigit}?|\\\\[nrt\\\\]");
    private static final int MAX_LENGTH = 64;

    final byte[] delimiter;
    final boolean byLine;
    final boolean custom;

    private LineRule(byte[] delimiter, boolean byLine, boolean custom) {
        this.delimiter = delimiter;
        this.byLine = byLine;
        this.custom = custom;
    }

    /** Reads Line Delimiter. */
    public static LineRule delimitedBy(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
        }
        // One char for each byte, so that hex escapes can stand for any byte.
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        String unescaped = ESCAPE.matcher(bytes)
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(), escape.start())));
        if ("{}[]\"".indexOf(unescaped.charAt(0)) >= 0) {
            throw new IllegalArgumentException("it cannot start with a bracket or a quote, which belong to the rows");
        }
        return new LineRule(unescaped.getBytes(ISO_8859_1), true, true);
    }

    private static String unescape(String escape, int index) {
        if (escape.charAt(1) != 'x') {
            return escape.translateEscapes();
        }
        if (escape.length() == 2 || escape.length() % 2 != 0) {
            throw new IllegalArgumentException("expected pairs of hex digits after \\x, at position " + (index + 1));
        }
        return new String(HexFormat.of().parseHex(escape.substring(2)), ISO_8859_1);
    }
}
