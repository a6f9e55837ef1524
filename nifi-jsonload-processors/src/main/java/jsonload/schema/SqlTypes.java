package jsonload.schema;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.fault.Fault;
import jsonload.fault.Spelling;
import jsonload.values.Table;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;

/** The type names of Column Types and of CAST. */
public final class SqlTypes {
    public static final int MAX_PRECISION = 76;

    private static final Pattern TYPE = Pattern.compile(
            "(?i)([a-z0-9]+(?:\\s+(?:precision|integer|int|varying))?)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?");
    private static final Map<String, DataType> NAMES = new TreeMap<>();

    static {
        name(RecordFieldType.BOOLEAN.getDataType(), "BOOLEAN", "BOOL");
        name(RecordFieldType.BYTE.getDataType(), "TINYINT");
        name(RecordFieldType.SHORT.getDataType(), "SMALLINT");
        name(RecordFieldType.INT.getDataType(), "INT", "INTEGER");
        name(RecordFieldType.LONG.getDataType(), "BIGINT", "LONG", "SIGNED", "SIGNED INTEGER", "SIGNED INT");
        name(RecordFieldType.DECIMAL.getDecimalDataType(39, 0), "LARGEINT");
        name(RecordFieldType.FLOAT.getDataType(), "FLOAT", "REAL");
        name(RecordFieldType.DOUBLE.getDataType(), "DOUBLE", "DOUBLE PRECISION");
        name(RecordFieldType.DECIMAL.getDecimalDataType(38, 9), "DECIMAL", "DECIMALV3", "NUMERIC");
        name(RecordFieldType.STRING.getDataType(), "STRING", "TEXT", "VARCHAR", "CHAR", "CHARACTER VARYING");
        name(RecordFieldType.DATE.getDataType(), "DATE", "DATEV2");
        name(RecordFieldType.TIME.getDataType(), "TIME");
        name(RecordFieldType.TIMESTAMP.getDataType(), "TIMESTAMP", "DATETIME", "DATETIMEV2");
        name(RecordFieldType.UUID.getDataType(), "UUID");
        name(Table.JSON, "JSON", "JSONB");
    }

    private SqlTypes() {}

    private static void name(DataType type, String... names) {
        Arrays.stream(names).forEach(name -> NAMES.put(name, type));
    }

    /** A length, as in VARCHAR(20), is accepted and has no effect: no value is shortened. */
    public static DataType parse(String text) {
        Matcher parts = TYPE.matcher(text.strip());
        boolean wellFormed = parts.matches();
        String name =
                (wellFormed ? parts.group(1) : text).replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
        DataType type = wellFormed ? NAMES.get(name) : null;
        if (type == null) {
            throw new IllegalArgumentException(
                    Fault.quote(text.strip()) + " is not a type" + Spelling.suggest(name, NAMES.keySet()));
        }
        if (type.getFieldType() != RecordFieldType.DECIMAL || parts.group(2) == null) {
            return type;
        }
        int precision = Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
            throw new IllegalArgumentException(
                    "a decimal has 1 to " + MAX_PRECISION + " digits, and no more of them after the point");
        }
        return RecordFieldType.DECIMAL.getDecimalDataType(precision, scale);
    }
}
