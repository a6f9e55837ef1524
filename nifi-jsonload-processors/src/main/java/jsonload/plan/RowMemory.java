package jsonload.plan;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import jsonload.fault.LoadFailure;
import jsonload.json.RowParser;
import jsonload.json.TokenType;
import jsonload.rows.Layout;

/** Bounds the memory that one input's rows take once they are decoded. Each bound grows with Max Row Size. */
public final class RowMemory {

    /** A decoded value takes about 100 bytes, so a row takes about three times Max Row Size at most. */
    private static final int ROW_BYTES_PER_VALUE = 32;

    private static final int SLOTS_PER_VALUE = 25;
    private static final int MAX_REPETITION = 1000;

    private final long rowSize;
    private final int objectWeight;
    private long values;
    private long repeated;

    /** The width is the most fields that a nested record has. */
    public RowMemory(Layout layout, int width) {
        this.rowSize = layout.memoryUnit();
        this.objectWeight = 2 + width / SLOTS_PER_VALUE;
    }

    /** A parser that fails the input once too many values have been read from it. Skipped ones do not count. */
    RowParser guard(RowParser parser, int length) {
        values = 0;
        return (long) length * objectWeight / 2 <= rowSize / ROW_BYTES_PER_VALUE ? parser : counting(parser);
    }

    /** Only rows of megabytes come here, so a proxy is fast enough, and keeps the count out of the tokenizer. */
    private RowParser counting(RowParser parser) {
        return (RowParser) java.lang.reflect.Proxy.newProxyInstance(
                RowParser.class.getClassLoader(), new Class<?>[] {RowParser.class}, (proxy, method, arguments) -> {
                    Object result;
                    try {
                        result = method.invoke(parser, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                    if (method.getName().startsWith("next") && !Boolean.FALSE.equals(result)) {
                        count(parser.token());
                    }
                    return result instanceof RowParser other ? counting(other) : result;
                });
    }

    private void count(TokenType token) {
        values += token == TokenType.START_OBJECT ? objectWeight : token.isCloser() ? 0 : 1;
        if (values > rowSize / ROW_BYTES_PER_VALUE) {
            throw new LoadFailure(
                    "A row has more values than fit in memory: Max Row Size allows %s. Raise it, or set JSON Root to the rows inside"
                            .formatted(rowSize / ROW_BYTES_PER_VALUE));
        }
    }

    /** Counts the bytes that ^ paths copy into a row, against the row's own. */
    void repeat(int copied, int own) {
        repeated += copied - (long) MAX_REPETITION * own;
        if (repeated > rowSize) {
            throw new LoadFailure(
                    "The ^ paths copy over %s times the rows' own text into them, which is more than Max Row Size in all. Point them at smaller values, or raise it"
                            .formatted(MAX_REPETITION));
        }
    }
}
