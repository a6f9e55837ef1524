package jsonload.writing.database.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.SqlNames;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Finds and describes the tables of PostgreSQL from its system catalogs. */
final class PostgresCatalog extends TableCatalog {
    private static final String OWN_NAMES =
            Stream.of(OwnTable.values()).map(own -> "'" + own.tableName() + "'").collect(Collectors.joining(", "));

    /** A change to a catalog's row gives that row a new xmin. */
    private static final String VERSION = """
            SELECT concat_ws(' ', current_user, relnamespace::regnamespace, c.oid, c.xmin,
              (SELECT sum(xmin::text::bigint) FROM pg_attribute WHERE attrelid = c.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_index WHERE indrelid = c.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_constraint WHERE conrelid = c.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_trigger WHERE tgrelid = c.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_enum),
              (SELECT sum(o.oid::bigint) FROM pg_class o WHERE o.relnamespace = c.relnamespace AND o.relname IN (%s)))
            FROM pg_class c WHERE c.oid = to_regclass(?)""".formatted(OWN_NAMES);

    /** A view's column may have its table's default, which the view does not show. A domain's may change unseen. The default of a column that a grant leaves out must come from the database too. */
    private static final String COLUMNS = """
            SELECT attname, atttypid::bigint, atttypmod, format_type(atttypid, atttypmod), attnotnull,
              CASE WHEN attidentity = '' AND atthasdef AND has_column_privilege(attrelid, attnum, 'INSERT') = has_any_column_privilege(attrelid, 'INSERT')
                THEN pg_get_expr(adbin, adrelid) WHEN atthasdef OR attidentity <> '' OR typdefault IS NOT NULL OR relkind = 'v' THEN ? END,
              attgenerated <> '' OR (relkind = 'v' AND NOT relhastriggers AND NOT pg_column_is_updatable(attrelid, attnum, true) AND pg_relation_is_updatable(attrelid, false) = 28),
              attidentity::text, coalesce((SELECT collisdeterministic FROM pg_collation o WHERE o.oid = attcollation), true),
              EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND attnum = ANY (indkey::int2[])),
              relhasindex, relchecks > 0, relhastriggers,
              relkind = 'r' AND NOT (relhasrules OR relrowsecurity OR relhassubclass OR EXISTS (SELECT FROM pg_inherits WHERE inhrelid = c.oid)),
              %s
            FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
            WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""".formatted(PostgresTypes.FACTS);

    private record Attribute(
            String name,
            long type,
            int modifier,
            String sqlType,
            boolean notNull,
            @Nullable String defaultSql,
            boolean computed,
            String identity,
            boolean comparesBytes,
            boolean indexed,
            PostgresConstraints.Flags table,
            PostgresTypes.Type facts) {}

    private final Sql sql;
    private final Dialect dialect;

    PostgresCatalog(Sql sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
    }

    /** The server's lower() may know only ASCII, so letter case is compared here. */
    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        return sql.query("""
                SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE relkind IN ('r', 'p', 'v', 'f') AND length(relname::text) = length(?::text) AND (? OR pg_table_is_visible(c.oid))""", row -> new TableName(row.getString(1), row.getString(2)), name, schema != null).stream()
                .filter(table -> schema == null || schema.equalsIgnoreCase(table.schema()))
                .toList();
    }

    @Override
    public TableName newName(@Nullable String schema, String name) throws SQLException {
        if (name.getBytes(UTF_8).length > SqlNames.MAX_LENGTH) {
            throw new LoadFailure("PostgreSQL would cut the Table Name " + Fault.quote(name) + " to "
                    + SqlNames.MAX_LENGTH + " bytes");
        }
        return new TableName(sql.text("""
                SELECT coalesce((SELECT nspname::text FROM pg_namespace WHERE lower(nspname) = lower(s) ORDER BY nspname = s DESC LIMIT 1), s, current_schema())
                FROM (SELECT ?::text) AS given(s)""", schema), name);
    }

    @Override
    protected List<String> namesWithOwnPrefix(@Nullable String schema) throws SQLException {
        return sql.texts(
                "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = ? AND relname IN ("
                        + OWN_NAMES + ")",
                schema);
    }

    @Override
    public @Nullable String version(TableName table) throws SQLException {
        return sql.text(VERSION, dialect.quote(table));
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        List<Attribute> attributes = sql.query(
                COLUMNS,
                row -> new Attribute(
                        row.getString(1),
                        row.getLong(2),
                        row.getInt(3),
                        row.getString(4),
                        row.getBoolean(5),
                        row.getString(6),
                        row.getBoolean(7),
                        row.getString(8),
                        row.getBoolean(9),
                        row.getBoolean(10),
                        new PostgresConstraints.Flags(
                                row.getBoolean(11), row.getBoolean(12), row.getBoolean(13), row.getBoolean(14)),
                        PostgresTypes.Type.read(row, 15)),
                TableColumn.UNKNOWN_DEFAULT,
                dialect.quote(table));
        PostgresTypes types = new PostgresTypes(sql);
        attributes.forEach(each -> types.add(each.type, each.facts));
        PostgresConstraints constraints = new PostgresConstraints(sql, dialect, table, flagsOf(attributes));
        Set<String> withDependents = constraints.columnsWithDependents();
        List<TableColumn> columns = new ArrayList<>();
        List<String> computed = new ArrayList<>();
        for (Attribute each : attributes) {
            if (each.computed) {
                computed.add(each.name);
            } else {
                StoredType stored = types.of(each.type, each.modifier, each.sqlType);
                columns.add(new TableColumn(
                        each.name,
                        stored,
                        each.sqlType,
                        !each.notNull,
                        each.defaultSql,
                        traitsOf(each, stored, withDependents.contains(each.name))));
            }
        }
        return new Table(table, columns, computed, constraints.read(), constraints.traits());
    }

    private static PostgresConstraints.Flags flagsOf(List<Attribute> attributes) {
        if (attributes.isEmpty()) {
            return new PostgresConstraints.Flags(true, true, true, false);
        }
        PostgresConstraints.Flags own = attributes.getFirst().table;
        return new PostgresConstraints.Flags(
                own.indexes(),
                own.checks(),
                own.triggers(),
                own.isPlain() && attributes.stream().noneMatch(Attribute::computed));
    }

    private static Set<TableColumn.Trait> traitsOf(Attribute column, StoredType stored, boolean hasDependents) {
        Map<TableColumn.Trait, Boolean> traits = new EnumMap<>(Map.of(
                TableColumn.Trait.GENERATED,
                !column.identity.isEmpty()
                        || Objects.toString(column.defaultSql, "").contains("nextval("),
                TableColumn.Trait.FIXED,
                column.identity.equals("a"),
                TableColumn.Trait.COMPARES_EXACTLY,
                column.comparesBytes && PostgresTypes.comparesExactly(stored),
                TableColumn.Trait.HAS_UNKNOWN_DEPENDENTS,
                hasDependents,
                TableColumn.Trait.INDEXED,
                column.indexed));
        traits.values().removeIf(holds -> !holds);
        return traits.keySet();
    }

    /** An encoding that Java does not know is taken for ASCII. SQL_ASCII holds any bytes. */
    @Override
    public Charset charset() throws SQLException {
        String name = requireNonNull(sql.text("SHOW server_encoding"));
        return name.equals("SQL_ASCII")
                ? UTF_8
                : Charset.forName(name.replaceFirst("^WIN", "windows-").replace('_', '-'), US_ASCII);
    }

    /** A sequence that was made before version 10, or by hand, counts further than its column holds. */
    @Override
    public boolean isCounterExhausted(Table table, TableColumn column, SQLException error) throws SQLException {
        return "22003".equals(error.getSQLState())
                && column.type() instanceof ColumnType.Whole whole
                && sql.text("""
                        SELECT 1 FROM pg_sequences, pg_attrdef d, pg_attribute
                        WHERE attrelid = to_regclass(?) AND attname = ? AND adrelid = attrelid AND adnum = attnum AND last_value > ?
                          AND EXISTS (SELECT FROM pg_depend JOIN pg_class c ON c.oid = refobjid JOIN pg_namespace n ON n.oid = relnamespace
                            WHERE classid = 'pg_attrdef'::regclass AND objid = d.oid AND nspname = schemaname AND relname = sequencename)""", dialect.quote(table.name()), column.name(), whole.max()) != null;
    }

    @Override
    public List<Constraints.Reference> foreignKeys(TableName table, TableName parent) throws SQLException {
        return Constraints.Reference.of(sql.groups("""
                SELECT conname, a.attname, b.attname FROM pg_constraint CROSS JOIN unnest(conkey, confkey) AS k(own, parent)
                  JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = own
                  JOIN pg_attribute b ON b.attrelid = confrelid AND b.attnum = parent
                WHERE conrelid = to_regclass(?) AND confrelid = to_regclass(?) AND contype = 'f'""", dialect.quote(table), dialect.quote(parent)));
    }

    @Override
    public List<TableName> tablesStartingWith(TableName beside, String start) throws SQLException {
        return sql.query("""
                SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE nspname = ? AND relkind IN ('r', 'p') AND NOT relispartition AND position(lower(?) IN lower(relname)) = 1""", row -> new TableName(beside.schema(), row.getString(1)), beside.schema(), start);
    }
}
