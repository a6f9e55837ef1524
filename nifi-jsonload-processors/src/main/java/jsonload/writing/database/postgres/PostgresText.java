package jsonload.writing.database.postgres;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.planning.time.IsoFormat;

/** Values in the text that PostgreSQL's types read. */
final class PostgresText {
    private PostgresText() {}

    static String of(Object value) {
        return switch (value) {
            case BigDecimal number -> number.toPlainString();
            case Instant instant -> ofInstant(instant.toString());
            case Temporal time -> IsoFormat.sql(time);
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            case Object[] elements ->
                Stream.of(elements)
                        .map(element -> element == null
                                ? "NULL"
                                : element instanceof Object[] ? of(element) : quoted(of(element)))
                        .collect(Collectors.joining(",", "{", "}"));
            default -> value.toString();
        };
    }

    private static String quoted(String element) {
        return '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** An offset can take an instant just outside the years 1 to 9999, which ISO 8601 and PostgreSQL write differently. */
    private static String ofInstant(String iso) {
        return iso.startsWith("+")
                ? iso.substring(1)
                : iso.startsWith("0000") ? "0001" + iso.substring("0000".length()) + " BC" : iso;
    }
}
