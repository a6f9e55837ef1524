package jsonload.planning.option;

import java.util.Map;
import jsonload.model.fault.BadSetting;
import jsonload.planning.source.Source;
import jsonload.planning.source.SourceFormat;
import jsonload.reading.input.Encoding;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.Syntax;
import jsonload.reading.layout.HeaderSource;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.EnvelopePath;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.LineRule;
import jsonload.reading.rows.Origin;
import jsonload.reading.rows.RowLayout;
import org.jspecify.annotations.Nullable;

/** How an input is stored and laid out, and where it lies in the input that it may have been cut from. */
public record InputFormat(
        Encoding encoding, Layout layout, @Nullable HeaderSource header, Source source, Origin origin) {
    public static InputFormat of(Map<String, String> texts) {
        return of(texts, Options.ROW_LAYOUT.get(texts));
    }

    public static InputFormat of(Map<String, String> texts, RowLayout rows) {
        boolean prefixed = Options.LINE_PREFIX.get(texts);
        int maxRowSize = Options.MAX_ROW_SIZE.get(texts).intValue();
        Layout layout = new Layout(
                new Parsers(
                        Options.LENIENT_SYNTAX.get(texts) ? Syntax.LENIENT : Syntax.STRICT,
                        Options.FUZZY_PARSE.get(texts),
                        Layout.maxValues(maxRowSize),
                        Options.SOURCE_FORMAT.get(texts).hasSchemas()
                                        && Options.ROW_LAYOUT.get(texts) == RowLayout.OBJECTS
                                ? SourceFormat.SCHEMA_KEY
                                : null),
                Options.LINE_DELIMITER
                        .find(texts)
                        .orElse(Options.READ_BY_LINE.get(texts) || prefixed ? LineRule.BY_LINE : LineRule.FREE),
                Options.JSON_ROOT.find(texts).orElse(JsonPath.WHOLE),
                Options.STRIP_OUTER_ARRAY.get(texts),
                rows,
                prefixed,
                Options.DUPLICATE_KEYS.get(texts),
                maxRowSize);
        HeaderSource header =
                rows == RowLayout.ARRAYS ? Options.HEADER.find(texts).orElse(null) : null;
        JsonPath headerPath = header == null ? null : header.path();
        if (headerPath != null
                && BadSetting.blaming(Options.HEADER.name(), () -> EnvelopePath.of(headerPath, layout.root()))
                        .readsRow(layout.root())) {
            throw new BadSetting(
                    Options.HEADER.name(),
                    "a ^ path reads the document around the rows, so it needs a JSON Root that leads to them");
        }
        return new InputFormat(
                new Encoding(Options.COMPRESSION.get(texts), Options.CHARACTER_SET.get(texts)),
                layout,
                header,
                new Source(Options.SOURCE_FORMAT.get(texts), texts.containsKey(Options.SOURCE_FORMAT.name())),
                Origin.START);
    }

    /** The format of text that has been decoded already. */
    public InputFormat asPlainText(Layout other, Origin from) {
        return new InputFormat(Encoding.PLAIN_UTF_8, other, header, source, from);
    }
}
