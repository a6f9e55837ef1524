package jsonload.writing.database.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Stage;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;

/**
 * A temporary table that lasts until the commit. One serves all the batches for a table, because the server keeps its lock on each
 * temporary table until then, even on one that was dropped.
 */
final class PostgresStage extends PostgresCopy implements Stage {
    private final String name;
    private final String number;
    private final String create;

    private PostgresStage(Sql sql, Dialect dialect, CopyApi api, Table table, TableName stage, String number)
            throws SQLException {
        super(sql, dialect, api, table, stage, List.of(number));
        this.name = dialect.quote(stage);
        this.number = dialect.quote(number);
        Map<String, List<String>> collations = sql.groups("""
                SELECT attname, format(' COLLATE %s.%I', collnamespace::regnamespace, collname)
                FROM pg_attribute JOIN pg_collation c ON c.oid = attcollation WHERE attrelid = to_regclass(?)""", dialect.quote(table.name()));
        String columns = table.columns().stream()
                .map(column -> dialect.quote(column.name()) + " " + column.sqlType()
                        + String.join("", collations.getOrDefault(column.name(), List.of())))
                .collect(Collectors.joining(", "));
        this.create = "CREATE TEMP TABLE IF NOT EXISTS %s (%s, %s integer) ON COMMIT DROP"
                .formatted(name, columns, this.number);
    }

    /** The index tells apart the stages of one transaction. */
    static Stage of(Sql sql, Dialect dialect, CopyApi api, Table table, int index) throws SQLException {
        String number = OwnTable.PREFIX + "row";
        while (table.names().contains(number)) {
            number += "_";
        }
        return new PostgresStage(
                sql, dialect, api, table, new TableName("pg_temp", OwnTable.PREFIX + "rows_" + index), number);
    }

    /** Going back to a savepoint may have undone the making of the table. */
    @Override
    public void start(int[] columns) throws SQLException {
        sql.execute(create + "; TRUNCATE " + name);
        super.start(columns);
    }

    @Override
    public int firstFailing(List<Constraints.Check> checks) throws SQLException {
        if (checks.isEmpty()) {
            return -1;
        }
        String failing =
                checks.stream().map(check -> "NOT (" + check.sql() + ")").collect(Collectors.joining(" OR "));
        return (int) sql.number("SELECT coalesce(min(" + number + "), -1) FROM " + name + " " + PostgresConstraints.ROW
                + " WHERE " + failing);
    }

    @Override
    public long insertAll(int[] columns, String onConflict, boolean inOrder) throws SQLException {
        List<String> names = table.namesOf(columns);
        return sql.execute(dialect.insert(table, names) + "SELECT " + dialect.each(names, "%s", ", ") + " FROM " + name
                + (inOrder ? " ORDER BY " + number : "") + onConflict);
    }

    @Override
    public long updateAll(int[] columns, int[] key) throws SQLException {
        return sql.execute("UPDATE " + dialect.quote(table.name()) + " t SET "
                + dialect.each(table.namesOf(columns), "%s = s.%s", ", ") + " FROM " + joinedBy(key));
    }

    @Override
    public long deleteAll(int[] key) throws SQLException {
        return sql.execute(dialect.delete(table) + " t USING " + joinedBy(key));
    }

    private String joinedBy(int[] key) {
        return name + " s WHERE " + dialect.each(table.namesOf(key), "t.%s = s.%s", " AND ");
    }
}
