package jsonload.writing.database.postgres;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;

final class PostgresDialect extends Dialect {
    PostgresDialect() {
        super("PostgreSQL", "\"");
    }

    /** COPY takes a row's own value for an identity column, so statements do too. */
    @Override
    public String insert(Table table, List<String> columns) {
        return super.insert(table, columns) + "OVERRIDING SYSTEM VALUE ";
    }

    @Override
    public int rowsPerStatement(boolean upserts) {
        return 128;
    }

    @Override
    public boolean hasInstants() {
        return true;
    }

    @Override
    public Set<String> reservedNames(Table table) {
        return Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");
    }

    @Override
    protected String typeFor(NewColumn column, int keySize) {
        return switch (column.type()) {
            case ColumnType.Decimal decimal when column.inferred() -> "numeric";
            case ColumnType.Other other when other.equals(ColumnType.INTERVAL) -> other.name();
            case ColumnType.Binary binary -> "bytea";
            case ColumnType.Json json -> "jsonb";
            case ColumnType.ArrayOf array -> typeFor(new NewColumn(column.name(), array.element(), true), 0) + "[]";
            default -> super.typeFor(column, keySize);
        };
    }

    @Override
    public String noRows(Table table, List<String> columns) {
        return "SELECT NULL" + ", NULL".repeat(columns.size() - 1) + " WHERE false";
    }

    /** Every user who loads a table must follow its bindings, and they say no more than the system catalogs, which all can read. */
    @Override
    public List<String> grantReading(TableName table) {
        return List.of("GRANT SELECT ON " + quote(table) + " TO PUBLIC");
    }

    /** A row must fit in 8,160 bytes. This leaves room for its header, with a null bitmap for a thousand columns. */
    @Override
    public int maxRowBytes() {
        return 8008;
    }

    /** These allow for alignment. A value of no fixed size is moved out of the row only if it has more than 24 bytes. */
    @Override
    public int bytesInRow(ColumnType type) {
        return type instanceof ColumnType.Uuid ? 2 * Long.BYTES : type.hasFixedSize() ? Long.BYTES : 24;
    }

    @Override
    public String lookUpByArrays(Table table, int[] key, List<String> columns) {
        StringJoiner arrays = new StringJoiner(", ");
        StringJoiner parts = new StringJoiner(", ");
        StringJoiner equal = new StringJoiner(" AND ");
        for (int i : key) {
            TableColumn column = table.columns().get(i);
            arrays.add("?::text::" + column.sqlType() + "[]");
            parts.add("c" + i);
            equal.add("t." + quote(column.name()) + " = k.c" + i);
        }
        return "SELECT k.n - 1" + each(columns, ", t.%s", "") + " FROM unnest(" + arrays + ") WITH ORDINALITY k("
                + parts + ", n) JOIN " + quote(table.name()) + " t ON " + equal;
    }

    @Override
    protected String baseTypeOf(NewColumn column) {
        return column.type() instanceof ColumnType.Timestamp
                ? "timestamptz"
                : column.type() instanceof ColumnType.Whole ? "int8" : "text";
    }

    @Override
    protected StoredType storedTypeOf(NewColumn column, ColumnType type, int keySize) {
        return new StoredType(type, baseTypeOf(column), type instanceof ColumnType.Text ? PostgresTypes.NO_NUL : null);
    }
}
