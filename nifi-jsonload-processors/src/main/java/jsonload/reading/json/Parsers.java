package jsonload.reading.json;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Lends out the parsers for one component's settings, so that what they have learnt of its rows serves the next input too. Threads share it. */
public final class Parsers {
    private static final int MAX_IDLE = 16;

    private final Syntax syntax;
    private final boolean followsShapes;
    private final long maxValues;
    private final @Nullable String repeatedKey;
    private volatile @Nullable Parsers forPlainRows;
    private final Queue<RowParser> idle = new ArrayBlockingQueue<>(MAX_IDLE);

    /** Unless it {@code followsShapes}, Jackson reads everything. For the limit on values, see {@link RowParser#spend}. */
    public Parsers(Syntax syntax, boolean followsShapes, long maxValues) {
        this(syntax, followsShapes, maxValues, null);
    }

    /** With a key, the parsers pass the {@link RepeatedObjects} under it. */
    public Parsers(Syntax syntax, boolean followsShapes, long maxValues, @Nullable String repeatedKey) {
        this.repeatedKey = repeatedKey;
        this.syntax = syntax;
        this.followsShapes = followsShapes;
        this.maxValues = maxValues;
    }

    public Syntax syntax() {
        return syntax;
    }

    /** The parsers for the rows that are made of this one's, which have another shape. */
    public Parsers forPlainRows() {
        Parsers own = forPlainRows;
        if (own == null) {
            own = new Parsers(syntax, followsShapes, maxValues);
            forPlainRows = own;
        }
        return own;
    }

    public Loan lend() {
        RowParser parser = idle.poll();
        return new Loan(
                parser != null
                        ? parser
                        : new RowParser(
                                syntax,
                                followsShapes,
                                maxValues,
                                repeatedKey == null ? null : new RepeatedObjects(repeatedKey)));
    }

    /** One use of a parser. Closing it gives the parser back, and closing it again does nothing, since another may have the parser by then. */
    public final class Loan implements AutoCloseable {
        private final RowParser parser;
        private boolean isClosed;

        private Loan(RowParser parser) {
            this.parser = parser;
        }

        public RowParser parser() {
            return parser;
        }

        /** A shape that is full may be full of keys that were data, so its parser is not kept. */
        @Override
        public void close() {
            if (!isClosed) {
                isClosed = true;
                parser.close();
                if (parser.canLearn()) {
                    idle.offer(parser);
                }
            }
        }
    }
}
