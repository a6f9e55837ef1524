package jsonload.writing.database.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.writing.database.StoredType;

/** Describes the types of the columns of MariaDB and MySQL. */
final class MySqlTypes {
    private static final Pattern SYMBOL = Pattern.compile("'((?:[^']|'')*+)'");

    private static final Map<String, Integer> INTEGER_BITS =
            Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

    /** The character sets whose gaps are known here. The server judges the others. */
    private static final Map<String, Predicate<String>> CHARACTER_SETS = Map.of(
            "utf8",
            MySqlTypes::isBasicPlane,
            "utf8mb3",
            MySqlTypes::isBasicPlane,
            "ucs2",
            MySqlTypes::isBasicPlane,
            "ascii",
            text -> US_ASCII.newEncoder().canEncode(text),
            "latin1",
            text -> Charset.forName("windows-1252").newEncoder().canEncode(text));

    /** What the information schema says of a column's type. */
    record Facts(
            String type,
            String sqlType,
            long characters,
            long bytes,
            int precision,
            int scale,
            int timeDigits,
            String characterSet) {}

    private MySqlTypes() {}

    static StoredType of(Facts facts) {
        boolean unsigned = facts.sqlType.contains("unsigned");
        String name = facts.type;
        return switch (name) {
            case "tinyint", "smallint", "mediumint", "int", "bigint" ->
                facts.sqlType.equals("tinyint(1)")
                        ? new StoredType(ColumnType.BOOLEAN, name)
                        : whole(name, requireNonNull(INTEGER_BITS.get(name)), unsigned);
            case "bit" ->
                facts.precision == 1 ? new StoredType(ColumnType.BOOLEAN, name) : whole(name, facts.precision, true);
            case "year" -> new StoredType(new ColumnType.Whole(1901, 2155), name);
            case "decimal" -> decimal(facts, unsigned);
            case "float", "double" ->
                facts.sqlType.contains(",")
                        ? rounded(facts, unsigned)
                        : new StoredType(new ColumnType.Floating(name.equals("float")), name, StoredType.finite());
            case "date" -> new StoredType(ColumnType.DATE, name);
            case "time" -> new StoredType(new ColumnType.Time(facts.timeDigits), name);
            case "datetime", "timestamp" ->
                new StoredType(new ColumnType.Timestamp(name.equals("timestamp"), facts.timeDigits), name);
            case "uuid" -> new StoredType(new ColumnType.Uuid(), name);
            case "json" ->
                new StoredType(
                        ColumnType.JSON,
                        name,
                        StoredType.requiringText(
                                0,
                                text -> keepsItsNumbers(text),
                                "JSON whose numbers MySQL's type json keeps; a longtext with the comment 'json' keeps all"));
            case "enum" -> enumOf(symbols(facts));
            case "set" -> {
                List<String> symbols = symbols(facts);
                yield new StoredType(
                        ColumnType.TEXT,
                        name,
                        StoredType.requiringText(
                                0,
                                text -> text.isEmpty()
                                        || Stream.of(text.split(",", -1)).allMatch(part -> isSymbol(part, symbols)),
                                "some of " + Fault.list(symbols)));
            }
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" -> text(facts);
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                new StoredType(
                        new ColumnType.Binary(),
                        name,
                        StoredType.requiring(
                                byte[].class,
                                bytes -> name.equals("binary")
                                        ? bytes.length == facts.bytes
                                        : bytes.length <= facts.bytes,
                                (name.equals("binary") ? "" : "at most ") + facts.bytes + " bytes"));
            default -> new StoredType(new ColumnType.Other(), name);
        };
    }

    private static StoredType whole(String name, int bits, boolean unsigned) {
        if (!unsigned || bits < Long.SIZE) {
            return new StoredType(
                    unsigned ? new ColumnType.Whole(0, (1L << bits) - 1) : ColumnType.Whole.signed(bits), name);
        }
        return new StoredType(
                new ColumnType.Decimal(20, 0, false),
                name,
                StoredType.requiring(
                        BigDecimal.class,
                        number -> number.signum() >= 0 && number.toBigInteger().bitLength() <= Long.SIZE,
                        "a whole number from 0 to " + Long.toUnsignedString(-1)));
    }

    private static StoredType decimal(Facts facts, boolean unsigned) {
        return new StoredType(
                new ColumnType.Decimal(facts.precision, facts.scale, true),
                facts.type,
                unsigned
                        ? StoredType.requiring(
                                BigDecimal.class, number -> number.signum() >= 0, "a number that is not negative")
                        : null);
    }

    /** A type such as float(10,2) rounds like a decimal, but is stored in binary, so a value must also survive that conversion. */
    private static StoredType rounded(Facts facts, boolean unsigned) {
        StoredType decimal = decimal(facts, unsigned);
        Storage.Check kept = StoredType.requiring(
                BigDecimal.class,
                number -> givesBack(facts, number),
                "a number whose digits " + facts.sqlType + " keeps");
        return new StoredType(
                decimal.type(),
                decimal.name(),
                decimal.check() == null ? kept : StoredType.both(decimal.check(), kept));
    }

    /** The server widens a float to a double, and prints the shortest digits of that. */
    private static boolean givesBack(Facts facts, BigDecimal number) {
        double stored = facts.type.equals("float") ? number.floatValue() : number.doubleValue();
        return Double.isFinite(stored)
                && BigDecimal.valueOf(stored)
                                .setScale(facts.scale, RoundingMode.HALF_EVEN)
                                .compareTo(number)
                        == 0;
    }

    private static List<String> symbols(Facts facts) {
        return SYMBOL.matcher(facts.sqlType)
                .results()
                .map(symbol -> symbol.group(1).replace("''", "'").replace("\\\\", "\\"))
                .toList();
    }

    /** Even a strict session cuts spaces from the end of a text without a word. */
    private static StoredType text(Facts facts) {
        boolean countsCharacters = facts.type.endsWith("char");
        Storage.Check check = null;
        if (facts.type.equals("char")) {
            check = StoredType.requiringText(
                    0, text -> !text.endsWith(" "), "text that does not end in a space, which CHAR drops");
        } else if (!countsCharacters) {
            boolean utf8 = facts.characterSet.startsWith("utf8");
            check = StoredType.requiringText(
                    utf8 ? facts.bytes : facts.characters,
                    text -> utf8 ? text.getBytes(UTF_8).length <= facts.bytes : text.length() <= facts.characters,
                    "at most " + facts.bytes + " bytes");
        }
        Predicate<String> holds = CHARACTER_SETS.get(facts.characterSet);
        if (holds != null) {
            Storage.Check characters = StoredType.requiringText(
                    0, holds, "characters that the column's character set " + facts.characterSet + " has");
            check = check == null ? characters : StoredType.both(check, characters);
        }
        return new StoredType(
                countsCharacters ? new ColumnType.Text((int) facts.characters) : ColumnType.TEXT, facts.type, check);
    }

    private static boolean isBasicPlane(String text) {
        return text.codePointCount(0, text.length()) == text.length();
    }

    /** The information schema shows a question mark for each character that takes four bytes, so those are left to the server. */
    private static boolean isSymbol(String text, List<String> symbols) {
        return symbols.contains(text)
                || (!isBasicPlane(text) && symbols.contains(text.replaceAll("[^\\x00-\\uFFFF]", "?")));
    }

    private static StoredType enumOf(List<String> symbols) {
        return symbols.stream().anyMatch(symbol -> symbol.contains("?"))
                ? new StoredType(
                        new ColumnType.Other(),
                        "enum",
                        StoredType.requiringText(0, text -> isSymbol(text, symbols), "one of " + Fault.list(symbols)))
                : new StoredType(new ColumnType.Symbol(symbols), "enum");
    }

    /** MySQL keeps a JSON number as an integer of 64 bits or as a double. */
    private static boolean keepsItsNumbers(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        try (RowParser parser = Syntax.STRICT.newParser()) {
            return keepsItsNumbers(parser.open(bytes, 0, bytes.length));
        }
    }

    private static boolean keepsItsNumbers(RowParser value) {
        if (!value.token().isContainer()) {
            return !value.token().isNumber() || isKept(value.number());
        }
        while (value.next()) {
            if (!keepsItsNumbers(value)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isKept(JsonNumber number) {
        if (number.isInteger()) {
            BigInteger whole = number.toBigDecimal().toBigInteger();
            return whole.bitLength() < Long.SIZE + (whole.signum() < 0 ? 0 : 1) || number.doubleGivesBack();
        }
        return number.doubleGivesBack();
    }
}
