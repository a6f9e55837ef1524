package jsonload.rows;

import static java.util.Objects.requireNonNull;

import jsonload.fault.Fault;
import jsonload.json.Syntax;
import org.jspecify.annotations.Nullable;

/** A container that the scanner is inside. A document is an element of a sequence that the root is looked for in. */
final class Frame {
    /** The step of a container that does not lie on the way to the root. */
    static final int OFF_ROOT = -1;

    enum Kind {
        /** The sequence of top-level values. */
        INPUT,
        /** An array whose elements are documents. */
        DOCUMENTS,
        /** An array whose elements are rows. */
        ROWS,
        OBJECT,
        /** An array of which the root takes one element, or none. */
        ARRAY
    }

    final Kind kind;
    final @Nullable Frame parent;
    final int depth;
    /** The index of the root's step that applies to this container's members or, in a sequence, to each element. */
    final int step;
    /** How many members have begun. */
    long count;

    boolean matched;

    /** The member being passed in an OBJECT or ARRAY, or the document being read in a sequence. */
    long memberStart = -1;

    @Nullable
    String memberKey;
    /** The indentation of the document, known once it is no longer held. */
    int indent;
    /** Whether rows of the document have begun to stream, after which it cannot be rejected whole. */
    boolean streaming;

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
        return copy;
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

    /** The closers that the containers inside the nearest sequence await, outermost first. */
    String awaited() {
        return isSequence() ? "" : outer().awaited() + (kind == Kind.OBJECT ? '}' : ']');
    }

    /** This frame and those around it as text, as they stood before the current member began. */
    String write() {
        return write(count - 1);
    }

    private String write(long begun) {
        String own = kind + ":" + step + ":" + begun + ":" + indent;
        return parent == null ? own : parent.write(parent.count) + " " + own;
    }

    static Frame read(String written, int rootLength) {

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
            frame.indent = Integer.parseInt(fields[3]);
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
