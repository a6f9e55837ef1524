package jsonload.writing.database.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;

/** Reads what a table of PostgreSQL asks of its rows: keys, checks, triggers and indexes. */
final class PostgresConstraints {
    /** What the checks call the table that holds the rows which they judge. */
    static final String ROW = "jsonload_row_to_check";

    /** The bits of tgtype are 1 for each row, 2 for BEFORE and 64 for INSTEAD OF. */
    private static final String TRAITS = """
            WITH RECURSIVE tree(id) AS (SELECT to_regclass(?)::oid UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = id),
              triggers AS (SELECT tgtype FROM pg_trigger JOIN tree ON tgrelid = id WHERE NOT tgisinternal AND tgenabled <> 'D')
            SELECT unnest(ARRAY[
              CASE WHEN relkind IN ('v', 'f') OR relhasrules OR relrowsecurity THEN 'NO_COPY' END,
              CASE WHEN relkind IN ('v', 'f') OR relhasrules OR EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisunique AND NOT indimmediate) THEN 'NO_UPSERT' END,
              CASE WHEN relkind = 'v' OR EXISTS (SELECT FROM triggers) THEN 'TRIGGERS' END,
              CASE WHEN EXISTS (SELECT FROM triggers WHERE tgtype & 1 = 1 AND tgtype & 66 <> 0) THEN 'DROPS_ROWS' END,
              CASE WHEN EXISTS (SELECT FROM triggers WHERE tgtype & 67 = 1) THEN 'ONE_ROW_PER_STATEMENT' END,
              CASE WHEN relkind IN ('v', 'f') OR relhasrules OR relrowsecurity OR EXISTS (SELECT FROM triggers)
                OR EXISTS (SELECT FROM pg_constraint JOIN tree ON conrelid = id WHERE 0 = ANY (conkey) OR (id <> c.oid AND conislocal))
                OR EXISTS (SELECT FROM pg_index JOIN tree ON indrelid = id WHERE id <> c.oid AND indisunique AND indexrelid NOT IN (SELECT inhrelid FROM pg_inherits)) THEN 'HAS_UNKNOWN_DEPENDENTS' END,
              CASE WHEN EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND (indisexclusion OR (indisunique AND (indpred IS NOT NULL OR indexprs IS NOT NULL)))) THEN 'OTHER_CONFLICTS' END,
              CASE WHEN EXISTS (SELECT FROM pg_inherits WHERE inhrelid = c.oid) THEN 'INHERITS' END,
              CASE WHEN EXISTS (SELECT FROM pg_constraint WHERE confrelid = c.oid) THEN 'REFERRED_TO' END,
              CASE WHEN EXISTS (SELECT FROM pg_constraint WHERE condeferred) THEN 'DEFERRED_CHECKS' END])
            FROM pg_class c WHERE c.oid = to_regclass(?)""";

    /** The columns that a computed column, a partition key, or an index that is no plain key depends on. */
    private static final String COLUMNS_WITH_DEPENDENTS = """
            SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND (
              EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum AND (
                (classid = 'pg_attrdef'::regclass AND objid IN (SELECT oid FROM pg_attrdef WHERE adrelid = attrelid AND adnum <> attnum))
                OR (classid = 'pg_class'::regclass AND (objid = attrelid OR objid IN (
                  SELECT indexrelid FROM pg_index WHERE indrelid = attrelid AND (indexprs IS NOT NULL OR (indpred IS NOT NULL AND (indisunique OR indisexclusion))))))))
              OR EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND contype = 'x' AND attnum = ANY (conkey))
              OR EXISTS (SELECT FROM pg_partitioned_table WHERE partrelid = attrelid AND attnum = ANY (partattrs::int2[])))""";

    private final Sql sql;
    private final Dialect dialect;
    private final String table;

    /** Each foreign key as pairs of a column and its parent column, by "self", the parent if its rows can be read, or "hidden". */
    private final Map<String, Map<String, List<String>>> foreignKeys = new HashMap<>();

    private final Flags flags;

    /**
     * What pg_class says that a table may have. Planning a query of the catalog takes longer than many small loads, so none is run for what the
     * table cannot have.
     *
     * @param triggers those of foreign keys among them
     * @param isPlain whether it is an ordinary table without rules, policies, computed columns, partitions or heirs
     */
    record Flags(boolean indexes, boolean checks, boolean triggers, boolean isPlain) {
        /** The triggers of a partitioned table may be on its partitions alone. */
        boolean mayHaveForeignKeys() {
            return triggers || !isPlain;
        }
    }

    PostgresConstraints(Sql sql, Dialect dialect, TableName table, Flags flags) throws SQLException {
        this.sql = sql;
        this.dialect = dialect;
        this.table = dialect.quote(table);
        this.flags = flags;
        if (flags.mayHaveForeignKeys()) {
            readForeignKeys();
        }
    }

    private void readForeignKeys() throws SQLException {
        sql.query(
                """
                SELECT CASE WHEN confrelid = conrelid THEN 'self'
                    WHEN confmatchtype = 's' AND NOT p.relrowsecurity AND has_table_privilege(confrelid, 'SELECT') AND has_schema_privilege(p.relnamespace, 'USAGE')
                    THEN format('%s%s.%I', CASE WHEN p.relkind = 'r' THEN 'ONLY ' END, p.relnamespace::regnamespace, p.relname) ELSE 'hidden' END,
                  conname, a.attname, b.attname
                FROM pg_constraint JOIN pg_class p ON p.oid = confrelid CROSS JOIN unnest(conkey, confkey) AS k(own, parent)
                  JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = own JOIN pg_attribute b ON b.attrelid = confrelid AND b.attnum = parent
                WHERE conrelid = to_regclass(?) AND contype = 'f' AND (conparentid = 0 OR NOT p.relispartition)""",
                row -> foreignKeys
                        .computeIfAbsent(row.getString(1), parent -> new LinkedHashMap<>())
                        .computeIfAbsent(row.getString(2), key -> new ArrayList<>())
                        .addAll(List.of(row.getString(3), row.getString(4))),
                this.table);
    }

    Set<Table.Trait> traits() throws SQLException {
        if (flags.isPlain && !flags.indexes && !flags.checks && !flags.triggers) {
            return Set.of();
        }
        return sql.texts(TRAITS, table, table).stream()
                .map(Table.Trait::valueOf)
                .collect(Collectors.toSet());
    }

    Set<String> columnsWithDependents() throws SQLException {
        Set<String> columns =
                new HashSet<>(flags.isPlain && !flags.indexes ? List.of() : sql.texts(COLUMNS_WITH_DEPENDENTS, table));
        Constraints.Reference.of(foreignKeys.getOrDefault("hidden", Map.of()))
                .forEach(key -> columns.addAll(key.columns()));
        return columns;
    }

    Constraints read() throws SQLException {
        // NULLS NOT DISTINCT came with version 15, so its column is read in a way that older ones allow.
        Map<String, List<String>> keys = !flags.indexes ? Map.of() : sql.groups("""
                SELECT CASE WHEN indisprimary THEN 'primary' ELSE concat(indexrelid, ' ', to_jsonb(i) ->> 'indnullsnotdistinct') END, attname
                FROM pg_index i CROSS JOIN unnest(indkey::int2[]) WITH ORDINALITY AS k(number, place) JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL AND place <= indnkeyatts ORDER BY place""", table);
        List<Constraints.Check> checks = new ArrayList<>();
        Map<String, List<String>> conditions = !flags.checks ? Map.of() : sql.groups("""
                SELECT pg_get_expr(conbin, conrelid), attname FROM pg_constraint LEFT JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
                WHERE conrelid = to_regclass(?) AND contype = 'c'""", table);
        conditions.forEach((condition, columns) -> checks.add(new Constraints.Check(condition, Set.copyOf(columns))));
        foreignKeys.forEach((parent, own) -> {
            if (!parent.equals("self") && !parent.equals("hidden")) {
                Constraints.Reference.of(own).forEach(key -> checks.add(parentExists(parent, key)));
            }
        });
        return new Constraints(
                keys.getOrDefault("primary", List.of()),
                keys.entrySet().stream()
                        .map(key -> new Constraints.UniqueKey(
                                Set.copyOf(key.getValue()), key.getKey().endsWith("true")))
                        .toList(),
                Constraints.Reference.of(foreignKeys.getOrDefault("self", Map.of())),
                checks,
                !flags.mayHaveForeignKeys()
                        ? Set.of()
                        : Set.copyOf(sql.texts(
                                "SELECT relname FROM pg_constraint JOIN pg_class p ON p.oid = confrelid WHERE conrelid = to_regclass(?)",
                                table)));
    }

    private Constraints.Check parentExists(String parent, Constraints.Reference key) {
        StringJoiner equal = new StringJoiner(" AND ");
        for (int i = 0; i < key.columns().size(); i++) {
            equal.add("p." + dialect.quote(key.parentColumns().get(i)) + " = " + ROW + "."
                    + dialect.quote(key.columns().get(i)));
        }
        return new Constraints.Check(
                dialect.each(key.columns(), "%s IS NULL", " OR ") + " OR EXISTS (SELECT FROM " + parent + " p WHERE "
                        + equal + ")",
                Set.copyOf(key.columns()));
    }
}
