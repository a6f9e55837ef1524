package jsonload.reading.rows;

import java.util.List;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.reading.input.Window;
import jsonload.reading.path.Step;
import jsonload.reading.rows.Frame.Kind;

/** The place of one pass in a text, and the moves that change it. */
final class Cursor {
    private static final long NOWHERE = Long.MAX_VALUE;

    final Lookahead text;
    final List<Step> root;
    final WindowParser parser;
    final Recovery recovery;
    final Row row;

    /** The window keeps the bytes from here on, for a pass that looks ahead of another. */
    private final long floor;

    private Frame frame;
    private long position;
    private long pinned = NOWHERE;

    /** The indentation of the current line, as long as only blanks lie before the position on it. Otherwise -1. */
    private int indent;

    private boolean commaPassed;
    private boolean afterCut;
    private boolean finished;

    Cursor(Lookahead text, WindowParser parser) {
        this(
                text,
                parser,
                BadSetting.blaming(
                        "The attribute jsonload.split.within",
                        () -> Frame.of(text.origin, text.layout.root().steps().size())),
                0,
                NOWHERE);
        commaPassed = !text.origin.frames().isEmpty();
        indent = text.origin.startsLine() ? Math.max(text.origin.indent(), 0) : -1;
    }

    private Cursor(Lookahead text, WindowParser parser, Frame frame, long position, long floor) {
        this.text = text;
        this.root = text.layout.root().steps();
        this.parser = parser;
        this.recovery = new Recovery(text);
        this.row = new Row(text);
        this.frame = frame;
        this.position = position;
        this.floor = floor;
        this.indent = -1;
    }

    /** A second cursor at this place, which leaves this one and its bytes as they are. */
    Cursor fork() {
        return new Cursor(text, parser, frame.copy(), position, position);
    }

    Frame frame() {
        return frame;
    }

    long position() {
        return position;
    }

    int indent() {
        return indent;
    }

    /** Whether the last row was cut short, which already accounts for its document being left open. */
    boolean isAfterCut() {
        return afterCut;
    }

    boolean isFinished() {
        return finished;
    }

    void finish() {
        finished = true;
    }

    /** Moves on, and keeps the bytes that it passes. */
    void moveTo(long offset) {
        position = offset;
    }

    /** Moves on for good: nothing before the offset is needed, unless it is pinned. */
    void advanceTo(long offset) {
        position = offset;
        text.lookFrom(offset);
        text.window.release(Math.min(offset, Math.min(pinned, floor)));
    }

    /** Keeps the bytes from the position on, until {@link #unpin}. */
    void pin() {
        pinned = position;
    }

    void unpin() {
        pinned = NOWHERE;
    }

    /** How much has been passed since {@link #pin}. Negative when nothing is pinned. */
    long pinnedLength() {
        return position - pinned;
    }

    /** Moves to the next element, closer or, where it ends the array, line delimiter. Returns the byte there. */
    int passGap() {
        for (long offset = position; ; ) {
            advanceTo(offset);
            int c = text.at(offset);
            if (c == '{') {
                return c;
            }
            int length = text.lineBreakAt(offset);
            if (length > 0) {
                if (text.byLine && frame.isBracketed()) {
                    return c;
                }
                commaPassed &= !text.byLine;
                indent = text.byLine ? 0 : text.indentOf(offset + length);
                length += indent;
            } else if (c == ',' && !commaPassed) {
                commaPassed = true;
                indent = -1;
                length = 1;
            } else {
                length = text.blankAt(offset);
                if (length == 0) {
                    return c;
                }
                indent = c == 0
                        ? Math.max(frame.rowIndent(), 0)
                        : indent >= 0 && (c == ' ' || c == '\t') ? indent + 1 : indent;
            }
            offset += length;
        }
    }

    void beginElement() {
        frame.beginElement(position, indent);
        indent = -1;
        afterCut = false;
        commaPassed = false;
    }

    /** Hands out a sound row without a line break, which has a line feed or a comma right before it. */
    void passPlainRow(long start, long end, boolean startsLine) {
        advanceTo(start);
        indent = startsLine ? 0 : -1;
        beginElement();
        position = end;
        text.lines.passUnbroken(start, end);
        frame.trustElement();
        row.place(start, end);
        row.emit(null, false, start, end, frame.step);
    }

    /** Passes the opening bracket at the position. */
    void enter(Kind kind, int step) {
        frame = new Frame(kind, frame, step);
        position++;
        commaPassed = false;
    }

    /** Passes the closing bracket at an offset. */
    void leave(long closer) {
        frame = frame.outer();
        position = closer + 1;
        indent = -1;
        afterCut = false;
        commaPassed = false;
    }

    /** Gives up the containers inside a frame, whose closers will not come. */
    void abandonTo(Frame outer) {
        frame = outer;
        afterCut = false;
    }

    /** Hands out the text from {@code start} as a bad row, and moves past it. */
    boolean reject(long start, Extent extent, Fault suspected, boolean outsideRows) {
        if (extent.end() - start > text.layout.maxRowSize()) {
            throw text.tooLong("The row", start);
        }
        Fault fault = Damage.of(text, start, extent, suspected);
        position = extent.resume();
        afterCut = extent.ending() == Extent.Ending.CUT;
        finished = fault.kind() == Fault.Kind.TRUNCATED;
        commaPassed = false;
        row.place(start, extent.end());
        row.emit(fault, outsideRows, start, position, frame.step);
        return true;
    }

    /** Rejects the element from {@code start}, which has been read up to the position. */
    boolean reject(long start, Fault fault) {
        return reject(start, recovery.endOfRow(start, position, frame), fault, false);
    }

    /** Rejects the element from {@code start}, on which the parser has just failed. */
    boolean rejectUnreadable(long start) {
        long reach = parser.reach();
        Extent extent = recovery.endOfRow(start, reach, frame);
        if (reach - start > text.layout.maxRowSize() && !text.byLine && !endsBeforeRow(extent)) {
            throw text.tooLong("The row", start);
        }
        boolean isRow =
                (Lookahead.isOpener(text.at(start)) && !recovery.isForeignLine(start)) || parser.exceededLimit();
        return reject(start, extent, isRow ? Damage.fromParser(parser.error(), reach, extent) : Damage.NOT_JSON, false);
    }

    /** A row that was sound up to the size limit only counts as cut short when another row seems to follow. */
    private boolean endsBeforeRow(Extent extent) {
        int next = text.at(text.skipBlanks(text.skipSeparator(text.skipBlanks(extent.resume()))));
        return Lookahead.isOpener(next) || next == ']' || next == Window.END || frame.kind == Kind.MEMBERS;
    }
}
