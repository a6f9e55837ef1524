package jsonload.writing.table.read;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.load.RowSink;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.plan.AcceptedRow;
import jsonload.planning.plan.Mismatches;
import jsonload.planning.plan.RowDecoder;
import jsonload.planning.plan.RowPlan;
import jsonload.planning.plan.SinkRoutes;
import jsonload.reading.extract.Span;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.CurrentRow;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.Replay;
import jsonload.reading.rows.RowText;
import jsonload.writing.table.plan.ChildPlan;
import org.jspecify.annotations.Nullable;

/** Reads the elements of arrays as the rows of a child table. One serves a pass. */
public final class ElementReader implements CurrentRow, AutoCloseable {
    private final Parsers.Loan loan;
    private final RowParser parser;
    private final byte[] valueOpening;
    private final Function<AcceptedRow, @Nullable RowPlan> planFor;
    private RowDecoder decoder;

    private @Nullable RowText root;
    private Span array = new Span(new byte[0], 0, 0);

    /** Where the search for the next element begins. */
    private int position;

    private int index;

    /** The current element, as an object. */
    private Span element = array;

    /** The function is a sink's {@link RowSink#planFor}. */
    public ElementReader(
            ChildPlan child,
            RowPlan rows,
            Layout layout,
            Function<AcceptedRow, @Nullable RowPlan> planFor,
            SinkRoutes routes) {
        ColumnOptions options = rows.options();
        this.loan = layout.parsers().lend();
        this.parser = loan.parser();
        this.valueOpening = new JsonOutput().put('{').key(child.valueKey).toBytes();
        this.planFor = planFor;
        this.decoder = new RowDecoder(
                rows,
                new Evaluation(
                        options.times(),
                        new DecodeContext(options.strict(), RawValues.STRINGS),
                        Instant::now,
                        List.of(),
                        this::keep),
                this,
                layout,
                routes);
    }

    /** Starts on a value of a row. An object is an array of one, and a scalar has no elements. */
    public void start(Span value, RowText rootText) {
        array = value;
        root = rootText;
        position = value.from();
        index = -1;
    }

    /** Moves to the next element and reads it, and tells whether there is one. */
    public boolean next() {
        byte[] bytes = array.bytes();
        int opener = bytes[array.from()];
        int start = opener == '['
                ? parser.member(bytes, index < 0 ? position + 1 : position, array.to(), false, index < 0)
                        .start()
                : position;
        if (opener == '[' ? bytes[start] == ']' : opener != '{' || index >= 0) {
            return false;
        }
        index++;
        position = parser.open(bytes, start, array.to()).end();
        element = new Span(bytes, start, position);
        if (bytes[start] != '{') {
            JsonOutput object = new JsonOutput()
                    .raw(valueOpening)
                    .raw(bytes, start, position)
                    .put('}');
            element = new Span(object.toPaddedBytes(), 0, object.size());
            parser.open(element.bytes(), 0, element.to());
        }
        decoder.read(parser);
        decoder = decoder.follow(planFor);
        return true;
    }

    int index() {
        return index;
    }

    /** What is wrong with the current element. */
    public @Nullable Fault fault() {
        return decoder.fault();
    }

    public AcceptedRow row() {
        return decoder;
    }

    /** The current element's own text, with its index for a number. */
    RowText text() {
        return new RowText(index, 0, 0, element.bytes(), element.from(), element.to(), Replay.BARE, null);
    }

    Mismatches mismatches() {
        return decoder.mismatches();
    }

    /** An element is rejected with its whole row. */
    @Override
    public RowText keep() {
        return requireNonNull(root);
    }

    @Override
    public RowParser open() {
        return parser.rewind();
    }

    @Override
    public @Nullable Object envelopeMember(int path) {
        return null;
    }

    @Override
    public void close() {
        loan.close();
    }
}
