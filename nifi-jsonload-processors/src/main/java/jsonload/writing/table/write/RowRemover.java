package jsonload.writing.table.write;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Misfit;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Deletes stored rows of one table that no row of an input names, with their children. */
final class RowRemover {
    static final int KEYS_PER_PAGE = 65_536;
    private static final String ALL = "1 = 1";

    /** A row of the table. Its key is empty if it has a null in it, or cannot be read. The text is that of one more column. */
    record Stored(List<Object> key, @Nullable String text) {}

    private final Database database;
    private final Dialect dialect;
    private final WritePlan plan;
    private final Table table;

    RowRemover(Database database, WritePlan plan) {
        this.database = database;
        this.dialect = database.dialect();
        this.plan = plan;
        this.table = plan.table;
    }

    void removeAll() throws SQLException {
        for (ChildDeleter children : deleters()) {
            children.deleteWhere(ALL, database.sql());
        }
        delete(ALL);
    }

    /** Fails if a row that stays would change too. */
    void removeWhere(String condition) throws SQLException {
        for (ChildDeleter children : deleters()) {
            if (children.canJoin()) {
                children.deleteWhere(condition, database.sql());
            } else {
                deleteByKeys(children, condition);
            }
        }
        List<String> before = countReferences(condition);
        delete(condition);
        if (!countReferences(condition).equals(before)) {
            throw new LoadFailure("A row that stays in " + table.name()
                    + " refers to one that the input lacks, and deleting that would change or delete it too");
        }
    }

    private List<ChildDeleter> deleters() {
        return plan.children.stream()
                .map(child -> new ChildDeleter(dialect, plan, List.of(child)))
                .toList();
    }

    /** How many rows stay, and how many values they have in each column that refers to the table itself. It is empty where no column does. */
    private List<String> countReferences(String condition) throws SQLException {
        List<String> columns = referringColumns();
        return columns.isEmpty()
                ? List.of()
                : database.sql()
                        .groups("SELECT 0, count(*)" + dialect.each(columns, ", count(%s)", "") + " FROM "
                                + dialect.quote(table.name()) + " WHERE NOT (" + condition + ")"
                                + dialect.readingLatest())
                        .getOrDefault("0", List.of());
    }

    private List<String> referringColumns() {
        return table.constraints().selfReferences().stream()
                .flatMap(key -> key.columns().stream())
                .distinct()
                .toList();
    }

    /** It is empty for a key that has a null in it, or that cannot be read. */
    private List<Object> keyIn(ResultSet row, List<ValueConverter> converters) throws SQLException {
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < plan.key.length; i++) {
            String text = StatementWriter.textOf(
                    row, i + 1, table.columns().get(plan.key[i]).type());
            key.add(text == null ? Misfit.MISSING : converters.get(i).parse(text));
        }
        return key.stream().anyMatch(Misfit.class::isInstance) ? List.of() : key;
    }

    /** A null in such a column could cascade into another table. */
    private boolean mayBeReferredTo(TableColumn column) {
        return table.constraints().uniqueKeys().stream()
                .anyMatch(key -> key.columns().contains(column.name())
                        && !referringColumns().containsAll(key.columns()));
    }

    /** MariaDB and MySQL check foreign keys after each deleted row. So references among the rows are first set to null where possible, and the remaining rows are deleted before those that they refer to. */
    private void delete(String condition) throws SQLException {
        List<String> referring = referringColumns();
        List<String> nullable = table.namesOf(table.indexesOf(
                column -> column.nullable() && referring.contains(column.name()) && !mayBeReferredTo(column)));
        String update =
                nullable.isEmpty() || table.has(Table.Trait.TRIGGERS) ? null : dialect.updateWherePossible(table);
        if (update != null) {
            database.sql().execute(update + dialect.each(nullable, "%s = NULL", ", ") + " WHERE " + condition);
        }
        String unreferred = referring.isEmpty() ? null : dialect.deleteUnreferred(table);
        for (int deleted = 1; unreferred != null && deleted > 0; ) {
            deleted = database.sql().execute(unreferred + " WHERE " + condition);
        }
        database.sql().execute(dialect.delete(table) + " WHERE " + condition);
    }

    /** For a link whose values must be converted here. */
    private void deleteByKeys(ChildDeleter children, String condition) throws SQLException {
        try (StatementWriter statements = new StatementWriter(database, plan)) {
            for (long offset = 0, count = KEYS_PER_PAGE; count == KEYS_PER_PAGE; offset += count) {
                List<Stored> page = read(condition, plan.key[0], offset);
                count = page.size();
                children.delete(
                        page.stream()
                                .map(Stored::key)
                                .filter(key -> !key.isEmpty())
                                .toList(),
                        statements);
            }
        }
    }

    /** The offset of the last page of all the rows. */
    long lastPage() throws SQLException {
        return database.sql().number("SELECT count(*) FROM " + dialect.quote(table.name()) + dialect.readingLatest())
                / KEYS_PER_PAGE
                * KEYS_PER_PAGE;
    }

    /** A page of all the rows in the order of their keys, with one more column. */
    List<Stored> read(int column, long offset) throws SQLException {
        return read(ALL, column, offset);
    }

    private List<Stored> read(String condition, int column, long offset) throws SQLException {
        List<ValueConverter> converters = IntStream.of(plan.key)
                .mapToObj(table.columns()::get)
                .map(each -> new ValueConverter(each.stored(), each))
                .toList();
        String key = table.namesOf(plan.key).stream()
                .map(name -> dialect.quote(table.name()) + "." + dialect.quote(name))
                .collect(Collectors.joining(", "));
        return database.sql()
                .query(
                        "SELECT " + dialect.readable(table, ArrayUtils.add(plan.key, column)) + " FROM "
                                + dialect.quote(table.name()) + " WHERE " + condition + " ORDER BY " + key + " LIMIT "
                                + KEYS_PER_PAGE + " OFFSET " + offset + dialect.readingLatest(),
                        row -> new Stored(keyIn(row, converters), row.getString(plan.key.length + 1)));
    }
}
