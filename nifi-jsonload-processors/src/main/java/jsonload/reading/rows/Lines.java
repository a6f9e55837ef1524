package jsonload.reading.rows;

import jsonload.reading.input.Bytes;
import jsonload.reading.input.Window;

/** Line numbers and indentation. Good rows need neither, so lines are counted on demand and before bytes are dropped. */
final class Lines implements Window.DropListener {
    private final Window window;
    private final byte[] delimiter;
    private final boolean custom;
    private long cursor;

    /** Whether the byte before the window is a CR, with which an LF makes one line break. */
    private boolean droppedCr;

    private long number;
    /** Where the cursor's line starts, or -1 when that is no longer in the window. */
    private long lineStart;
    /** The same for the window's first line, whose indentation is kept when its start is gone. */
    private long firstLineStart;

    private int droppedIndent;

    Lines(Window window, LineRule rule, long firstNumber, int firstIndent) {
        this.window = window;
        this.delimiter = rule.delimiter;
        this.custom = rule.custom;
        this.number = firstNumber;
        this.firstLineStart = firstIndent < 0 ? 0 : -1;
        this.lineStart = firstLineStart;
        this.droppedIndent = firstIndent;
        window.listen(this);
    }

    long numberAt(long offset) {
        moveTo(offset);
        return number;
    }

    /** The indentation of the line that an offset is on. */
    int indentAt(long offset) {
        moveTo(offset);
        if (lineStart < 0) {
            return droppedIndent;
        }
        byte[] bytes = window.bytes();
        int indent = 0;
        for (int i = window.index(lineStart); i < window.index(offset) && (bytes[i] == ' ' || bytes[i] == '\t'); i++) {
            indent++;
        }
        return indent;
    }

    /** Spares counting in a range that is known to hold no line feed. */
    void passUnbroken(long from, long to) {
        if (from >= cursor && !custom) {
            if (from == cursor + 1
                    && cursor > window.start()
                    && window.at(cursor) == '\n'
                    && window.at(cursor - 1) != '\r') {
                // This is the one line feed between two rows, which needs no search.
                number++;
                lineStart = from;
            } else {
                moveTo(from);
            }
            cursor = to;
        }
    }

    @Override
    public void beforeDrop(long offset) {
        droppedIndent = indentAt(offset);
        droppedCr = offset > window.start() ? window.at(offset - 1) == '\r' : droppedCr;
        firstLineStart = lineStart == offset ? offset : -1;
        lineStart = firstLineStart;
    }

    private void moveTo(long offset) {
        if (offset >= cursor) {
            number += count(cursor, offset);
        } else if (offset < lineStart) {
            number -= count(offset, cursor);
            lineStart = startOfLine(offset);
        } else {
            // It is on the cursor's own line, whose rest need not be searched again.
            return;
        }
        cursor = offset;
    }

    private long count(long from, long to) {
        byte[] bytes = window.bytes();
        int end = window.index(to);
        int next = window.index(from);
        int count = 0;
        for (int i = indexOfBreak(next, end); i < end; i = indexOfBreak(next, end)) {
            next = i + delimiter.length;
            lineStart = window.start() + next;
            count += !custom && bytes[i] == '\n' && (i == 0 ? droppedCr : bytes[i - 1] == '\r') ? 0 : 1;
        }
        return count;
    }

    private int indexOfBreak(int from, int to) {
        return custom
                ? Bytes.indexOf(window.bytes(), from, to, delimiter)
                : Bytes.indexOfLineBreak(window.bytes(), from, to);
    }

    private long startOfLine(long offset) {
        for (int i = window.index(offset); i >= delimiter.length; i--) {
            if (indexOfBreak(i - delimiter.length, i) < i) {
                return window.start() + i;
            }
        }
        return firstLineStart;
    }
}
