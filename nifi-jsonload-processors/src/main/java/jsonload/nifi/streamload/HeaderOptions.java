package jsonload.nifi.streamload;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.writing.table.plan.TableOptions;
import org.jspecify.annotations.Nullable;

/** The load that a request's headers ask for, as the texts of PutDatabaseJson's properties. */
public record HeaderOptions(Map<String, String> texts, TableOptions.Write write) {
    private static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";

    private static final Map<String, Option<?>> OPTIONS = Map.ofEntries(
            Map.entry("compress_type", Options.COMPRESSION),
            Map.entry("strip_outer_array", Options.STRIP_OUTER_ARRAY),
            Map.entry("read_json_by_line", Options.READ_BY_LINE),
            Map.entry("line_delimiter", Options.LINE_DELIMITER),
            Map.entry("json_root", Options.JSON_ROOT),
            Map.entry("jsonpaths", Options.JSON_PATHS),
            Map.entry("columns", Options.COLUMNS),
            Map.entry("where", Options.WHERE),
            Map.entry("function_column.sequence_col", Options.VERSION_COLUMN),
            Map.entry("fuzzy_parse", Options.FUZZY_PARSE),
            Map.entry("num_as_string", Options.NUM_AS_STRING),
            Map.entry("strict_mode", Options.STRICT_MODE),
            Map.entry("timezone", Options.TIME_ZONE),
            Map.entry("time_zone", Options.TIME_ZONE),
            Map.entry("max_filter_ratio", Options.MAX_FILTER_RATIO));

    /** Headers of Doris and StarRocks that are not supported, each with the one harmless value that is accepted, or an empty text if there is none. */
    private static final Map<String, String> UNSUPPORTED = Map.ofEntries(
            Map.entry("format", "json"),
            Map.entry("two_phase_commit", "false"),
            Map.entry("txn_id", ""),
            Map.entry("txn_operation", ""),
            Map.entry("partitions", ""),
            Map.entry("temporary_partitions", ""),
            Map.entry("unique_key_update_mode", "UPSERT"),
            Map.entry("partial_update_new_key_behavior", "APPEND"),
            Map.entry("negative", "false"),
            Map.entry("skip_lines", "0"),
            Map.entry("skip_header", "0"),
            Map.entry("sql", ""),
            Map.entry("partial_update", "false"),
            Map.entry("merge_condition", ""),
            Map.entry("row_delimiter", "\\n"),
            Map.entry("envelope", "none"));

    public static HeaderOptions of(Request request) {
        UNSUPPORTED.forEach((header, harmless) -> {
            String value = request.header(header);
            if (value != null && !value.strip().equalsIgnoreCase(harmless)) {
                throw unsupported(header, value);
            }
        });
        Map<String, String> texts = new HashMap<>(Map.of(Options.MAX_FILTER_RATIO.name(), "0"));
        // In the order of their names, timezone wins over time_zone when a request has both.
        new TreeMap<>(OPTIONS).forEach((header, option) -> {
            String value = request.header(header);
            if (value != null) {
                texts.put(option.name(), value);
            }
        });
        List<String> columns = Options.COLUMNS.find(texts).orElse(List.of()).stream()
                .map(ColumnList.Item::name)
                .toList();
        if (columns.contains("__op")) {
            throw unsupported("columns", "__op");
        }
        String mergeType = Objects.requireNonNullElse(request.header("merge_type"), "APPEND")
                .strip()
                .toUpperCase(Locale.ROOT);
        String deleteWhen = deleteWhen(request, mergeType, columns, texts);
        if (deleteWhen != null) {
            texts.put(Options.DELETE_WHEN.name(), deleteWhen);
        }
        boolean partial = Option.flag("partial_columns", false)
                .get(Map.of("partial_columns", Objects.toString(request.header("partial_columns"), "")));
        return new HeaderOptions(
                texts,
                switch (mergeType) {
                    case "APPEND", "MERGE" -> partial ? TableOptions.Write.UPSERT : TableOptions.Write.OVERWRITE;
                    case "DELETE" -> TableOptions.Write.DELETE;
                    default -> throw unsupported("merge_type", mergeType);
                });
    }

    /** Adds a hidden delete sign to the source fields, where these are named. */
    private static @Nullable String deleteWhen(
            Request request, String mergeType, List<String> columns, Map<String, String> texts) {
        String condition = request.header("delete");
        if (mergeType.equals("MERGE") != (condition != null)) {
            throw new LoadFailure("The headers merge_type: MERGE and delete go together");
        }
        String hidden = request.header("hidden_columns");
        if (hidden != null && !hidden.strip().equalsIgnoreCase(DELETE_SIGN)) {
            throw unsupported("hidden_columns", hidden);
        }
        int listed = Spelling.indexOf(DELETE_SIGN, columns);
        if (mergeType.equals("DELETE") || (hidden == null && listed < 0)) {
            return condition;
        }
        if (listed < 0 && !ColumnOptions.of(texts).names().isEmpty()) {
            texts.merge(Options.COLUMNS.name(), ", " + DELETE_SIGN, String::concat);
        }
        return (listed < 0 ? DELETE_SIGN : columns.get(listed)) + " = 1"
                + (condition == null ? "" : " OR (" + condition + ")");
    }

    private static LoadFailure unsupported(String header, String value) {
        return new LoadFailure("The header " + header + ": " + Fault.quote(value) + " is not supported");
    }
}
