package jsonload.planning.option;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.type.Column;
import jsonload.planning.expression.ColumnList;
import jsonload.planning.expression.Expr;
import jsonload.planning.source.DecimalHandling;
import jsonload.planning.source.SourceFormat;
import jsonload.planning.time.EpochUnit;
import jsonload.planning.time.TimePattern;
import jsonload.planning.time.Zones;
import jsonload.reading.input.Compression;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.Numbers;
import jsonload.reading.layout.HeaderSource;
import jsonload.reading.path.JsonPath;
import jsonload.reading.rows.LineRule;
import jsonload.reading.rows.RowLayout;
import org.apache.commons.lang3.StringUtils;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.time.DurationFormat;

/** The load options: their names, defaults and grammars. Saved flows hold these names. */
public final class Options {
    private static final int LARGEST_ROW = 1 << 30;
    private static final int MOST_FLOWFILES = 100_000;
    private static final Duration LONGEST_PERIOD = Duration.ofDays(36_525);

    public enum UnknownFields {
        IGNORE,
        REJECT,
        RESCUE
    }

    public enum NestedValues {
        RECORDS,
        JSON,
        FLATTEN,
        TABLES
    }

    public enum ColumnNames {
        ORIGINAL,
        SQL
    }

    public enum SchemaAccess {
        INFER_SCHEMA,
        SCHEMA_TEXT_PROPERTY,
        SCHEMA_NAME,
        DATABASE_TABLE
    }

    public enum Operation {
        INSERT,
        INSERT_NEW,
        UPSERT,
        DELETE,
        REPLACE
    }

    public enum TableChanges {
        NONE,
        CREATE,
        EXTEND
    }

    public enum TypeChanges {
        WIDEN,
        REJECT
    }

    public enum RejectedFormat {
        DETAILS,
        RAW,
        REPLAY
    }

    public enum WhenNoRowIsGood {
        FAIL,
        REJECT
    }

    public static final Option<Compression> COMPRESSION = Option.choice("Compression", Compression.AUTO);
    public static final Option<Charset> CHARACTER_SET = new Option<>("Character Set", "UTF-8", Options::charset);
    public static final Option<Boolean> STRIP_OUTER_ARRAY = Option.flag("Strip Outer Array", true);
    public static final Option<Boolean> READ_BY_LINE = Option.flag("Read JSON By Line", false);
    public static final Option<LineRule> LINE_DELIMITER = new Option<>("Line Delimiter", null, LineRule::delimitedBy);
    public static final Option<Boolean> LENIENT_SYNTAX = Option.flag("Lenient Syntax", false);
    public static final Option<SourceFormat> SOURCE_FORMAT = Option.choice("Source Format", SourceFormat.PLAIN);
    public static final Option<DecimalHandling> DECIMAL_HANDLING =
            Option.oneOf("Decimal Handling Mode", null, List.of(DecimalHandling.values()));
    public static final Option<JsonPath> JSON_ROOT = new Option<>("JSON Root", null, JsonPath::parseRoot);
    public static final Option<RowLayout> ROW_LAYOUT = Option.choice("Row Layout", RowLayout.OBJECTS);
    public static final Option<HeaderSource> HEADER = new Option<>("Header", null, HeaderSource::parse);
    public static final Option<Boolean> LINE_PREFIX = Option.flag("Line Prefix", false);
    public static final Option<ColumnNames> COLUMN_NAMES = Option.choice("Column Names", ColumnNames.ORIGINAL);
    public static final Option<List<JsonPath>> JSON_PATHS = new Option<>("JSON Paths", null, JsonPath::parseList);
    public static final Option<List<ColumnList.Item>> COLUMNS = new Option<>("Columns", null, ColumnList::parseColumns);
    public static final Option<Expr> WHERE = new Option<>("Where", null, Expr::parse);
    public static final Option<Boolean> FUZZY_PARSE = Option.flag("Fuzzy Parse", true);
    public static final Option<Boolean> NUM_AS_STRING = Option.flag("Num As String", false);
    public static final Option<Boolean> STRICT_MODE = Option.flag("Strict Mode", true);
    public static final Option<DuplicateKeys> DUPLICATE_KEYS = Option.choice("Duplicate Keys", DuplicateKeys.REJECT);
    public static final Option<UnknownFields> UNKNOWN_FIELDS = Option.choice("Unknown Fields", UnknownFields.IGNORE);
    public static final Option<SchemaAccess> SCHEMA_ACCESS =
            Option.choice("Schema Access Strategy", SchemaAccess.INFER_SCHEMA);

    public static final Option<String> SCHEMA_NAME = new Option<>("Schema Name", null, String::strip);
    public static final Option<Long> SCHEMA_VERSION =
            new Option<>("Schema Version", null, text -> count(text, 0, Integer.MAX_VALUE));
    public static final Option<String> SCHEMA_BRANCH = new Option<>("Schema Branch", null, String::strip);
    public static final Option<List<Column>> COLUMN_TYPES = new Option<>("Column Types", null, ColumnList::parseTypes);
    public static final Option<NestedValues> NESTED_VALUES = Option.choice("Nested Values", NestedValues.RECORDS);
    public static final Option<List<TimePattern>> DATE_FORMAT =
            new Option<>("Date Format", null, text -> TimePattern.parseAll(text, true));
    public static final Option<List<TimePattern>> TIME_FORMAT =
            new Option<>("Time Format", null, text -> TimePattern.parseAll(text, false));
    public static final Option<List<TimePattern>> TIMESTAMP_FORMAT =
            new Option<>("Timestamp Format", null, text -> TimePattern.parseAll(text, true));
    public static final Option<ZoneId> TIME_ZONE = new Option<>("Time Zone", null, Zones::parse);
    public static final Option<EpochUnit> EPOCH_UNIT = Option.oneOf("Epoch Unit", null, List.of(EpochUnit.values()));
    public static final Option<Long> MAX_BAD_ROWS =
            new Option<>("Max Bad Rows", null, text -> count(text, 0, Long.MAX_VALUE));
    public static final Option<BigDecimal> MAX_FILTER_RATIO = new Option<>("Max Filter Ratio", null, Options::ratio);
    public static final Option<Long> MAX_ROW_SIZE =
            new Option<>("Max Row Size", "64 MB", text -> size(text, LARGEST_ROW));
    public static final Option<RejectedFormat> REJECTED_FORMAT =
            Option.choice("Rejected Format", RejectedFormat.DETAILS);
    public static final Option<WhenNoRowIsGood> WHEN_NO_ROW_IS_GOOD =
            Option.choice("When No Row Is Good", WhenNoRowIsGood.FAIL);

    public static final Option<String> TABLE_NAME = new Option<>("Table Name", null, String::strip);
    public static final Option<Expr> TABLE_FROM_ROW = new Option<>("Table From Row", null, Expr::parse);
    public static final Option<List<String>> ALLOWED_TABLES = new Option<>(
            "Allowed Tables",
            null,
            text -> Stream.of(StringUtils.split(text, ",\n")).map(String::strip).toList());
    public static final Option<String> DATABASE_SCHEMA = new Option<>("Database Schema", null, String::strip);
    public static final Option<Operation> OPERATION = Option.choice("Operation", Operation.INSERT);
    public static final Option<List<String>> KEY_COLUMNS = new Option<>("Key Columns", null, ColumnList::parseNames);
    public static final Option<String> VERSION_COLUMN = new Option<>("Version Column", null, ColumnList::parseName);
    public static final Option<Long> MIN_ROWS = new Option<>("Min Rows", "1", text -> count(text, 0, Long.MAX_VALUE));
    public static final Option<Expr> DELETE_WHEN = new Option<>("Delete When", null, Expr::parse);
    public static final Option<TableChanges> TABLE_CHANGES = Option.choice("Table Changes", TableChanges.NONE);
    public static final Option<TypeChanges> TYPE_CHANGES = Option.choice("Type Changes", TypeChanges.WIDEN);
    public static final Option<List<ChildPath>> CHILD_TABLES = new Option<>("Child Tables", null, ChildPath::parseList);
    public static final Option<String> LABEL = new Option<>("Label", null, text -> text);
    public static final Option<Duration> LABEL_RETENTION = new Option<>("Label Retention", null, Options::period);
    public static final Option<Long> MAX_FLOWFILES =
            new Option<>("Max FlowFiles Per Transaction", "1000", text -> count(text, 1, MOST_FLOWFILES));

    private Options() {}

    public static long count(String text, long least, long most) {
        long count = text.strip().matches("\\d{1,18}") ? Long.parseLong(text.strip()) : -1;
        if (count < least || count > most) {
            throw new IllegalArgumentException("expected a whole number from " + least
                    + (most < Long.MAX_VALUE ? " to " + most : "") + ", found " + Fault.quote(text));
        }
        return count;
    }

    public static long size(String text, long most) {
        String size = text.strip().toUpperCase(Locale.ROOT);
        double bytes =
                DataUnit.DATA_SIZE_PATTERN.matcher(size).matches() ? DataUnit.parseDataSize(size, DataUnit.B) : 0;
        if (bytes < 1 || bytes > most) {
            throw new IllegalArgumentException("expected a size such as 64 MB, of at most %s GB, found %s"
                    .formatted(most >> 30, Fault.quote(text)));
        }
        return (long) bytes;
    }

    private static Duration period(String text) {
        String period = text.strip().toLowerCase(Locale.ROOT);
        double seconds = DurationFormat.TIME_DURATION_PATTERN.matcher(period).matches()
                ? DurationFormat.getPreciseTimeDuration(period, TimeUnit.SECONDS)
                : 0;
        if (seconds < 1 || seconds > LONGEST_PERIOD.toSeconds()) {
            throw new IllegalArgumentException(
                    "expected a time such as 30 days, from a second to a hundred years, found " + Fault.quote(text));
        }
        return Duration.ofSeconds((long) seconds);
    }

    private static BigDecimal ratio(String text) {
        BigDecimal ratio = Numbers.parse(text);
        if (ratio == null || ratio.signum() < 0 || ratio.compareTo(BigDecimal.ONE) > 0) {
            throw new IllegalArgumentException("expected a number from 0 to 1, found " + Fault.quote(text));
        }
        return ratio;
    }

    private static Charset charset(String name) {
        Charset charset = Charset.forName(name.strip(), null);
        if (charset == null) {
            throw new IllegalArgumentException(Fault.quote(name) + " is not a character set"
                    + Spelling.suggest(name, Charset.availableCharsets().keySet()));
        }
        return charset;
    }
}
