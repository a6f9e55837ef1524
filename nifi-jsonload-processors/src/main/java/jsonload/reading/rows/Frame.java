package jsonload.reading.rows;

import static java.util.Objects.requireNonNull;

import jsonload.model.fault.Fault;
import jsonload.reading.json.Syntax;
import org.jspecify.annotations.Nullable;

/** A container that the scanner is inside. A document is an element of a sequence that the root is looked for in. */
final class Frame {
    /** The step of a container that does not lie on the way to the root. */
    static final int OFF_ROOT = -1;

    enum Kind {
        /** The sequence of top-level values. */
        INPUT(0),
        /** An array whose elements are documents. */
        DOCUMENTS(']'),
        /** An object whose members are documents. */
        MEMBERS('}'),
        /** An array whose elements are rows. */
        ROWS(']'),
        OBJECT('}'),
        /** An array of which the root takes one element, or none. */
        ARRAY(']');

        private final int closer;

        Kind(int closer) {
            this.closer = closer;
        }
    }

    final Kind kind;
    final int depth;

    /** The index of the root's step that applies to this container's members or, in a sequence, to each element. */
    final int step;

    private final @Nullable Frame parent;
    private long count;
    private boolean matched;
    private long memberStart = -1;
    private @Nullable String memberKey;
    private int documentIndent;
    private boolean streaming;
    private long firstElementStart = -1;
    private int elementIndent = -1;
    private int rowIndent = -1;

    Frame(Kind kind, @Nullable Frame parent, int step) {
        this.kind = kind;
        this.parent = parent;
        this.step = step;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** A copy to look ahead with, which shares the frames around it and leaves them as they are. */
    Frame copy() {
        Frame copy = new Frame(kind, parent, step);
        copy.count = count;
        copy.firstElementStart = firstElementStart;
        copy.elementIndent = elementIndent;
        copy.rowIndent = rowIndent;
        return copy;
    }

    /** Counts an element of a sequence. Its indentation is -1 unless it is the first thing on its line. */
    void beginElement(long start, int indent) {
        firstElementStart = count++ == 0 ? start : firstElementStart;
        elementIndent = indent;
    }

    void nameElement(@Nullable String key) {
        memberKey = key;
    }

    /** Notes that the current element is sound. If it starts a line, its indentation becomes that of this sequence's rows. */
    void trustElement() {
        rowIndent = elementIndent < 0 ? rowIndent : elementIndent;
    }

    /** Sets a guess at the rows' indentation, which holds until a sound row shows the real one. */
    void assumeRowIndent(int indent) {
        rowIndent = indent;
    }

    void beginDocument(long start) {
        memberStart = start;
        streaming = false;
    }

    /** The document's rows are handed out as they come, so it can no longer be rejected whole. */
    void streamDocument() {
        streaming = true;
    }

    /** Notes the indentation of a document whose start is leaving memory. */
    void indentDocument(int indent) {
        documentIndent = indent;
    }

    void endDocument() {
        memberStart = -1;
    }

    /** Counts a member of an OBJECT or ARRAY. */
    void beginMember(long start, @Nullable String key) {
        count++;
        memberStart = start;
        memberKey = key;
    }

    /** Notes that the current member leads to the root. */
    void matchMember() {
        matched = true;
    }

    /** How many members have begun. */
    long count() {
        return count;
    }

    boolean hasMatched() {
        return matched;
    }

    /** Of the member being passed in an OBJECT or ARRAY, or of the document being read in a sequence. Else -1. */
    long memberStart() {
        return memberStart;
    }

    @Nullable
    String memberKey() {
        return memberKey;
    }

    int documentIndent() {
        return documentIndent;
    }

    boolean isStreaming() {
        return streaming;
    }

    /** It is -1 until one has begun here. */
    long firstElementStart() {
        return firstElementStart;
    }

    int elementIndent() {
        return elementIndent;
    }

    boolean elementStartsLine() {
        return elementIndent >= 0;
    }

    /** Of the last sound element that started a line, or -1. */
    int rowIndent() {
        return rowIndent;
    }

    /** 0 for the top level. */
    int closer() {
        return kind.closer;
    }

    boolean isBracketed() {
        return kind != Kind.INPUT;
    }

    boolean isSequence() {
        return kind != Kind.OBJECT && kind != Kind.ARRAY;
    }

    Frame outer() {
        return requireNonNull(parent);
    }

    /** This frame or the nearest one around it that is a sequence. */
    Frame sequence() {
        return isSequence() ? this : outer().sequence();
    }

    Frame input() {
        return parent == null ? this : parent.input();
    }

    /** The closers of this container and of those around it that are inside another, outermost first. */
    String closersInside(Frame around) {
        return this == around ? "" : outer().closersInside(around) + (char) closer();
    }

    /** This frame and those around it as text, as they stood before the current member began. Pieces store this text. */
    String write() {
        return write(count - 1);
    }

    private String write(long begun) {
        String own = kind + ":" + step + ":" + begun + ":" + documentIndent;
        return parent == null ? own : parent.write(parent.count) + " " + own;
    }

    /** The frame in which a text begins. */
    static Frame of(Origin origin, int rootLength) {
        Frame frame = origin.frames().isEmpty() ? new Frame(Kind.INPUT, null, 0) : read(origin.frames(), rootLength);
        frame.rowIndent = origin.rowIndent();
        return frame;
    }

    private static Frame read(String written, int rootLength) {
        Frame frame = null;
        for (String part : written.split(" ", Syntax.MAX_DEPTH)) {
            String[] fields = part.split(":", -1);
            if (fields.length != 4) {
                throw new IllegalArgumentException("expected four fields in " + Fault.quote(part));
            }
            int step = Integer.parseInt(fields[1]);
            Kind kind = Kind.valueOf(fields[0]);
            // What a splitter without a root took for rows are documents to a reader with one.
            frame = new Frame(kind == Kind.ROWS && step < rootLength ? Kind.DOCUMENTS : kind, frame, step);
            frame.count = Long.parseLong(fields[2]);
            frame.documentIndent = Integer.parseInt(fields[3]);
            frame.matched = true;
            frame.streaming = true;
            boolean onRoot = frame.step >= 0 && frame.step < rootLength + (frame.isSequence() ? 1 : 0);
            if (!onRoot || (frame.kind == Kind.INPUT) != (frame.parent == null)) {
                throw new IllegalArgumentException(Fault.quote(part) + " does not fit the root");
            }
        }
        if (!requireNonNull(frame).isSequence()) {
            throw new IllegalArgumentException("a piece cannot start inside a document's own fields");
        }
        return frame;
    }
}
