package jsonload.database.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.database.Dialect;
import jsonload.database.Sql;
import jsonload.database.StoredType;
import jsonload.database.Table;
import jsonload.database.TableCatalog;
import jsonload.database.TableColumn;
import jsonload.database.TableName;
import jsonload.fault.Fault;
import jsonload.fault.LoadFailure;
import jsonload.name.SqlNames;
import jsonload.type.ColumnType;
import jsonload.type.Storage;
import org.jspecify.annotations.Nullable;

/** Describes a table of PostgreSQL from its system catalogs. */
final class PostgresCatalog extends TableCatalog {
    /** A change to a catalog's row gives that row a new xmin. */
    static final String VERSION = """
            SELECT concat_ws(' ', c.oid, c.xmin, (SELECT sum(xmin::text::bigint) FROM pg_attribute WHERE attrelid = c.oid),
            (SELECT sum(xmin::text::bigint) FROM pg_index WHERE indrelid = c.oid), (SELECT sum(xmin::text::bigint) FROM pg_enum))
            FROM pg_class c WHERE c.oid = to_regclass(?)""";

    /** What a type modifier counts before a length or a precision. */
    private static final int HEADER = 4;

    private static final int MICRO_DIGITS = 6;

    private record Attribute(
            String name,
            long type,
            int modifier,
            String sqlType,
            boolean notNull,
            @Nullable String defaultSql,
            boolean computed) {}

    private record Type(String name, String kind, String category, long base, int modifier, long element) {}

    private final Sql sql;
    private final Dialect dialect;
    private final Map<Long, Type> types = new HashMap<>();

    PostgresCatalog(Sql sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
    }

    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        return sql.query("""
                SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE relkind IN ('r', 'p', 'v', 'f') AND lower(relname::text) = lower(?)
                AND coalesce(lower(nspname::text) = lower(?::text), pg_table_is_visible(c.oid))""", row -> new TableName(row.getString(1), row.getString(2)), name, schema);
    }

    @Override
    public TableName newName(@Nullable String schema, String name) throws SQLException {
        if (name.getBytes(UTF_8).length > SqlNames.MAX_LENGTH) {
            throw new LoadFailure("PostgreSQL would cut the Table Name " + Fault.quote(name) + " to "
                    + SqlNames.MAX_LENGTH + " bytes");
        }
        return new TableName(sql.text("SELECT coalesce(?::text, current_schema())", schema), name);
    }

    @Override
    public @Nullable String version(TableName table) throws SQLException {
        return sql.text(VERSION, dialect.quote(table));
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        String quoted = dialect.quote(table);
        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
        sql.texts("""
                SELECT unnest(ARRAY[CASE WHEN relkind IN ('v', 'f') OR relhasrules OR relrowsecurity THEN 'NO_COPY' END,
                CASE WHEN relkind IN ('v', 'f') OR relhasrules OR EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisunique AND NOT indimmediate) THEN 'NO_UPSERT' END,
                CASE WHEN relkind = 'v' OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal) THEN 'TRIGGERS' END,
                  CASE WHEN EXISTS (SELECT FROM pg_constraint WHERE condeferred) THEN 'DEFERRED_CHECKS' END])
                FROM pg_class c WHERE c.oid = to_regclass(?)""", quoted).forEach(trait -> traits.add(Table.Trait.valueOf(trait)));
        // A view's column may have its table's default, which the view does not show.
        List<Attribute> attributes = sql.query(
                """
                SELECT attname, atttypid::bigint, atttypmod, format_type(atttypid, atttypmod), attnotnull,
                CASE WHEN attidentity <> '' THEN ? ELSE coalesce(pg_get_expr(adbin, adrelid), typdefault, CASE WHEN relkind = 'v' THEN 'DEFAULT' END) END,
                attgenerated <> '' OR (relkind = 'v' AND NOT relhastriggers AND NOT pg_column_is_updatable(attrelid, attnum, true) AND pg_relation_is_updatable(attrelid, false) = 28)
                FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
                WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""",
                row -> new Attribute(
                        row.getString(1),
                        row.getLong(2),
                        row.getInt(3),
                        row.getString(4),
                        row.getBoolean(5),
                        row.getString(6),
                        row.getBoolean(7)),
                TableColumn.GENERATED,
                quoted);
        List<TableColumn> columns = new ArrayList<>();
        for (Attribute each : attributes) {
            if (!each.computed) {
                String defaultSql = each.defaultSql != null && each.defaultSql.startsWith("nextval(")
                        ? TableColumn.GENERATED
                        : each.defaultSql;
                columns.add(new TableColumn(
                        each.name, stored(each.type, each.modifier), each.sqlType, !each.notNull, defaultSql));
            }
        }
        Map<String, List<String>> keys = sql.groups("""
                SELECT CASE WHEN indisprimary THEN 'primary' ELSE indexrelid::text END, attname
                FROM pg_index CROSS JOIN unnest(indkey::int2[]) WITH ORDINALITY AS k(number, place) JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL AND place <= indnkeyatts ORDER BY place""", quoted);
        return new Table(
                table,
                columns,
                attributes.stream()
                        .filter(Attribute::computed)
                        .map(Attribute::name)
                        .toList(),
                keys.getOrDefault("primary", List.of()),
                keys.values().stream().map(Set::copyOf).toList(),
                traits);
    }

    private StoredType stored(long oid, int modifier) throws SQLException {
        Type type = types.get(oid);
        if (type == null) {
            type = sql.query(
                            "SELECT CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname ELSE '' END, typtype, typcategory, typbasetype::bigint, typtypmod, typelem::bigint FROM pg_type WHERE oid = ?::oid",
                            row -> new Type(
                                    row.getString(1),
                                    row.getString(2),
                                    row.getString(3),
                                    row.getLong(4),
                                    row.getInt(5),
                                    row.getLong(6)),
                            oid)
                    .getFirst();
            types.put(oid, type);
        }
        if (type.kind.equals("d")) {
            return stored(type.base, type.modifier);
        } else if (type.kind.equals("e")) {
            return new StoredType(
                    new ColumnType.Symbol(sql.texts(
                            "SELECT enumlabel FROM pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder", oid)),
                    "enum");
        } else if (type.category.equals("A")) {
            return new StoredType(
                    new ColumnType.ArrayOf(stored(type.element, modifier).type(), true), "array");
        }
        ColumnType own = typeOf(type, modifier);
        // Undecoded text has no escape, and so no NUL.
        Storage.Check check = StoredType.requiringText(
                Long.MAX_VALUE, text -> text.indexOf('\0') < 0, "text without the character NUL");
        if (type.name.equals("name")) {
            check = StoredType.requiringText(
                    0,
                    text -> text.getBytes(UTF_8).length <= SqlNames.MAX_LENGTH,
                    "at most " + SqlNames.MAX_LENGTH + " bytes");
        }
        return new StoredType(own, type.name, own instanceof ColumnType.Text ? check : null);
    }

    private static ColumnType typeOf(Type type, int modifier) {
        int digits = modifier < 0 ? MICRO_DIGITS : modifier;
        return switch (type.name) {
            case "bool" -> ColumnType.BOOLEAN;
            case "int2" -> ColumnType.Whole.signed(Short.SIZE);
            case "int4" -> ColumnType.Whole.signed(Integer.SIZE);
            case "int8" -> ColumnType.LONG;
            case "float4", "float8" -> new ColumnType.Floating(type.name.equals("float4"));
            // The scale is the low eleven bits, with a sign.
            case "numeric" ->
                modifier < HEADER
                        ? new ColumnType.AnyDecimal()
                        : new ColumnType.Decimal((modifier - HEADER) >> 16, (modifier - HEADER) << 21 >> 21, true);
            case "varchar", "bpchar" -> modifier < HEADER ? ColumnType.TEXT : new ColumnType.Text(modifier - HEADER);
            case "json", "jsonb" -> ColumnType.JSON;
            case "date" -> ColumnType.DATE;
            case "time" -> new ColumnType.Time(digits);
            case "timestamp", "timestamptz" -> new ColumnType.Timestamp(type.name.equals("timestamptz"), digits);
            case "uuid" -> new ColumnType.Uuid();
            case "bytea" -> new ColumnType.Binary();
            case "char" -> new ColumnType.Text(1);
            default -> type.category.equals("S") ? ColumnType.TEXT : new ColumnType.Other();
        };
    }
}
