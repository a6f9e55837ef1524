package jsonload.writing.table.write;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.model.value.Slots;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.ParameterBinder;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;

/** The parts of a statement that stand for a row's values, and the parameters that go with them. */
final class RowSql {
    private final Dialect dialect;
    private final ParameterBinder binder;
    private final TableColumn[] columns;

    RowSql(Database database, Table table) {
        this.dialect = database.dialect();
        this.binder = database.binder();
        this.columns = table.columns().toArray(TableColumn[]::new);
    }

    /** One row of VALUES. */
    String values(PendingRow row, int[] indexes) {
        StringJoiner values = new StringJoiner(", ", "(", ")");
        for (int i : indexes) {
            values.add(valueOf(row, i));
        }
        return values.toString();
    }

    /** What follows SET. */
    String assignments(PendingRow row, int[] indexes) {
        return IntStream.of(indexes)
                .mapToObj(i -> dialect.quote(columns[i].name()) + " = " + valueOf(row, i))
                .collect(Collectors.joining(", "));
    }

    private String valueOf(PendingRow row, int column) {
        return takesDefault(row, column)
                ? dialect.defaultOf(columns[column])
                : columns[column].stored().placeholder();
    }

    private boolean takesDefault(PendingRow row, int column) {
        return !row.hasValue(column) && columns[column].hasDefault();
    }

    /** Binds what {@link #values} or {@link #assignments} needs, and returns the index of the next parameter. */
    int bindValues(PreparedStatement statement, int first, PendingRow row, int[] indexes) throws SQLException {
        int parameter = first;
        for (int i : indexes) {
            if (!takesDefault(row, i)) {
                binder.bind(statement, parameter++, row.slots()[i]);
            }
        }
        return parameter;
    }

    /** The clause that finds the stored row which has this row's values in these columns. */
    String where(PendingRow row, int[] indexes) {
        return IntStream.of(indexes)
                .mapToObj(i -> dialect.quote(columns[i].name())
                        + (Slots.unwrap(row.slots()[i]) == null
                                ? " IS NULL"
                                : " = " + columns[i].stored().placeholder()))
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
    }

    int bindWhere(PreparedStatement statement, int first, PendingRow row, int[] indexes) throws SQLException {
        int parameter = first;
        for (int i : indexes) {
            if (Slots.unwrap(row.slots()[i]) != null) {
                binder.bind(statement, parameter++, row.slots()[i]);
            }
        }
        return parameter;
    }
}
