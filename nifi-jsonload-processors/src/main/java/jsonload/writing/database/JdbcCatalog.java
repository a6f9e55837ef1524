package jsonload.writing.database;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.reading.json.Syntax;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Describes a table of any database through JDBC's metadata. */
final class JdbcCatalog extends TableCatalog {
    /** Some drivers give the type BINARY with a huge size for bytes that are not padded. */
    private static final int MAX_PADDED_SIZE = 1 << 16;

    private final Connection connection;

    JdbcCatalog(Connection connection) {
        this.connection = connection;
    }

    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        String wanted = schema != null ? schema : connection.getSchema();
        return Sql.all(
                        connection.getMetaData().getTables(connection.getCatalog(), null, null, null),
                        row -> new TableName(row.getString("TABLE_SCHEM"), row.getString("TABLE_NAME")))
                .stream()
                .filter(table -> table.schema() == null || table.schema().equalsIgnoreCase(wanted))
                .toList();
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        List<String> computed = new ArrayList<>();
        try (ResultSet row =
                connection.getMetaData().getColumns(connection.getCatalog(), table.schema(), table.name(), null)) {
            Map<String, Object> facts = new HashMap<>();
            while (row.next()) {
                // Drivers differ in which facts they give, and some allow each to be read only once, in order.
                for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                    facts.put(
                            row.getMetaData().getColumnLabel(i).toUpperCase(Locale.ROOT),
                            Objects.requireNonNullElse(row.getString(i), ""));
                }
                // The names are patterns, in which _ stands for any character.
                if (!table.name().equals(facts.get("TABLE_NAME"))
                        || (table.schema() != null && !table.schema().equals(facts.get("TABLE_SCHEM")))) {
                    continue;
                }
                TableColumn column = column(name -> facts.getOrDefault(name, "").toString());
                if ("YES".equals(facts.get("IS_GENERATEDCOLUMN")) && !column.has(TableColumn.Trait.GENERATED)) {
                    computed.add(column.name());
                } else {
                    columns.add(column);
                }
            }
        }
        return new Table(
                table,
                columns,
                computed,
                new Constraints(List.of(), List.of(), foreignKeys(table, table), List.of(), Set.of()),
                Set.of());
    }

    @Override
    public List<Constraints.Reference> foreignKeys(TableName table, TableName parentTable) throws SQLException {
        Map<String, List<String>> pairs = new LinkedHashMap<>();
        try (ResultSet row =
                connection.getMetaData().getImportedKeys(connection.getCatalog(), table.schema(), table.name())) {
            while (row.next()) {
                if (parentTable.equals(new TableName(row.getString("PKTABLE_SCHEM"), row.getString("PKTABLE_NAME")))) {
                    String parent = row.getString("PKCOLUMN_NAME");
                    String own = row.getString("FKCOLUMN_NAME");
                    pairs.computeIfAbsent(Objects.toString(row.getString("FK_NAME"), ""), key -> new ArrayList<>())
                            .addAll(List.of(own, parent));
                }
            }
        } catch (SQLException unsupported) {
            // A database without foreign keys need not answer this.
            return List.of();
        }
        return Constraints.Reference.of(pairs);
    }

    private TableColumn column(UnaryOperator<String> facts) throws SQLException {
        String sqlType = facts.apply("TYPE_NAME");
        int size = NumberUtils.toInt(facts.apply("COLUMN_SIZE"));
        int jdbcType = NumberUtils.toInt(facts.apply("DATA_TYPE"));
        ColumnType type =
                typeOf(jdbcType, Spelling.fold(sqlType), size, NumberUtils.toInt(facts.apply("DECIMAL_DIGITS"), -1));
        boolean generated = facts.apply("IS_AUTOINCREMENT").equals("YES");
        String defaultSql = generated ? TableColumn.UNKNOWN_DEFAULT : facts.apply("COLUMN_DEF");
        StoredType stored = new StoredType(type, Spelling.fold(sqlType), checkOf(type, jdbcType, sqlType, size));
        // H2 would take the text of a JSON value for a JSON string.
        boolean saysFormat = type instanceof ColumnType.Json
                && connection.getMetaData().getDatabaseProductName().equals("H2");
        return new TableColumn(
                facts.apply("COLUMN_NAME"),
                saysFormat ? stored.withPlaceholder("? FORMAT JSON") : stored,
                sqlType,
                !facts.apply("IS_NULLABLE").equals("NO"),
                defaultSql.isEmpty() ? null : defaultSql,
                generated ? Set.of(TableColumn.Trait.GENERATED) : Set.of());
    }

    /** Nothing tells how a type that is not known here reads a text, so it gets none. */
    private static Storage.@Nullable Check checkOf(ColumnType type, int jdbcType, String sqlType, int size) {
        if (type instanceof ColumnType.Other) {
            return StoredType.requiring(
                    String.class,
                    text -> false,
                    "null, since it is not known how this database reads a value for " + sqlType);
        } else if (type instanceof ColumnType.AnyDecimal && size > 0) {
            return StoredType.requiring(
                    BigDecimal.class,
                    number -> number.stripTrailingZeros().precision() <= size,
                    "at most " + size + " digits");
        }
        return type instanceof ColumnType.Binary && jdbcType == Types.BINARY && size < MAX_PADDED_SIZE
                ? StoredType.requiring(byte[].class, bytes -> bytes.length == size, size + " bytes")
                : null;
    }

    /** The digits are negative when the driver does not tell them. */
    private static ColumnType typeOf(int jdbcType, String name, int size, int digits) {
        int fraction = name.equals("date") ? 0 : digits < 0 ? 6 : Math.min(digits, ColumnType.NANO_DIGITS);
        if (name.equals("json") || name.equals("jsonb")) {
            return ColumnType.JSON;
        } else if (name.equals("uuid") || name.equals("uniqueidentifier")) {
            return new ColumnType.Uuid();
        } else if (name.startsWith("decfloat")) {
            return new ColumnType.AnyDecimal();
        }
        return switch (jdbcType) {
            case Types.BOOLEAN -> ColumnType.BOOLEAN;
            case Types.BIT -> size > 1 ? new ColumnType.Other() : ColumnType.BOOLEAN;
            // TINYINT is signed in some databases and not in others, which is left to them.
            case Types.TINYINT, Types.SMALLINT -> ColumnType.Whole.signed(Short.SIZE);
            case Types.INTEGER -> ColumnType.Whole.signed(Integer.SIZE);
            case Types.BIGINT -> ColumnType.LONG;
            case Types.DECIMAL, Types.NUMERIC ->
                size > 0 && size <= Syntax.MAX_NUMBER_LENGTH && digits >= 0
                        ? new ColumnType.Decimal(size, digits, true)
                        : new ColumnType.AnyDecimal();
            case Types.REAL -> new ColumnType.Floating(true);
            case Types.FLOAT, Types.DOUBLE -> ColumnType.DOUBLE;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> size > 0 ? new ColumnType.Text(size) : ColumnType.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> new ColumnType.Binary();
            case Types.DATE -> ColumnType.DATE;
            case Types.TIME -> name.equals("timetz") ? new ColumnType.Other() : new ColumnType.Time(fraction);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                new ColumnType.Timestamp(
                        jdbcType == Types.TIMESTAMP_WITH_TIMEZONE || name.equals("timestamptz"), fraction);
            default -> new ColumnType.Other();
        };
    }
}
