package jsonload.writing.keyvalue;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.option.Option;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.RowScanner;
import jsonload.writing.record.RecordType;
import jsonload.writing.record.Records;
import jsonload.writing.record.SlotMap;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Gives the leaves of each good row, depth first. A row is checked whole before its first leaf. */
public final class Leaves implements Records {
    public static final Option<String> SOURCE_NAME = new Option<>("Source Name", null, text -> text);
    public static final Option<PathStyle> PATH_STYLE = Option.choice("Path Style", PathStyle.SLASH);
    public static final Option<ValueStyle> VALUE_STYLE = Option.choice("Value Style", ValueStyle.EXACT);

    static final List<Column> COLUMNS = List.of(
            new Column("source", ColumnType.TEXT),
            new Column("document", ColumnType.LONG, false),
            new Column("path", ColumnType.TEXT, false),
            new Column("key", ColumnType.TEXT, false),
            new Column("value", ColumnType.TEXT),
            new Column("type", ColumnType.TEXT, false));
    private static final SlotMap.Keys KEYS =
            new SlotMap.Keys(COLUMNS.stream().map(Column::name).toList());
    private static final String[] INDEX_KEYS =
            IntStream.range(0, 256).mapToObj(index -> "[" + index + "]").toArray(String[]::new);

    private static final int IN_OBJECT = -1;

    private final RowScanner scanner;
    private final RowAccounting accounting;
    private final Object source;
    private final PathStyle paths;
    private final ValueStyle values;
    private final RecordSchema schema =
            RecordType.of(new ColumnType.Struct(COLUMNS)).schema();

    private final StringBuilder path = new StringBuilder();
    /** For each open container of the row: the length of its own path, and how many elements it has had, or IN_OBJECT. */
    private final int[] pathLengths = new int[Syntax.MAX_DEPTH + 1];

    private final int[] memberCounts = new int[Syntax.MAX_DEPTH + 1];
    private int depth;
    private String key = "";
    private Long document = 0L;
    private @Nullable RowParser row;

    public Leaves(Input input, RowAccounting accounting, Map<String, String> texts) {
        this.source = SOURCE_NAME.find(texts).map(Object.class::cast).orElse(Slots.NULL);
        this.paths = PATH_STYLE.get(texts);
        this.values = VALUE_STYLE.get(texts);
        this.scanner = input.scan();
        this.accounting = accounting;
    }

    @Override
    public RecordSchema schema() {
        return schema;
    }

    @Override
    public Mismatches mismatches() {
        return Mismatches.NONE;
    }

    @Override
    public @Nullable Record next() {
        Object[] leaf = nextLeaf();
        return leaf == null ? null : new MapRecord(schema, new SlotMap(KEYS, leaf));
    }

    /** A slot for each column, or null at the end. */
    Object @Nullable [] nextLeaf() {
        RowParser parser = row;
        while (parser != null && depth > 0) {
            if (nextMember(parser)) {
                return firstLeaf(parser);
            }
        }
        if (!accounting.nextGoodRow(scanner, Leaves::faultOf)) {
            accounting.finish();
            return null;
        }
        accounting.counts().countLoaded(0);
        document = scanner.document();
        key = "";
        path.setLength(0);
        path.append(paths.top);
        for (Object step : scanner.pathToRow()) {
            if (step instanceof Long index) {
                enterIndex(index);
            } else {
                enterKey((String) step);
            }
        }
        row = scanner.open();
        return firstLeaf(row);
    }

    /** Moves to the next value of the innermost container or, at its end, leaves it. */
    private boolean nextMember(RowParser parser) {
        if (!parser.next()) {
            depth--;
            return false;
        }
        path.setLength(pathLengths[depth - 1]);
        if (memberCounts[depth - 1] == IN_OBJECT) {
            enterKey(parser.key());
        } else {
            enterIndex(memberCounts[depth - 1]++);
        }
        return true;
    }

    private void enterKey(String name) {
        key = name;
        paths.appendKey(path, name);
    }

    private void enterIndex(long index) {
        key = index < INDEX_KEYS.length ? INDEX_KEYS[(int) index] : "[" + index + "]";
        paths.appendIndex(path, index);
    }

    private Object[] firstLeaf(RowParser parser) {
        for (TokenType token = parser.token(); token.isContainer(); token = parser.token()) {
            pathLengths[depth] = path.length();
            memberCounts[depth++] = token == TokenType.OBJECT ? IN_OBJECT : 0;
            if (!nextMember(parser)) {
                return token == TokenType.OBJECT ? leaf("{}", "object") : leaf("[]", "array");
            }
        }
        String type = switch (parser.token()) {
            case STRING -> "string";
            case TRUE, FALSE -> "boolean";
            case NULL -> "null";
            default -> "number";
        };
        return leaf(values.textOf(parser), type);
    }

    private Object[] leaf(Object value, String type) {
        return new Object[] {source, document, path.toString(), key, value, type};
    }

    private static @Nullable Fault faultOf(RowParser row) {
        return JsonText.hasLoneSurrogate(row) ? Misfit.LONE_SURROGATE.toFault() : null;
    }
}
