package jsonload.writing.database.sqlite;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;

/** SQLite checks a deferred foreign key only at the commit, where it names no row. Temporary triggers check it row by row. */
final class DeferredForeignKeys {
    private record Pair(
            String child, String from, String parent, String to, String onDelete, String onUpdate, int id) {}

    private final Sql sql;
    private final Dialect dialect;
    private final List<String> triggers = new ArrayList<>();

    DeferredForeignKeys(Sql sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
    }

    void checkAtOnce(Table table) throws SQLException {

        String name = table.name().name();
        Map<List<Object>, List<Pair>> keys = sql
                .query(
                        """
                SELECT m.name, k."from", k."table", coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1), ''), k.on_delete, k.on_update, k.id
                FROM sqlite_master m, pragma_foreign_key_list(m.name) k
                WHERE m.type = 'table' AND m.sql LIKE '%DEFERRED%' AND (m.name = ?1 OR k."table" = ?1 COLLATE NOCASE) AND (SELECT foreign_keys FROM pragma_foreign_keys)""",
                        row -> new Pair(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getString(6),
                                row.getInt(7)),
                        name)
                .stream()
                .collect(Collectors.groupingBy(pair -> List.of(pair.child, pair.id)));
        for (List<Pair> key : keys.values()) {
            Pair any = key.getFirst();
            if (any.child.equals(name)) {
                String orphan = "%s AND NOT EXISTS (SELECT 1 FROM %s p WHERE %s)"
                        .formatted(
                                each(key, "NEW.%1$s IS NOT NULL"),
                                dialect.quote(any.parent),
                                each(key, "p.%2$s = NEW.%1$s"));
                refuse("INSERT", name, orphan);
                refuse("UPDATE", name, orphan);
            }
            String hasChild = "EXISTS (SELECT 1 FROM %s c WHERE %s)"
                    .formatted(dialect.quote(any.child), each(key, "c.%1$s = OLD.%2$s"));
            if (any.parent.equalsIgnoreCase(name) && any.onDelete.equals("NO ACTION")) {
                refuse("DELETE", name, hasChild);
            }
            if (any.parent.equalsIgnoreCase(name) && any.onUpdate.equals("NO ACTION")) {
                refuse("UPDATE", name, "NOT (" + each(key, "NEW.%2$s IS OLD.%2$s") + ") AND " + hasChild);
            }
        }
    }

    private String each(List<Pair> key, String format) {
        return key.stream()
                .map(pair -> format.formatted(dialect.quote(pair.from), dialect.quote(pair.to)))
                .collect(Collectors.joining(" AND "));
    }

    private void refuse(String event, String table, String condition) throws SQLException {
        triggers.add("jsonload_foreign_key_" + triggers.size());
        sql.execute(
                "CREATE TEMP TRIGGER %s AFTER %s ON main.%s WHEN %s BEGIN SELECT RAISE(ABORT, 'FOREIGN KEY constraint failed'); END"
                        .formatted(triggers.getLast(), event, dialect.quote(table), condition));
    }

    /** A rollback drops the triggers by itself. */
    void forget() {
        triggers.clear();
    }

    void stopChecking() throws SQLException {
        while (!triggers.isEmpty()) {
            sql.execute("DROP TRIGGER IF EXISTS temp." + triggers.removeLast());
        }
    }
}
