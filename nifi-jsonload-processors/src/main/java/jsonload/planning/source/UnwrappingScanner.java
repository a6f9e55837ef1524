package jsonload.planning.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.source.SourceRow;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** Shows each row of a source as its plain row. A reject keeps the text as it came. Closing it leaves the other scanner open. */
final class UnwrappingScanner implements RowScanner {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** A member of the document that a ^ path reads. */
    private record Outer(Object written, Object plain) {}

    /** The last one of each path, since a document's rows must all get the same object. */
    private final Map<Integer, Outer> outer = new HashMap<>();

    private final RowScanner rows;
    private final Unwrapper unwrapper;
    private final Parsers.Loan loan;
    private final RowParser parser;

    private long tombstones;
    private @Nullable Fault damage;

    UnwrappingScanner(RowScanner rows, Unwrapper unwrapper, Layout layout) {
        this.rows = rows;
        this.unwrapper = unwrapper;
        this.loan = layout.parsers().forPlainRows().lend();
        this.parser = loan.parser();
        unwrapper.readFrom(rows::open);
    }

    @Override
    public boolean next() {
        for (; rows.next(); tombstones++) {
            damage = rows.damage();
            if (damage == null ? show() : !isTombstone(damage)) {
                return true;
            }
        }
        return false;
    }

    private boolean isTombstone(Fault fault) {
        return unwrapper.hasTombstones()
                && fault.kind() == Fault.Kind.SHAPE
                && Arrays.equals(rows.keep().raw(), NULL);
    }

    /** Tells whether there is a row, sound or not. */
    private boolean show() {
        try {
            return unwrapper.show(parser);
        } catch (MalformedWrapper e) {
            damage = e.toFault();
        } catch (MalformedJson e) {
            damage = new Fault(
                    Fault.Kind.LIMIT,
                    "without its wrappers, the row is nested too deeply or has a number that is too long");
        }
        return true;
    }

    @Override
    public @Nullable Fault damage() {
        return damage;
    }

    @Override
    public RowText keep() {
        RowText row = rows.keep();
        return tombstones == 0 ? row : row.with(row.number() - tombstones, row.replay(), row.member());
    }

    @Override
    public RowParser open() {
        return parser.rewind();
    }

    @Override
    public @Nullable Object envelopeMember(int path) {
        EventMembers event = unwrapper.event();
        if (event != null) {
            return event.get(path);
        }
        Object written = rows.envelopeMember(path);
        if (!(written instanceof byte[] bytes)) {
            return written;
        }
        Outer known = outer.get(path);
        if (known == null || known.written != written) {
            known = new Outer(written, unwrapper.unwrapOuter(bytes, parser));
            outer.put(path, known);
        }
        return known.plain;
    }

    @Override
    public SourceRow source() {
        return unwrapper;
    }

    @Override
    public long document() {
        return rows.document();
    }

    @Override
    public List<Object> pathToRow() {
        return rows.pathToRow();
    }

    @Override
    public void close() {
        loan.close();
    }
}
