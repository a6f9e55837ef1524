package jsonload.writing.database.sqlite;

import java.util.List;
import java.util.Set;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

final class SqliteDialect extends Dialect {
    SqliteDialect() {
        super("SQLite", "\"");
    }

    @Override
    public String insert(Table table, List<String> columns) {
        return aborting(table, super.insert(table, columns));
    }

    @Override
    public String update(Table table) {
        return aborting(table, super.update(table));
    }

    private static String aborting(Table table, String statement) {
        return table.has(Table.Trait.CONFLICT_CLAUSES) ? statement.replaceFirst(" ", " OR ABORT ") : statement;
    }

    /** SQLite does not accept DEFAULT among a statement's values, so the column's default expression is repeated there. */
    @Override
    public String defaultOf(TableColumn column) {
        return column.has(TableColumn.Trait.GENERATED) ? "NULL" : "(" + column.defaultSql() + ")";
    }

    @Override
    public int rowsPerStatement(boolean upserts) {
        return 32;
    }

    @Override
    protected List<String> addColumns(String alter, List<String> definitions) {
        return definitions.stream()
                .map(definition -> alter + " ADD COLUMN " + definition)
                .toList();
    }

    /** The word TEXT gives a JSON column the affinity that leaves its numbers alone. */
    @Override
    protected String typeFor(NewColumn column, int keySize) {
        return switch (column.type()) {
            case ColumnType.Decimal decimal when column.inferred() -> column.fitsDouble() ? "numeric" : "text";
            case ColumnType.Binary binary -> "blob";
            case ColumnType.Json json -> "json text";
            case ColumnType.ArrayOf array -> "json text";
            case ColumnType.Timestamp timestamp -> "datetime";
            // INTEGER PRIMARY KEY would make up a key for a row that lacks one.
            case ColumnType.Whole whole -> "bigint";
            default -> super.typeFor(column, keySize);
        };
    }

    /** A table may be created with these names for the row's id, but not altered to have them. */
    @Override
    public Set<String> reservedNames(Table table) {
        return table.isAbsent() ? Set.of() : Set.of("oid", "rowid", "_rowid_");
    }

    @Override
    protected StoredType widestDecimal() {
        return new StoredType(new ColumnType.AnyDecimal(), "numeric", SqliteCatalog.KEEPS_NUMBER);
    }

    @Override
    public @Nullable String widen(Table table, List<TableColumn> columns) {
        return null;
    }

    /** Dates that were stored before the widening are text without a time of day. So in a key column, a timestamp at midnight is written as a plain date too, or it would not match them. */
    @Override
    public TableColumn asWidened(TableColumn column, boolean isInKey) {
        StoredType wider = widerTypeOf(column);
        if (wider == null) {
            return column;
        }
        boolean dropsMidnight = isInKey && column.type().equals(ColumnType.DATE);
        return new TableColumn(
                column.name(),
                dropsMidnight ? wider.withPlaceholder("rtrim(replace(? || '|', ' 00:00:00|', ''), '|')") : wider,
                wider.name(),
                column.nullable(),
                column.defaultSql(),
                column.traits());
    }

    /** A transaction that writes has the whole file to itself. */
    @Override
    public String readingForUpdate() {
        return "";
    }

    @Override
    public String exactText(String text) {
        return text + " COLLATE BINARY";
    }

    @Override
    public String union(List<String> queries) {
        return String.join(" UNION ALL ", queries);
    }

    @Override
    public String updateWherePossible(Table table) {
        return "UPDATE OR IGNORE " + quote(table.name()) + " SET ";
    }
}
