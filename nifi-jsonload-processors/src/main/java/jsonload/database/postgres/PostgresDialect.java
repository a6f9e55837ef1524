package jsonload.database.postgres;

import java.util.List;
import java.util.Set;
import jsonload.database.Dialect;
import jsonload.database.NewColumn;
import jsonload.database.Table;
import jsonload.type.ColumnType;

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
    public Set<String> reservedNames() {
        return Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");
    }

    @Override
    protected String typeFor(NewColumn column, boolean inKey) {
        return switch (column.type()) {
            case ColumnType.Decimal decimal when column.inferred() -> "numeric";
            case ColumnType.Json json -> "jsonb";
            case ColumnType.ArrayOf array -> typeFor(new NewColumn(column.name(), array.element(), true), false) + "[]";
            default -> super.typeFor(column, inKey);
        };
    }
}
