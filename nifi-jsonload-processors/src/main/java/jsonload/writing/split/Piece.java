package jsonload.writing.split;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import jsonload.model.fault.BadSetting;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.Origin;

/** A range of an input's UTF-8 text that holds whole rows. */
public record Piece(long from, long to, long rows, Origin origin) {
    public static final String PREFIX = "jsonload.split.";
    public static final String ROW = PREFIX + "row";
    public static final String LINE = PREFIX + "line";
    public static final String OFFSET = PREFIX + "offset";
    public static final String ROWS = PREFIX + "rows";
    private static final String LENGTH = PREFIX + "length";
    private static final String INDENT = PREFIX + "indent";
    private static final String WITHIN = PREFIX + "within";
    private static final String CONTINUES = PREFIX + "continues";
    private static final String STARTS_LINE = PREFIX + "starts.line";
    private static final String ROW_INDENT = PREFIX + "row.indent";
    private static final String LAYOUT = PREFIX + "layout";
    private static final String ROOT = PREFIX + "root";

    public Map<String, String> attributes(Layout layout) {
        Map<String, String> attributes = new HashMap<>(Map.of(
                ROW,
                Long.toString(origin.row()),
                LINE,
                Long.toString(origin.line()),
                OFFSET,
                Long.toString(origin.offset()),
                ROWS,
                Long.toString(rows),
                LENGTH,
                Long.toString(to - from),
                INDENT,
                Integer.toString(origin.indent()),
                WITHIN,
                origin.frames(),
                CONTINUES,
                Boolean.toString(origin.continues()),
                ROOT,
                layout.root().text()));
        attributes.put(LAYOUT, describe(layout));
        attributes.put(STARTS_LINE, Boolean.toString(origin.startsLine()));
        attributes.put(ROW_INDENT, Integer.toString(origin.rowIndent()));
        return attributes;
    }

    /**
     * The format in which to read content with these attributes. They outlive a change of content by NiFi's own
     * processors, so they count only while its length is the same.
     */
    public static InputFormat formatOf(InputFormat whole, Map<String, String> attributes, long length) {
        String cutLength = attributes.get(LENGTH);
        if (cutLength == null || (length >= 0 && !cutLength.equals(Long.toString(length)))) {
            return whole;
        }
        JsonPath own = whole.layout().root();
        JsonPath root = read(attributes, ROOT, JsonPath::parseRoot);
        if (!own.steps().isEmpty() && !root.steps().isEmpty() && !own.steps().equals(root.steps())) {
            throw new BadSetting(
                    Options.JSON_ROOT.name(), "SplitJsonRows cut this piece at " + root + ", not at " + own);
        }
        // A piece in format 1 lacks the attributes for its layout and its rows' indentation, and may still be in a
        // queue.
        String cutAs = attributes.getOrDefault(LAYOUT, "objects");
        boolean anyValue = cutAs.equals("objects") && describe(whole.layout()).equals("values");
        if ((!cutAs.equals(describe(whole.layout())) && !anyValue)
                || whole.header() != null
                || whole.layout().isKeyed()) {
            throw new BadSetting(
                    Options.ROW_LAYOUT.name(),
                    "SplitJsonRows cut this piece as " + cutAs
                            + ". Give both the same layout; rows with a Header or under a .* step cannot be cut");
        }
        Origin origin = new Origin(
                read(attributes, ROW, Long::parseLong),
                read(attributes, LINE, Long::parseLong),
                read(attributes, OFFSET, Long::parseLong),
                read(attributes, INDENT, Integer::parseInt),
                attributes.getOrDefault(WITHIN, ""),
                read(attributes, CONTINUES, Boolean::parseBoolean),
                read(attributes, STARTS_LINE, Boolean::parseBoolean),
                read(attributes, ROW_INDENT, text -> text.isEmpty() ? -1 : Integer.parseInt(text)));
        return whole.asPlainText(whole.layout().withRoot(own.steps().isEmpty() ? root : own), origin);
    }

    private static String describe(Layout layout) {
        return Option.label(layout.rows()) + (layout.linePrefix() ? " after a prefix" : "");
    }

    private static <T> T read(Map<String, String> attributes, String name, Function<String, T> parser) {
        return BadSetting.blaming("The attribute " + name, () -> parser.apply(attributes.getOrDefault(name, "")));
    }
}
