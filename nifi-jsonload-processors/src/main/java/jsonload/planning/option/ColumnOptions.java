package jsonload.planning.option;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.model.type.Column;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.Expr;
import jsonload.planning.source.DecimalHandling;
import jsonload.planning.source.SourceFormat;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.layout.ConvertingScanner;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
import jsonload.reading.rows.RowLayout;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how a row becomes columns.
 * @param root what ^ paths are told from, which for events is not JSON Root
 *
 * @param names the plain names in Columns
 * @param derived the other items of Columns
 * @param declared the columns of Column Types
 */
public record ColumnOptions(
        JsonPath root,
        List<JsonPath> paths,
        List<String> names,
        List<ColumnList.Item> derived,
        @Nullable Expr where,
        boolean strict,
        Options.UnknownFields unknown,
        List<Column> declared,
        TimeRules times,
        DuplicateKeys duplicates,
        boolean numbersAsStrings,
        Options.NestedValues nested,
        Options.ColumnNames naming,
        RowLayout layout,
        boolean hasHeader,
        SourceFormat source,
        @Nullable DecimalHandling decimals) {
    public static final String RESCUED = "_rescued";

    public static ColumnOptions of(Map<String, String> texts) {
        List<ColumnList.Item> columns = Options.COLUMNS.find(texts).orElse(List.of());
        TimeRules times = new TimeRules(
                Options.DATE_FORMAT.find(texts).orElse(List.of()),
                Options.TIME_FORMAT.find(texts).orElse(List.of()),
                Options.TIMESTAMP_FORMAT.find(texts).orElse(List.of()),
                Options.TIME_ZONE.find(texts).orElseGet(ZoneId::systemDefault),
                Options.EPOCH_UNIT.find(texts).orElse(null));
        SourceFormat source = Options.SOURCE_FORMAT.get(texts);
        times = source == SourceFormat.PLAIN ? times : times.keepingIso();
        if (times == null) {
            throw new BadSetting(
                    Options.SOURCE_FORMAT.name(),
                    "the source's own times are in ISO 8601, which Date Format, Time Format or Timestamp Format would read as other times. Remove that format, since ISO 8601 is read anyway, or use str_to_date in Columns");
        }
        return new ColumnOptions(
                source.hasEvents()
                        ? SourceFormat.ROW_OF_EVENT
                        : Options.JSON_ROOT.find(texts).orElse(JsonPath.WHOLE),
                Options.JSON_PATHS.find(texts).orElse(List.of()),
                columns.stream()
                        .filter(column -> column.expression() == null)
                        .map(ColumnList.Item::name)
                        .toList(),
                columns.stream().filter(column -> column.expression() != null).toList(),
                Options.WHERE.find(texts).orElse(null),
                Options.STRICT_MODE.get(texts),
                Options.UNKNOWN_FIELDS.get(texts),
                Options.COLUMN_TYPES.find(texts).orElse(List.of()),
                times,
                Options.DUPLICATE_KEYS.get(texts),
                Options.NUM_AS_STRING.get(texts),
                Options.NESTED_VALUES.get(texts),
                Options.COLUMN_NAMES.get(texts),
                Options.ROW_LAYOUT.get(texts),
                Options.HEADER.find(texts).isPresent(),
                source,
                Options.DECIMAL_HANDLING.find(texts).orElse(null));
    }

    /** Whether JSON Paths or Columns name the source fields. */
    public boolean namesSources() {
        return !paths.isEmpty() || !names.isEmpty();
    }

    public ColumnOptions withNested(Options.NestedValues other) {
        return new ColumnOptions(
                root,
                paths,
                names,
                derived,
                where,
                strict,
                unknown,
                declared,
                times,
                duplicates,
                numbersAsStrings,
                other,
                naming,
                layout,
                hasHeader,
                source,
                decimals);
    }

    /** Whether the rows are arrays whose elements go by position. */
    public boolean readsPositions() {
        return layout == RowLayout.ARRAYS && !hasHeader;
    }

    /** The steps of a path in the object that the layout makes of a row. Where any value is a row, $ is that value. */
    public List<Step> inRow(List<Step> steps) {
        boolean namesMember = !steps.isEmpty()
                && steps.getFirst() instanceof Step.Key(String key)
                && (key.equalsIgnoreCase(ConvertingScanner.VALUE) || ConvertingScanner.addsMember(key));
        return layout != RowLayout.VALUES || namesMember
                ? steps
                : Stream.concat(Stream.of(new Step.Key(ConvertingScanner.VALUE)), steps.stream())
                        .toList();
    }

    /** The paths as they read that object. */
    public List<JsonPath> pathsInRow() {
        return paths.stream()
                .map(path -> path.fromDocument() ? path : JsonPath.of(false, inRow(path.steps())))
                .toList();
    }

    public boolean flattens() {
        return nested == Options.NestedValues.FLATTEN || makesTables();
    }

    /** Whether an array that holds an object is a child table. */
    public boolean makesTables() {
        return nested == Options.NestedValues.TABLES;
    }

    /** The options for the elements of an array. All that names, picks or types columns is about the rows alone. */
    public ColumnOptions forElements() {
        return new ColumnOptions(
                JsonPath.WHOLE,
                List.of(),
                List.of(),
                List.of(),
                null,
                strict,
                unknown,
                List.of(),
                times,
                duplicates,
                numbersAsStrings,
                nested,
                naming,
                RowLayout.OBJECTS,
                false,
                SourceFormat.PLAIN,
                null);
    }

    /** The options for reading some keys of the same rows, without making columns of them. */
    public ColumnOptions withoutColumns() {
        return new ColumnOptions(
                root,
                List.of(),
                List.of(),
                List.of(),
                null,
                strict,
                Options.UnknownFields.IGNORE,
                List.of(),
                times,
                duplicates,
                numbersAsStrings,
                Options.NestedValues.JSON,
                naming,
                layout,
                hasHeader,
                source,
                decimals);
    }

    /** Whether inferred columns may have other names than their keys, which only all the keys together tell. */
    public boolean renames() {
        return flattens() || naming == Options.ColumnNames.SQL;
    }

    /** The names of the inferred columns for these keys. */
    public List<String> namesFor(List<KeyPath> inferredKeys) {
        return naming == Options.ColumnNames.SQL
                ? SqlNames.assign(inferredKeys, List.of())
                : SqlNames.assign(inferredKeys, List.of(), KeyPath::name, KeyPath::suffixedName);
    }

    public boolean rescues() {
        return unknown == Options.UnknownFields.RESCUE;
    }
}
