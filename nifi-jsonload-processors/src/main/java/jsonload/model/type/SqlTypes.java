package jsonload.model.type;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import org.apache.commons.lang3.StringUtils;

/** The type names of Column Types and of CAST. */
public final class SqlTypes {
    public static final int MAX_PRECISION = 76;

    private static final Pattern TYPE = Pattern.compile(
            "(?i)([a-z0-9]+(?:\\s+(?:precision|integer|int|varying))?)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?");
    private static final Pattern ARRAY = Pattern.compile("(?is)array\\s*<(.*)>");
    private static final int MAX_ARRAY_DEPTH = 9;
    private static final Map<String, ColumnType> NAMES = new TreeMap<>();

    static {
        name(ColumnType.BOOLEAN, "BOOLEAN", "BOOL");
        name(ColumnType.Whole.signed(Byte.SIZE), "TINYINT");
        name(ColumnType.Whole.signed(Short.SIZE), "SMALLINT");
        name(ColumnType.Whole.signed(Integer.SIZE), "INT", "INTEGER");
        name(ColumnType.LONG, "BIGINT", "LONG", "SIGNED", "SIGNED INTEGER", "SIGNED INT");
        name(new ColumnType.Decimal(39, 0, false), "LARGEINT");
        name(new ColumnType.Floating(true), "FLOAT", "REAL");
        name(ColumnType.DOUBLE, "DOUBLE", "DOUBLE PRECISION");
        name(new ColumnType.Decimal(38, 9, true), "DECIMAL", "DECIMALV3", "NUMERIC");
        name(ColumnType.TEXT, "STRING", "TEXT", "VARCHAR", "CHAR", "CHARACTER VARYING");
        name(ColumnType.DATE, "DATE", "DATEV2");
        name(ColumnType.TIME, "TIME");
        name(ColumnType.TIMESTAMP, "TIMESTAMP", "DATETIME", "DATETIMEV2");
        name(new ColumnType.Uuid(), "UUID");
        name(new ColumnType.Json(true), "JSON", "JSONB");
    }

    private SqlTypes() {}

    private static void name(ColumnType type, String... names) {
        Arrays.stream(names).forEach(name -> NAMES.put(name, type));
    }

    /** A length, as in VARCHAR(20), is accepted and has no effect: no value is shortened. */
    public static ColumnType parse(String text) {
        Matcher array = ARRAY.matcher(text.strip());
        if (array.matches() && StringUtils.countMatches(text, '<') <= MAX_ARRAY_DEPTH) {
            return new ColumnType.ArrayOf(parse(array.group(1)), true);
        }
        Matcher parts = TYPE.matcher(text.strip());
        boolean wellFormed = parts.matches();
        String name =
                (wellFormed ? parts.group(1) : text).replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
        ColumnType type = wellFormed ? NAMES.get(name) : null;
        if (type == null) {
            throw new IllegalArgumentException(
                    Fault.quote(text.strip()) + " is not a type" + Spelling.suggest(name, NAMES.keySet()));
        }
        if (!(type instanceof ColumnType.Decimal decimal && decimal.rounds()) || parts.group(2) == null) {
            return type;
        }
        int precision = Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
            throw new IllegalArgumentException(
                    "a decimal has 1 to " + MAX_PRECISION + " digits, and no more of them after the point");
        }
        return new ColumnType.Decimal(precision, scale, true);
    }
}
