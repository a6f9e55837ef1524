package jsonload.rows;

import jsonload.fault.LoadFailure;
import jsonload.input.Bytes;
import jsonload.input.Window;
import jsonload.json.Syntax;

/** Answers questions about the bytes between and around rows, without tokenizing. */
final class Text {
    /** Stands for a byte that lies further from the row's start than a row may reach. */
    static final int TOO_FAR = -2;

    private static final int LOOK_AHEAD = 4096;
    private static final int RECORD_SEPARATOR = 0x1E;

    final Window window;
    final Layout layout;
    final Lines lines;
    final Origin origin;
    final boolean byLine;
    final boolean lenient;
    private final byte[] delimiter;
    private long horizon;
    private long noCommentEndsBefore;

    Text(Window window, Layout layout, Origin origin) {
        this.window = window;
        this.layout = layout;
        this.origin = origin;
        this.lines = new Lines(window, layout.lines(), origin.line(), origin.indent());
        this.byLine = layout.lines().byLine;
        this.lenient = layout.syntax() == Syntax.LENIENT;
        this.delimiter = layout.lines().delimiter;
    }

    /** Bounds all looking ahead by the longest row that could start here. */
    void lookFrom(long start) {
        horizon = start + layout.maxRowSize() + LOOK_AHEAD;
    }

    /** A byte, Window.END or TOO_FAR. */
    int at(long offset) {
        return offset < horizon ? window.at(offset) : TOO_FAR;
    }

    static boolean isOpener(int c) {
        return c == '{' || c == '[';
    }

    static boolean isCloser(int c) {
        return c == '}' || c == ']';
    }

    static int closerOf(int opener) {
        return opener == '{' ? '}' : ']';
    }

    boolean isQuote(int c) {
        return c == '"' || (lenient && c == '\'');
    }

    /** The length of the line delimiter at an offset, or 0. */
    int lineBreakAt(long offset) {
        for (int i = 0; i < delimiter.length; i++) {
            if (at(offset + i) != (delimiter[i] & 0xFF)) {
                return 0;
            }
        }
        return delimiter.length;
    }

    /** The length of the white space character, byte order mark, record separator or comment at an offset, or 0. */
    int blankAt(long offset) {
        return switch (at(offset)) {
            case ' ', '\t', '\r', '\n', RECORD_SEPARATOR -> 1;
            case 0xEF -> at(offset + 1) == 0xBB && at(offset + 2) == 0xBF ? 3 : 0;
            case '/' -> commentAt(offset);
            default -> 0;
        };
    }

    int commentAt(long offset) {
        if (!lenient || at(offset) != '/') {
            return 0;
        }
        long end = offset + 2;
        if (at(offset + 1) == '/') {
            while (at(end) >= 0 && at(end) != '\n' && at(end) != '\r' && lineBreakAt(end) == 0) {
                end++;
            }
            return at(end) == TOO_FAR ? 0 : (int) (end - offset);
        }
        if (at(offset + 1) == '*' && offset >= noCommentEndsBefore) {
            for (; at(end) >= 0; end++) {
                if (at(end) == '*' && at(end + 1) == '/') {
                    return (int) (end + 2 - offset);
                }
            }
            noCommentEndsBefore = end;
        }
        return 0;
    }

    /** Passes blanks, up to the end of the line. */
    long skipSpaces(long offset) {
        long next = offset;
        for (int blank = blankAt(next); blank > 0 && lineBreakAt(next) == 0; blank = blankAt(next)) {
            next += blank;
        }
        return next;
    }

    /** Passes blanks, line breaks among them. */
    long skipBlanks(long offset) {
        long next = skipSpaces(offset);
        while (lineBreakAt(next) > 0) {
            next = skipSpaces(next + lineBreakAt(next));
        }
        return next;
    }

    /** Passes blanks and one comma, up to the end of the line. */
    long skipSeparator(long offset) {
        long next = skipSpaces(offset);
        return at(next) == ',' && lineBreakAt(next) == 0 ? skipSpaces(next + 1) : next;
    }

    boolean endsLine(long offset) {
        return at(offset) < 0 || lineBreakAt(offset) > 0;
    }

    int indentOf(long lineStart) {
        int indent = 0;
        while (at(lineStart + indent) == ' ' || at(lineStart + indent) == '\t') {
            indent++;
        }
        return indent;
    }

    /** The offset after the string that opens at an offset, or -1 when it does not close on its line. */
    long endOfString(long offset) {
        int quote = at(offset);
        for (long i = offset + 1; at(i) >= 0 && at(i) != '\n'; i++) {
            if (at(i) == quote) {
                return i + 1;
            }
            i += at(i) == '\\' ? 1 : 0;
        }
        return -1;
    }

    private boolean isKey(long offset) {
        long end = offset;
        if (isQuote(at(offset))) {
            end = endOfString(offset);
        } else if (lenient) {
            while (at(end) >= 0x80 || at(end) == '_' || at(end) == '$' || Character.isLetterOrDigit(at(end))) {
                end++;
            }
        }
        return end > offset && at(skipSpaces(end)) == ':';
    }

    /** Whether what follows a bracket shows that the row, which starts at {@code start}, should have gone on. */
    boolean closedTooEarly(long start, long end, boolean inArray) {
        if (at(end + 1) == '{' && (at(end) == '\n' || at(end) == ',')) {
            return false;
        }
        long next = skipSeparator(end);
        int c = at(next);
        if (c == '{' || (c == ']' && inArray)) {
            return false;
        }
        if (lineBreakAt(next) == 0) {
            return isCloser(c) || isKey(next);
        }
        // In indented text the next key has a line of its own, and the bracket stands deeper than the row began.
        return !byLine
                && end - 2 > start
                && at(end - 2) <= ' '
                && isKey(skipBlanks(next))
                && lines.indentAt(start) < lines.indentAt(end - 1);
    }

    /** Whether a range of sound JSON runs past a line delimiter where that is not allowed. */
    boolean breaksLine(long from, long to) {
        if (!byLine) {
            return false;
        }
        int end = window.index(to);
        if (Bytes.indexOf(window.bytes(), window.index(from), end, delimiter) == end) {
            return false;
        }
        int quote = 0;
        for (long i = from; i < to; i++) {
            int c = at(i);
            if (lineBreakAt(i) > 0 && (quote == 0 || !layout.lines().custom)) {
                return true;
            } else if (quote == 0) {
                quote = isQuote(c) ? c : 0;
            } else if (c == quote) {
                quote = 0;
            } else if (c == '\\') {
                i++;
            }
        }
        return false;
    }

    LoadFailure tooLong(String what, long start) {
        return new LoadFailure("%s at offset %s is longer than Max Row Size (%s bytes)"
                .formatted(what, origin.offset() + start, layout.maxRowSize()));
    }
}
