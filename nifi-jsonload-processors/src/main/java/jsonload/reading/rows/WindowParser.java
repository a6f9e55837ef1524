package jsonload.reading.rows;

import jsonload.reading.input.Window;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.Member;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Runs the parser over the window, and loads more and starts again when a value runs past what is there. */
final class WindowParser implements AutoCloseable {
    static final long FAILED = -1;

    /** An error this close to the end of the window may only be a token that the window cuts. */
    private static final int EDGE = 8;

    private static final int MAX_READ_AHEAD = 1 << 20;
    private static final int MAX_QUADRUPLED = 4 << 20;
    private static final long NOWHERE = -1;

    private final Lookahead text;
    private final Window window;
    private final Parsers.Loan loan;
    private final RowParser parser;
    private final int maxRowSize;
    private int readAhead = 256;
    private @Nullable MalformedJson error;
    private long reach;
    private @Nullable String key;

    /** The offset of the value whose tokens the parser has, and the window's start at that time. */
    private long opened = NOWHERE;

    private long openedIn;
    private byte @Nullable [] openedBytes;

    private enum Task {
        OPEN,
        /** The value is checked by the nested parser, so that the main one keeps its row. */
        SKIP,
        SKIP_IF_LOADED,
        FIRST_ELEMENT,
        LATER_ELEMENT,
        FIRST_KEY,
        LATER_KEY
    }

    WindowParser(Lookahead text) {
        this.text = text;
        this.window = text.window;
        this.maxRowSize = text.layout.maxRowSize();
        this.loan = text.layout.parsers().lend();
        this.parser = loan.parser();
    }

    /** Checks the value at an offset, which may be a row. Returns the offset after it, or FAILED. */
    long value(long start, long fence) {
        return run(start, fence, Task.OPEN);
    }

    /** The same for a row that the fast path accepts, that is in the window already and that has no line break. Else FAILED. */
    long plainRow(long start) {
        opened = NOWHERE;
        int from = window.index(start);
        if (!parser.openIfPlain(window.bytes(), from, window.index(Math.min(window.end(), start + maxRowSize)))
                || !parser.stayedOnLine()) {
            return FAILED;
        }
        noteOpened(start);
        return start + parser.end() - from;
    }

    /** The same for a value that nobody will read. */
    long skip(long start, long fence) {
        return run(start, fence, Task.SKIP);
    }

    /** The same without loading more for it. */
    long skipIfLoaded(long start, long fence) {
        return run(start, Math.min(fence, window.end()), Task.SKIP_IF_LOADED);
    }

    /** Reads the comma and key before a container's next value. Returns where that value or the closer stands, or FAILED. */
    long member(long start, long fence, boolean inObject, boolean first) {
        return run(
                start,
                fence,
                inObject
                        ? (first ? Task.FIRST_KEY : Task.LATER_KEY)
                        : (first ? Task.FIRST_ELEMENT : Task.LATER_ELEMENT));
    }

    private long run(long start, long fence, Task task) {
        // A look ahead through a damaged document may have passed the fence already.
        long cap = Math.clamp(fence, start, start + text.layout.maxRowSize() + 1);
        for (long wanted = Math.min(start + readAhead, cap); ; ) {
            window.load(wanted);
            long limit = Math.min(window.end(), cap);
            boolean mayGrow = limit < cap && !window.hasEnded();
            long end = attempt(start, limit, task, mayGrow || task == Task.SKIP_IF_LOADED);
            if (!mayGrow || reach < limit - EDGE) {
                if (end == FAILED
                        || end - start > text.layout.maxRowSize()
                        || text.breaksLine(start, end, task == Task.OPEN && parser.stayedOnLine())) {
                    return FAILED;
                }
                // Rows tend to be alike, so this makes a second attempt rare.
                readAhead = (int) Math.max(readAhead, Math.min(2 * (end - start), MAX_READ_AHEAD));
                return end;
            }
            wanted = Math.min(start + nextLength(limit - start), cap);
        }
    }

    /**
     * How much to load for a value that is longer than what was tried. Each attempt reads the value from its start, so the length is quadrupled to keep the attempts few. From a few megabytes on it is only doubled, since memory matters more.
     */
    private static long nextLength(long tried) {
        return (tried < MAX_QUADRUPLED ? 4 : 2) * tried;
    }

    private long attempt(long start, long limit, Task task, boolean isCut) {
        int from = window.index(start);
        int to = window.index(limit);
        error = null;
        try {
            if (task == Task.OPEN) {
                reach = window.start() + open(start, to, isCut).end();
            } else if (task == Task.SKIP || task == Task.SKIP_IF_LOADED) {
                reach = window.start()
                        + parser.nested().open(window.bytes(), from, to, isCut).end();
            } else {
                Member member = parser.nested()
                        .member(
                                window.bytes(),
                                from,
                                to,
                                task == Task.FIRST_KEY || task == Task.LATER_KEY,
                                task == Task.FIRST_KEY || task == Task.FIRST_ELEMENT);
                key = member.key();
                reach = window.start() + member.reach();
                return window.start() + member.start();
            }
            return reach;
        } catch (MalformedJson e) {
            error = e;
            reach = window.start() + e.reach();
            return FAILED;
        }
    }

    private RowParser open(long start, int to, boolean isCut) {
        opened = NOWHERE;
        parser.open(window.bytes(), window.index(start), to, isCut);
        noteOpened(start);
        return parser;
    }

    private void noteOpened(long start) {
        opened = start;
        openedIn = window.start();
        if (openedBytes != window.bytes()) {
            openedBytes = window.bytes();
        }
    }

    /** A parser on a sound value. Its tokens are ranges of the window, so they serve only while that has not shifted. */
    RowParser reopen(long start, long end) {
        return opened == start && openedIn == window.start() && openedBytes == window.bytes()
                ? parser.rewind()
                : open(start, window.index(end), false);
    }

    /** A parser on a sound value that is no longer in the window. */
    RowParser open(byte[] copy) {
        opened = NOWHERE;
        return parser.open(copy, 0, copy.length);
    }

    /** The kind of the value that {@link #value} has checked. */
    TokenType token() {
        return parser.token();
    }

    /** Whether that value is certain to have no line break. */
    boolean stayedOnLine() {
        return parser.stayedOnLine();
    }

    /** The key that {@link #member} read. */
    @Nullable
    String key() {
        return key;
    }

    /** How far the last call read. */
    long reach() {
        return reach;
    }

    /** Why the last call failed. Null when the text was sound, but too long or not on one line. */
    @Nullable
    MalformedJson error() {
        return error;
    }

    boolean exceededLimit() {
        return error != null && error.exceedsLimit();
    }

    @Override
    public void close() {
        loan.close();
    }
}
