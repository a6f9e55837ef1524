package jsonload.nifi;

import static jsonload.nifi.Descriptors.dropDown;
import static jsonload.nifi.Descriptors.text;

import java.util.List;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.reading.rows.RowLayout;
import org.apache.nifi.components.PropertyDescriptor;

/** The properties that say how the input is stored and laid out, and what becomes of its bad rows. */
final class InputProperties {
    static final PropertyDescriptor JSON_ROOT = text(Options.JSON_ROOT, """
            The path to the rows in each document, such as $.data, $.days[*].games, or $.* for an object keyed by id, which gives each row a _key. It may lead to an object, an array of \
            them, or a string that holds either as JSON. Unset: the documents are the rows. Doris: json_root.""").build();

    private static final PropertyDescriptor ROW_LAYOUT =
            dropDown(Options.ROW_LAYOUT, RowLayout.class, """
            What a row is. objects: {"city":"Oslo"}. arrays: ["Oslo",3], by position or by Header. columns: a document such as \
            {"city":["Oslo","Lima"]}, or with objects by index. values: any value, in one column named value.""").build();

    static final List<PropertyDescriptor> ROWS = List.of(
            ROW_LAYOUT,
            text(
                            Options.HEADER,
                            "What names the elements: first-row, or a path such as ^.columns to strings or to objects with a name. Unset: they go by position.")
                    .dependsOn(ROW_LAYOUT, Option.label(RowLayout.ARRAYS))
                    .build(),
            dropDown(
                            Options.LINE_PREFIX,
                            "true: each line may have text before its first {, as logs do. It becomes the member _prefix. This implies Read JSON By Line.",
                            true,
                            false)
                    .build());

    static final List<PropertyDescriptor> LAYOUT = List.of(
            text(
                            Options.COMPRESSION,
                            "auto, plain, gz, bz2, lz4, zstd, xz, deflate or snappy. auto goes by the first bytes. The files of a zip or tar are read in their order. Doris: compress_type.")
                    .build(),
            text(
                            Options.CHARACTER_SET,
                            "Any Java character set, such as GBK or windows-1251. A byte order mark in the input wins.")
                    .build(),
            text(Options.STRIP_OUTER_ARRAY, """
                    true: an array at the top, or at JSON Root, holds rows; an object there is still one row. false: the array \
                    is itself a row, for paths such as $[0]. Doris: strip_outer_array.""").build(),
            text(
                            Options.READ_BY_LINE,
                            "true: no value runs past the end of its line. false reads JSON Lines too, and indented text. Doris: read_json_by_line.")
                    .build(),
            text(Options.LINE_DELIMITER, """
                    What ends a line, if not LF or CRLF: one or more characters, with \\n, \\r, \\t, or hex such as \\x01. \
                    Setting it implies Read JSON By Line. Doris: line_delimiter.""").build(),
            dropDown(
                            Options.LENIENT_SYNTAX,
                            "true also takes comments, single quotes, bare keys, trailing commas, NaN, Infinity, Python's True, False and None, and raw line breaks and tabs in strings.",
                            true,
                            false)
                    .build(),
            text(
                            Options.MAX_ROW_SIZE,
                            "A longer row fails the FlowFile. This bounds what is held in memory; a file, array or line may have any size. At most 1 GB.")
                    .build());

    private static final String BAD_ROWS = "More bad rows than this fail the FlowFile. ";
    private static final String RATIO =
            "From 0 to 1. A larger share of bad rows, among those that are not filtered or skipped, fails the FlowFile. Doris: max_filter_ratio. ";
    private static final String READER_NOTE = """
            With neither limit set, the first bad row fails it. With one set, bad rows within the limit are skipped with a \
            warning and are GONE; use LoadJson to keep them.""";
    private static final String PROCESSOR_NOTE = "With neither limit set, any number of rows may be bad.";

    static final List<PropertyDescriptor> READER_BAD_ROWS = List.of(
            text(Options.MAX_BAD_ROWS, BAD_ROWS + READER_NOTE).build(),
            text(Options.MAX_FILTER_RATIO, RATIO + READER_NOTE).build());

    static final List<PropertyDescriptor> PROCESSOR_BAD_ROWS = List.of(
            text(Options.MAX_BAD_ROWS, BAD_ROWS + PROCESSOR_NOTE).build(),
            text(Options.MAX_FILTER_RATIO, RATIO + PROCESSOR_NOTE).build(),
            dropDown(Options.REJECTED_FORMAT, Options.RejectedFormat.class, """
                    details: a line of JSON for each bad row, with its place, reason and text. raw: the bad rows' own text, \
                    ready to fix and feed back. replay: the same inside a copy of their envelope, so that JSON Root and ^ paths find it.""").build(),
            dropDown(Options.WHEN_NO_ROW_IS_GOOD, Options.WhenNoRowIsGood.class, """
                    With neither limit set, and only bad rows: fail sends the FlowFile to failure, since that is a wrong file or \
                    setting. reject sends the rows to rejected, which suits flows of one message a FlowFile.""")
                    .build());

    private InputProperties() {}
}
