package jsonload.writing.database;

import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.planning.decode.Decoders;
import jsonload.reading.json.JsonOutput;
import org.jspecify.annotations.Nullable;

/** Finds the defaults that the engine may apply itself, because its value is certain to equal the database's. */
public final class ConstantDefaults {
    private static final Pattern LITERAL = Pattern.compile(
            "(?<bare>-?\\d+(?:\\.\\d+)?|(?i:true|false))|'(?<text>(?:[^'\\\\]|'')*+)'(?:::(?<cast>[\\w .\"]+(?:\\[])?))?");

    /** PostgreSQL shows a negative number as quoted text with one of these casts. */
    private static final Set<String> NUMBER_CASTS = Set.of("integer", "bigint", "numeric");

    private static final String NUMBER = "-?\\d+(\\.\\d+)?";
    private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = "\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?";

    private ConstantDefaults() {}

    /** The default as a row would hold it. Null unless it is a literal that the column takes unchanged. */
    public static @Nullable String jsonOf(TableColumn column) {
        Matcher literal = LITERAL.matcher(Objects.toString(column.defaultSql(), ""));
        if (!literal.matches()) {
            return null;
        }
        boolean quoted = literal.group("bare") == null;
        String text = quoted ? literal.group("text").replace("''", "'") : Spelling.fold(literal.group("bare"));
        String cast = literal.group("cast");
        boolean keepsValue = cast == null
                || cast.equals(column.sqlType().replaceFirst("\\([\\d,]+\\)", ""))
                || (NUMBER_CASTS.contains(cast) && text.matches(NUMBER) && !(column.type() instanceof ColumnType.Text));
        String json = keepsValue ? jsonOf(column.type(), text, quoted, cast != null) : null;
        return json != null && Decoders.takesUnchanged(column.type(), json) ? json : null;
    }

    /** Only the spelling that every database reads in the same way counts. */
    private static @Nullable String jsonOf(ColumnType type, String text, boolean quoted, boolean cast) {
        String string = quoted ? new JsonOutput().string(text).toString() : null;
        return switch (type) {
            case ColumnType.Whole whole -> text.matches("-?\\d+") ? text : null;
            case ColumnType.Decimal decimal -> text.matches(NUMBER) ? text : null;
            case ColumnType.AnyDecimal decimal -> text.matches(NUMBER) ? text : null;
            case ColumnType.Floating floating -> text.matches(NUMBER) && !text.matches("-[0.]+") ? text : null;
            case ColumnType.Bool bool -> text.matches(quoted ? "[01]" : "[01]|true|false") ? text : null;
            case ColumnType.Text own -> string;
            case ColumnType.Symbol symbol -> string;
            case ColumnType.Uuid uuid -> text.equals(Spelling.fold(text)) ? string : null;
            case ColumnType.Date date -> text.matches(DATE) ? string : null;
            case ColumnType.Time time -> text.matches(TIME) ? string : null;
            case ColumnType.Timestamp timestamp ->
                text.matches(DATE + " " + TIME + (timestamp.zoned() ? "[-+]\\d\\d(:\\d\\d)?" : ""))
                                && (cast || !timestamp.zoned())
                        ? string
                        : null;
            case ColumnType.Json json -> quoted && text.matches("\\{}|\\[]") ? text : null;
            case ColumnType.ArrayOf array -> text.equals("{}") ? "[]" : null;
            default -> null;
        };
    }
}
