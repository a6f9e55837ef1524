package jsonload.planning.expression;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import jsonload.model.value.DecodeContext;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** All that an expression can reach: the row, the time settings, the arguments and the instant at which the load began. */
public final class Evaluation {
    /** Doubling a text in each of thirty columns must not fill the heap, nor a LIKE pattern take hours. */
    static final int MAX_WORK = 32_000_000;

    final TimeRules times;
    private final Supplier<Instant> now;
    private final List<String> arguments;
    private final Supplier<RowText> source;
    final DecodeContext context;

    @Nullable
    Object[] slots = {};

    private @Nullable RowParser parser;
    private long work;

    /** The instant of now() must be the same in every pass over an input. The source gives the place of the current row. */
    public Evaluation(
            TimeRules times,
            DecodeContext context,
            Supplier<Instant> now,
            List<String> arguments,
            Supplier<RowText> source) {
        this.arguments = arguments;
        this.source = source;
        this.times = times;
        this.now = now;
        this.context = context;
    }

    public void startRow(@Nullable Object[] rowSlots, RowParser rowParser) {
        slots = rowSlots;
        parser = rowParser;
        work = 0;
    }

    public @Nullable Object[] slots() {
        return slots;
    }

    String argument(int index) {
        if (index >= arguments.size()) {
            throw new Uncomputable("a text holds the character U+FDD0, which is kept for Expression Language");
        }
        return arguments.get(index);
    }

    Instant now() {
        return now.get();
    }

    RowText source() {
        return source.get();
    }

    public DecodeContext context() {
        return context;
    }

    public RowParser parser() {
        return requireNonNull(parser);
    }

    /** Counts characters that are about to be built or compared. */
    void spend(long characters) {
        work += characters;
        if (work > MAX_WORK) {
            throw new Uncomputable(
                    "the expressions build or compare more than " + MAX_WORK + " characters for one row");
        }
    }

    /** Counts the worst case of a search, which compares the whole wanted text at every position. */
    void spendOnSearch(String text, String wanted) {
        spend((long) text.length() * (1 + wanted.length() / 64));
    }
}
