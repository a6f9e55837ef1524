package jsonload.reading.json;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Lends out the parsers for one component's settings, so that what they have learnt of its rows serves the next input too. Threads share it. */
public final class Parsers {
    private static final int MAX_IDLE = 16;

    private final Syntax syntax;
    private final boolean followsShapes;
    private final long maxValues;
    private final Queue<RowParser> idle = new ArrayBlockingQueue<>(MAX_IDLE);

    /** Unless it {@code followsShapes}, Jackson reads everything. For the limit on values, see {@link RowParser#spend}. */
    public Parsers(Syntax syntax, boolean followsShapes, long maxValues) {
        this.syntax = syntax;
        this.followsShapes = followsShapes;
        this.maxValues = maxValues;
    }

    public Syntax syntax() {
        return syntax;
    }

    /** Closing the parser gives it back. */
    public RowParser take() {
        RowParser parser = idle.poll();
        return parser == null ? new RowParser(syntax, followsShapes, maxValues, idle::offer) : parser.reopen();
    }
}
