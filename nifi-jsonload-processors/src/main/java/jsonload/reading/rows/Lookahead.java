package jsonload.reading.rows;

import java.util.Arrays;
import jsonload.model.fault.LoadFailure;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Window;
import jsonload.reading.json.Syntax;

/** Answers questions about the bytes between and around rows, without tokenizing. */
final class Lookahead {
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
    private final boolean custom;
    private long horizon;
    private long noCommentEndsBefore;

    Lookahead(Window window, Layout layout, Origin origin) {
        this.window = window;
        this.layout = layout;
        this.origin = origin;
        this.lines = new Lines(window, layout.lines(), origin.line(), origin.indent());
        this.byLine = layout.lines().byLine;
        this.lenient = layout.syntax() == Syntax.LENIENT;
        this.delimiter = layout.lines().delimiter;
        this.custom = layout.lines().custom;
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
        int c = at(offset);
        if (!custom) {
            return c == '\n' ? 1 : c != '\r' ? 0 : at(offset + 1) == '\n' ? 2 : 1;
        } else if (c == '\r' && delimiter[0] == '\n') {
            int rest = lineBreakAt(offset + 1, delimiter);
            return rest == 0 ? 0 : rest + 1;
        }
        return lineBreakAt(offset, delimiter);
    }

    private int lineBreakAt(long offset, byte[] delimiter) {
        for (int i = 0; i < delimiter.length; i++) {
            if (at(offset + i) != (delimiter[i] & 0xFF)) {
                return 0;
            }
        }
        return delimiter.length;
    }

    /** The length of the white space character, NUL, byte order mark, record separator or comment at an offset, or 0. */
    int blankAt(long offset) {
        return switch (at(offset)) {
            case ' ', '\t', '\r', '\n', 0, RECORD_SEPARATOR -> 1;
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

    long skipNuls(long offset) {
        long next = offset;
        while (at(next) == 0 && lineBreakAt(next) == 0) {
            next++;
        }
        return next;
    }

    long endOfLine(long offset) {
        long end = offset;
        while (!endsLine(end)) {
            end++;
        }
        return end;
    }

    long nextLine(long offset) {
        long end = endOfLine(offset);
        return end + lineBreakAt(end);
    }

    /** The start of the first line that is not blank, after the line break at an offset. */
    long nextTextLine(long lineEnd) {
        long line = lineEnd;
        for (long end = lineEnd; lineBreakAt(end) > 0; end = skipSpaces(line)) {
            line = end + lineBreakAt(end);
        }
        return line;
    }

    /** Whether a value's closer starts a line that is indented less than this. */
    boolean endsShallower(long start, long end, int indent) {
        long i = end - 1;
        while (i > start && isCloser(at(i))) {
            i--;
        }
        int blanks = 0;
        for (; i > start && blanks < indent && (at(i) == ' ' || at(i) == '\t'); i--) {
            blanks++;
        }
        return blanks < indent && (at(i) == '\n' || at(i) == '\r');
    }

    /** False only when the rest of a line is in the window, and lacks these bytes. */
    boolean lineMayHold(long offset, byte[] wanted) {
        int loaded = window.index(window.end());
        int end = Bytes.indexOf(window.bytes(), window.index(offset), loaded, (byte) '\n');
        return end == loaded || Bytes.indexOf(window.bytes(), window.index(offset), end, wanted) < end;
    }

    /** Whether these bytes, and perhaps spaces, lead up to an offset. */
    boolean standsBefore(long earliest, long offset, byte[] wanted) {
        long end = offset;
        while (end > earliest && at(end - 1) == ' ') {
            end--;
        }
        return end - wanted.length >= earliest && Arrays.equals(window.copy(end - wanted.length, end), wanted);
    }

    /** Whether an array of rows starts at an offset, rather than a row. */
    boolean holdsRows(long offset) {
        if (at(offset) != '[' || !layout.stripOuterArray()) {
            return false;
        }
        int first =
                layout.rows() == RowLayout.ARRAYS ? at(byLine ? skipSpaces(offset + 1) : skipBlanks(offset + 1)) : '[';
        return first == '[' || first == ']';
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
        for (long i = offset + 1; !endsLine(i); i += at(i) == '\\' && !endsLine(i + 1) ? 2 : 1) {
            if (at(i) == quote) {
                return i + 1;
            }
        }
        return -1;
    }

    boolean isKey(long offset) {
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

    /** Whether a range of sound JSON runs past a line delimiter where that is not allowed. */
    boolean breaksLine(long from, long to, boolean lacksLineFeeds) {
        if (!byLine || (lacksLineFeeds && !custom)) {
            return false;
        }
        int end = window.index(to);
        if (!custom) {
            return Bytes.indexOfLineBreak(window.bytes(), window.index(from), end) < end;
        } else if (Bytes.indexOf(window.bytes(), window.index(from), end, delimiter) == end) {
            return false;
        }
        Skimmer skimmer = new Skimmer(this, from, to, "");
        for (Skimmer.Mark mark = skimmer.next(); mark != Skimmer.Mark.END; mark = skimmer.next()) {
            if (mark == Skimmer.Mark.LINE_BREAK && !skimmer.inString()) {
                return true;
            }
        }
        return false;
    }

    LoadFailure tooLong(String what, long start) {
        return new LoadFailure("%s at offset %s is longer than Max Row Size (%s bytes)"
                .formatted(what, origin.offset() + start, layout.maxRowSize()));
    }
}
