package jsonload.reading.layout;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.MemberKey;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.rows.EnvelopePath;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowLayout;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import jsonload.reading.rows.TextScanner;
import org.jspecify.annotations.Nullable;

/** Shows each row of a text as the objects that its layout makes of it. */
public final class ConvertingScanner implements RowScanner {
    public static final String KEY = "_key";
    public static final String PREFIX = "_prefix";
    public static final String VALUE = "value";

    static final MemberKey KEY_MEMBER = new MemberKey(KEY);
    private static final MemberKey PREFIX_MEMBER = new MemberKey(PREFIX);

    private final TextScanner rows;
    private final Conversion conversion;

    private final boolean prefixed;
    private final boolean keyed;
    private final Parsers.Loan loan;
    private final RowParser parser;
    private final JsonOutput building = new JsonOutput();

    private long number;
    private int index;
    private int count;
    private @Nullable Fault damage;
    private @Nullable RowText document;

    private ConvertingScanner(TextScanner rows, Conversion conversion, Layout layout, Parsers.Loan loan) {
        this.rows = rows;
        this.conversion = conversion;

        this.prefixed = layout.linePrefix();
        this.keyed = layout.isKeyed();
        this.loan = loan;
        this.parser = loan.parser();
        this.number = rows.row().number();
    }

    /** Whether a key is one of those that a layout puts in front of a row's own. */
    public static boolean addsMember(String key) {
        return key.equals(KEY) || key.equals(PREFIX);
    }

    /** The function opens the text's scanner with these ^ paths. Null positions leave arrays as they are. */
    public static RowScanner of(
            Function<List<EnvelopePath>, TextScanner> text,
            List<EnvelopePath> paths,
            Layout layout,
            @Nullable HeaderSource header,
            @Nullable Positions positions) {
        boolean converts = layout.rows() != RowLayout.OBJECTS
                && (layout.rows() != RowLayout.ARRAYS || positions != null || header != null);
        if (!converts && !layout.linePrefix() && !layout.isKeyed()) {
            return text.apply(paths);
        }
        EnvelopePath path =
                header == null || header.path() == null ? null : EnvelopePath.of(header.path(), layout.root());
        TextScanner rows = text.apply(
                path == null
                        ? paths
                        : Stream.concat(paths.stream(), Stream.of(path)).toList());
        Parsers.Loan loan = layout.parsers().lend();
        Conversion conversion = switch (layout.rows()) {
            case OBJECTS -> new ObjectRows();
            case VALUES -> new ValueRows();
            case COLUMNS -> new ColumnRows(layout);
            case ARRAYS ->
                new ArrayRows(
                        Objects.requireNonNullElse(positions, Positions.NUMBERED),
                        header == null
                                ? Header.NONE
                                : path == null
                                        ? new Header.FirstRow(rows, layout.stripOuterArray())
                                        : new Header.InEnvelope(rows, paths.size(), path, loan.parser()));
        };
        return new ConvertingScanner(rows, conversion, layout, loan);
    }

    @Override
    public boolean next() {
        for (index++; index >= count; index = 0) {
            if (!rows.next()) {
                return false;
            }
            document = null;
            Fault found = rows.damage();
            if (found != null) {
                conversion.skipDamaged(found);
            } else {
                conversion.read(rows.open());
            }
            damage = found != null ? found : conversion.accept();
            count = damage == null ? conversion.count() : 0;
            if (damage != null) {
                number++;
                return true;
            }
        }
        number++;
        show();
        return true;
    }

    private void show() {
        building.clear();
        if (prefixed) {
            PREFIX_MEMBER.writeTo(building).string(rows.prefix());
        }
        if (keyed) {
            KEY_MEMBER.writeTo(building).string(rows.key());
        }
        conversion.writeMembers(index, building);
        building.encloseMembers(0);
        // A sink may hold on to ranges of it.
        byte[] object = building.toPaddedBytes();
        try {
            damage = null;
            parser.open(object, 0, building.size());
        } catch (MalformedJson e) {
            damage = new Fault(Fault.Kind.LIMIT, "as an object, the row's nesting is deeper than " + Syntax.MAX_DEPTH);
        }
    }

    @Override
    public @Nullable Fault damage() {
        return damage;
    }

    @Override
    public RowText keep() {
        if (document == null) {
            document = rows.keep();
        }
        RowText row = document.with(number, document.replay(), null);
        return conversion.textOf(count == 0 ? -1 : index, row);
    }

    @Override
    public RowParser open() {
        return parser.rewind();
    }

    @Override
    public @Nullable Object envelopeMember(int path) {
        return rows.envelopeMember(path);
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
        rows.close();
    }
}
