package jsonload.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import jsonload.fault.Spelling;
import jsonload.type.ColumnType;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Describes a table of any database through JDBC's metadata. */
final class JdbcCatalog extends TableCatalog {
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
                if ("YES".equals(facts.get("IS_GENERATEDCOLUMN")) && !column.isGenerated()) {
                    computed.add(column.name());
                } else {
                    columns.add(column);
                }
            }
        }
        return new Table(table, columns, computed, List.of(), List.of(), Set.of());
    }

    private static TableColumn column(UnaryOperator<String> facts) {
        String sqlType = facts.apply("TYPE_NAME");
        int size = NumberUtils.toInt(facts.apply("COLUMN_SIZE"));
        ColumnType type = typeOf(
                NumberUtils.toInt(facts.apply("DATA_TYPE")),
                sqlType,
                size,
                NumberUtils.toInt(facts.apply("DECIMAL_DIGITS"), -1));
        String defaultSql =
                facts.apply("IS_AUTOINCREMENT").equals("YES") ? TableColumn.GENERATED : facts.apply("COLUMN_DEF");
        return new TableColumn(
                facts.apply("COLUMN_NAME"),
                new StoredType(type, Spelling.fold(sqlType)),
                sqlType,
                !facts.apply("IS_NULLABLE").equals("NO"),
                defaultSql.isEmpty() ? null : defaultSql);
    }

    /** The digits are negative when the driver does not tell them. */
    private static ColumnType typeOf(int jdbcType, String name, int size, int digits) {
        int fraction = digits < 0 ? 6 : Math.min(digits, ColumnType.NANO_DIGITS);
        if (name.equalsIgnoreCase("JSON")) {
            return ColumnType.JSON;
        }
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> ColumnType.BOOLEAN;
            // TINYINT is signed in some databases and not in others, which is left to them.
            case Types.TINYINT, Types.SMALLINT -> ColumnType.Whole.signed(Short.SIZE);
            case Types.INTEGER -> ColumnType.Whole.signed(Integer.SIZE);
            case Types.BIGINT -> ColumnType.LONG;
            case Types.DECIMAL, Types.NUMERIC ->
                size > 0 && digits >= 0 ? new ColumnType.Decimal(size, digits, true) : new ColumnType.AnyDecimal();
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
            case Types.TIME -> new ColumnType.Time(fraction);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                new ColumnType.Timestamp(jdbcType == Types.TIMESTAMP_WITH_TIMEZONE, fraction);
            default -> new ColumnType.Other();
        };
    }
}
