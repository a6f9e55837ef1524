package jsonload.database.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jsonload.database.Dialect;
import jsonload.database.Sql;
import jsonload.database.StoredType;
import jsonload.database.Table;
import jsonload.database.TableCatalog;
import jsonload.database.TableColumn;
import jsonload.database.TableName;
import jsonload.fault.Fault;
import jsonload.type.ColumnType;
import jsonload.type.Storage;
import org.jspecify.annotations.Nullable;

/** Describes a table of MariaDB or MySQL from the information schema. */
final class MySqlCatalog extends TableCatalog {
    private static final Pattern SYMBOL = Pattern.compile("'((?:[^']|'')*+)'");
    private static final Map<String, Integer> INTEGER_BITS =
            Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

    /** The character sets whose gaps are known here. The server judges the others. */
    private static final Map<String, Predicate<String>> CHARACTER_SETS = Map.of(
            "utf8",
            MySqlCatalog::isBasicPlane,
            "utf8mb3",
            MySqlCatalog::isBasicPlane,
            "ucs2",
            MySqlCatalog::isBasicPlane,
            "ascii",
            text -> US_ASCII.newEncoder().canEncode(text),
            "latin1",
            text -> Charset.forName("windows-1252").newEncoder().canEncode(text));

    private record Facts(
            String name,
            String type,
            String sqlType,
            boolean nullable,
            @Nullable String defaultText,
            String extra,
            long characters,
            long bytes,
            int precision,
            int scale,
            int timeDigits,
            String characterSet) {}

    private final Sql sql;
    private final Dialect dialect;
    private final boolean isMariaDb;

    MySqlCatalog(Sql sql, Dialect dialect, boolean isMariaDb) {
        this.sql = sql;
        this.dialect = dialect;
        this.isMariaDb = isMariaDb;
    }

    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        return sql.query(
                "SELECT table_schema, table_name FROM information_schema.tables WHERE lower(table_schema) = lower(coalesce(?, database()))",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema);
    }

    @Override
    public String version(TableName table) throws SQLException {
        return sql.query("SHOW CREATE TABLE " + dialect.quote(table), row -> row.getString(2))
                .getFirst()
                .replaceFirst(" AUTO_INCREMENT=\\d+", "");
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        Object[] name = {table.schema(), table.name()};
        List<Facts> all = sql.query(
                """
                SELECT column_name, lower(data_type), column_type, is_nullable, column_default, lower(extra), character_maximum_length, character_octet_length,
                numeric_precision, numeric_scale, datetime_precision, coalesce(character_set_name, '')
                FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position""",
                row -> new Facts(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4).equals("YES"),
                        row.getString(5),
                        row.getString(6),
                        row.getLong(7),
                        row.getLong(8),
                        row.getInt(9),
                        row.getInt(10),
                        row.getInt(11),
                        row.getString(12)),
                name);
        // MariaDB's JSON is text with this check.
        List<String> checks = isMariaDb
                ? sql.texts(
                        "SELECT check_clause FROM information_schema.check_constraints WHERE constraint_schema = ? AND table_name = ?",
                        name)
                : List.of();
        List<TableColumn> columns = new ArrayList<>();
        List<String> computed = new ArrayList<>();
        for (Facts facts : all) {
            if (facts.extra.contains("virtual generated") || facts.extra.contains("stored generated")) {
                computed.add(facts.name);
            } else {
                boolean json =
                        facts.type.equals("json") || checks.contains("json_valid(" + dialect.quote(facts.name) + ")");
                columns.add(new TableColumn(
                        facts.name,
                        json ? new StoredType(ColumnType.JSON, "json") : stored(facts),
                        json ? "json" : facts.sqlType,
                        facts.nullable && !facts.extra.contains("auto_increment"),
                        defaultOf(facts)));
            }
        }
        // An index on a prefix takes different keys for one, so it is told by a name that no column has.
        Map<String, List<String>> keys = sql.groups("""
                SELECT index_name, CASE WHEN sub_part IS NULL THEN column_name END FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND non_unique = 0 ORDER BY seq_in_index""", name);
        return new Table(
                table,
                columns,
                computed,
                keys.getOrDefault("PRIMARY", List.of()),
                keys.values().stream().map(Set::copyOf).toList(),
                traits(name, keys.size()));
    }

    private Set<Table.Trait> traits(Object[] name, int uniqueKeys) throws SQLException {
        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
        if (uniqueKeys > 1) {
            traits.add(Table.Trait.NO_UPSERT);
        }
        if (sql.text(
                        "SELECT 1 FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?",
                        name)
                != null) {
            traits.add(Table.Trait.TRIGGERS);
        }
        if (!"YES"
                .equals(sql.text(
                        "SELECT transactions FROM information_schema.tables JOIN information_schema.engines USING (engine) WHERE table_schema = ? AND table_name = ?",
                        name))) {
            traits.add(Table.Trait.NO_ROLLBACK);
        }
        return traits;
    }

    /** MariaDB shows a default as SQL, and MySQL a literal as its bare value. */
    private @Nullable String defaultOf(Facts facts) {
        String text = facts.defaultText;
        if (facts.extra.contains("auto_increment")) {
            return TableColumn.GENERATED;
        } else if (text == null || (isMariaDb && text.equals("NULL"))) {
            return null;
        } else if (text.contains("?")
                || text.contains("\\")
                || facts.type.equals("timestamp")
                || facts.extra.contains("default_generated")) {
            // The information schema does not show these faithfully, or not as constants.
            return "DEFAULT";
        }
        return isMariaDb ? text : "'" + text.replace("'", "''") + "'";
    }

    private static StoredType stored(Facts facts) {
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
                        ? decimal(facts, unsigned)
                        : new StoredType(new ColumnType.Floating(name.equals("float")), name, StoredType.finite());
            case "date" -> new StoredType(ColumnType.DATE, name);
            case "time" -> new StoredType(new ColumnType.Time(facts.timeDigits), name);
            case "datetime", "timestamp" ->
                new StoredType(new ColumnType.Timestamp(name.equals("timestamp"), facts.timeDigits), name);
            case "uuid" -> new StoredType(new ColumnType.Uuid(), name);
            case "enum" -> new StoredType(new ColumnType.Symbol(symbols(facts)), name);
            case "set" -> {
                List<String> symbols = symbols(facts);
                yield new StoredType(
                        ColumnType.TEXT,
                        name,
                        StoredType.requiringText(
                                0,
                                text -> text.isEmpty() || symbols.containsAll(List.of(text.split(",", -1))),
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
}
