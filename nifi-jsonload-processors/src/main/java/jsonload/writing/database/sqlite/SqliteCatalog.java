package jsonload.writing.database.sqlite;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.Syntax;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Describes a table of SQLite. A column's declared type decides what it takes, and its affinity what it would keep. */
final class SqliteCatalog extends TableCatalog {
    private static final Pattern SIZE = Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");

    static final Storage.Check KEEPS_NUMBER = StoredType.requiring(
            BigDecimal.class,
            number -> isLong(number) || Numbers.doubleGivesBack(number),
            "a number that SQLite's 64 bits give back whole");

    /** A column with numeric affinity turns text that looks like a number into one. */
    private static final Storage.Check KEEPS_TEXT = StoredType.requiringText(
            0,
            text -> {
                BigDecimal number = Numbers.parse(text);
                return number == null
                        || text.equals(
                                isLong(number)
                                        ? Long.toString(number.longValue())
                                        : number.precision() <= 15 ? Double.toString(number.doubleValue()) : "");
            },
            "text that SQLite does not turn into another number; declare the column TEXT");

    private record Facts(
            String name,
            String type,
            boolean notNull,
            @Nullable String defaultSql,
            int placeInKey,
            boolean hidden) {}

    static boolean isLong(BigDecimal number) {
        return Numbers.wholeDigits(number) <= 19
                && number.scale() <= Syntax.MAX_NUMBER_LENGTH
                && BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
    }

    private final Sql sql;

    SqliteCatalog(Sql sql) {
        this.sql = sql;
    }

    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        return sql.query(
                "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')",
                row -> new TableName(null, row.getString(1)));
    }

    @Override
    protected List<String> namesWithOwnPrefix(@Nullable String schema) throws SQLException {
        return sql.texts("SELECT name FROM sqlite_master WHERE name LIKE ?", OwnTable.PREFIX + "%");
    }

    @Override
    public TableName newName(@Nullable String schema, String name) {
        return new TableName(null, name);
    }

    @Override
    public @Nullable String version(TableName table) throws SQLException {
        return sql.text(
                "SELECT group_concat(sql) FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE OR name LIKE ?",
                table.name(),
                OwnTable.PREFIX + "%");
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        List<Facts> all = sql.query(
                "SELECT name, type, \"notnull\", dflt_value, pk, hidden FROM pragma_table_xinfo(?)",
                row -> new Facts(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getString(4),
                        row.getInt(5),
                        row.getInt(6) != 0),
                table.name());
        List<String> primaryKey = all.stream()
                .filter(facts -> facts.placeInKey > 0)
                .sorted(Comparator.comparing(Facts::placeInKey))
                .map(Facts::name)
                .toList();
        // A primary key without an index of its own is the row's id.
        boolean keyIsRowId = sql.text("SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'", table.name()) == null;
        boolean hasCollation =
                sql.text("SELECT 1 FROM sqlite_master WHERE tbl_name = ? AND sql LIKE '%COLLATE%'", table.name())
                        != null;
        List<TableColumn> columns = new ArrayList<>();
        for (Facts facts : all) {
            if (!facts.hidden) {
                StoredType stored = stored(Spelling.fold(facts.type));
                boolean generated = facts.placeInKey > 0 && keyIsRowId;
                columns.add(new TableColumn(
                        facts.name,
                        stored,
                        facts.type,
                        !facts.notNull && facts.placeInKey == 0,
                        generated ? TableColumn.UNKNOWN_DEFAULT : defaultOf(facts, stored.type()),
                        generated
                                ? Set.of(TableColumn.Trait.GENERATED, TableColumn.Trait.COMPARES_EXACTLY)
                                : hasCollation ? Set.of() : Set.of(TableColumn.Trait.COMPARES_EXACTLY)));
            }
        }
        List<String> traits = sql.texts("""
        WITH own AS (SELECT type, sql FROM sqlite_master WHERE tbl_name = ?1 COLLATE NOCASE)
        SELECT 'TRIGGERS' FROM own WHERE type = 'trigger'
        UNION SELECT 'DROPS_ROWS' FROM own WHERE type = 'trigger' AND sql LIKE '%RAISE%IGNORE%' AND NOT EXISTS (SELECT 1 FROM own WHERE type = 'view')
        UNION SELECT 'REFERRED_TO' FROM sqlite_master m, pragma_foreign_key_list(m.name) k
                  WHERE m.type = 'table' AND k."table" = ?1 COLLATE NOCASE
                UNION SELECT 'CONFLICT_CLAUSES' FROM own WHERE type = 'table' AND upper(sql) GLOB '*[^A-Z0-9_]ON[^A-Z0-9_]*' AND upper(sql) GLOB '*[^A-Z0-9_]CONFLICT[^A-Z0-9_]*'""", table.name());
        return new Table(
                table,
                columns,
                all.stream().filter(Facts::hidden).map(Facts::name).toList(),
                constraints(table, primaryKey),
                traits.stream().map(Table.Trait::valueOf).collect(Collectors.toSet()));
    }

    private Constraints constraints(TableName table, List<String> primaryKey) throws SQLException {
        Collection<List<String>> indexes = sql.groups(
                        "SELECT list.name, info.name FROM pragma_index_list(?) list, pragma_index_info(list.name) info WHERE list.\"unique\" AND NOT list.partial",
                        table.name())
                .values();
        return new Constraints(
                primaryKey,
                Stream.concat(Stream.of(primaryKey), indexes.stream())
                        .filter(key -> !key.isEmpty())
                        .map(key -> new Constraints.UniqueKey(Set.copyOf(key), false))
                        .distinct()
                        .toList(),
                foreignKeys(table, table),
                List.of(),
                Set.copyOf(sql.texts("SELECT \"table\" FROM pragma_foreign_key_list(?)", table.name())));
    }

    @Override
    public List<Constraints.Reference> foreignKeys(TableName table, TableName parent) throws SQLException {
        return Constraints.Reference.of(sql.groups("""
                SELECT k.id, own.name, parent.name FROM pragma_foreign_key_list(?1) k, pragma_table_info(?1) own, pragma_table_info(?2) parent
                WHERE k."table" = ?2 COLLATE NOCASE AND own.name = k."from" COLLATE NOCASE
                  AND coalesce(parent.name = k."to" COLLATE NOCASE, parent.pk = k.seq + 1)""", table.name(), parent.name()));
    }

    private static @Nullable String defaultOf(Facts facts, ColumnType type) {
        String text = facts.defaultSql;
        if (text == null || text.equalsIgnoreCase("NULL")) {
            return null;
        } else if (text.matches("(?s)\".*\"|(?i)(?!true$|false$|current_)[a-z_]\\w*")) {
            // In a DEFAULT clause, SQLite reads a bare or double-quoted name as a string. In a statement it would not,
            // so it is quoted here.
            text = "'" + text.replaceAll("^\"|\"$", "").replace("\"\"", "\"").replace("'", "''") + "'";
        }
        // The text of a time is stored as the table spells it, and SQLite reads a fraction in its own way, so neither
        // is a constant.
        boolean isFraction = text.matches("-?\\d*\\.\\d*") && !(type instanceof ColumnType.Text);
        return isFraction || type instanceof ColumnType.Timestamp || type instanceof ColumnType.Time
                ? "(" + text + ")"
                : text;
    }

    /** The order of the tests is that of SQLite's rules for affinity. */
    private static StoredType stored(String declared) {
        Matcher size = SIZE.matcher(declared);
        boolean sized = size.find();
        int first = sized ? Integer.parseInt(size.group(1)) : -1;
        int digits = sized ? Math.min(first, ColumnType.NANO_DIGITS) : ColumnType.NANO_DIGITS;
        if (declared.contains("int")) {
            return new StoredType(ColumnType.LONG, declared);
        } else if (declared.contains("char") || declared.contains("clob") || declared.contains("text")) {
            return new StoredType(
                    declared.contains("json") ? ColumnType.JSON : sized ? new ColumnType.Text(first) : ColumnType.TEXT,
                    declared);
        } else if (declared.contains("blob")) {
            return new StoredType(new ColumnType.Binary(), declared);
        } else if (declared.isEmpty() || declared.equals("any")) {
            return new StoredType(
                    new ColumnType.Union(List.of(ColumnType.TEXT, new ColumnType.AnyDecimal(), ColumnType.BOOLEAN)),
                    declared,
                    KEEPS_NUMBER);
        } else if (declared.contains("real") || declared.contains("floa") || declared.contains("doub")) {
            return new StoredType(
                    ColumnType.DOUBLE,
                    declared,
                    StoredType.requiring(
                            Double.class, number -> !number.isNaN(), "a number, since SQLite stores NaN as null"));
        }
        return switch (declared.replaceFirst("\\W.*", "")) {
            case "bool", "boolean" -> new StoredType(ColumnType.BOOLEAN, declared);
            case "decimal", "numeric", "number" ->
                new StoredType(
                        sized
                                ? new ColumnType.Decimal(
                                        first, size.group(2) == null ? 0 : Integer.parseInt(size.group(2)), true)
                                : new ColumnType.AnyDecimal(),
                        declared,
                        KEEPS_NUMBER);
            case "date" -> new StoredType(ColumnType.DATE, declared);
            case "time" -> new StoredType(new ColumnType.Time(digits), declared);
            case "datetime", "timestamp", "timestamptz" ->
                new StoredType(
                        new ColumnType.Timestamp(
                                declared.contains("tz") || declared.contains("with time zone"), digits),
                        declared);
            case "uuid" -> new StoredType(new ColumnType.Uuid(), declared);
            case "json", "jsonb" -> new StoredType(ColumnType.JSON, declared, KEEPS_TEXT);
            default -> new StoredType(ColumnType.TEXT, declared, KEEPS_TEXT);
        };
    }
}
