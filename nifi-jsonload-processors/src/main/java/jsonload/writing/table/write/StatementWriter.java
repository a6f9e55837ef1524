package jsonload.writing.table.write;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.ParameterBinder;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Statements;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/** Inserts, upserts and deletes rows by SQL statements, which every database takes. */
final class StatementWriter implements RowWriter {
    private static final int ROWS_PER_PART = 1024;

    /** Below every database's limit on the parameters of a statement. */
    private static final int MAX_PARAMETERS = 30_000;

    /** Of the rows' text in one statement, well below MySQL's smallest usual packet. */
    private static final int MAX_BYTES = 256 * 1024;

    enum Update {
        DONE,
        /** By a trigger. */
        DROPPED,
        NOT_STORED
    }

    private final Sql sql;
    private final Dialect dialect;
    private final ParameterBinder binder;
    private final WritePlan plan;
    private final Table table;
    private final RowSql text;
    private final Statements statements;
    private @Nullable PreparedStatement batched;

    /** The columns of the UPDATE that is running, or that has just failed. Empty for any other statement. */
    private int[] updating = {};

    StatementWriter(Database database, WritePlan plan) {
        this.sql = database.sql();
        this.dialect = database.dialect();
        this.binder = database.binder();
        this.plan = plan;
        this.table = plan.table;
        this.text = new RowSql(database, plan.table);
        this.statements = new Statements(sql);
    }

    @Override
    public int startPart(List<PendingRow> rows) {
        return Math.min(rows.size(), ROWS_PER_PART);
    }

    @Override
    public int write(List<PendingRow> rows) throws SQLException {
        updating = new int[0];
        int dropped = 0;
        for (int from = 0, to; from < rows.size(); from = to) {
            to = from + 1;
            while (to < rows.size() && plan.areAlike(rows.get(from), rows.get(to))) {
                to++;
            }
            List<PendingRow> alike = rows.subList(from, to);
            dropped +=
                    alike.getFirst().deletes() ? delete(alike) : plan.onlyInserts() ? insert(alike, "") : upsert(alike);
        }
        return dropped;
    }

    @Override
    public @Nullable Suspect recover(SQLException error) throws SQLException {
        batched = null;
        // After an error, drivers differ in what state they leave a statement in.
        statements.close();
        return null;
    }

    /** Runs the statement that has failed again, in a form that affects no rows. If that fails too, the row is not at fault. */
    void runWithout(PendingRow row) throws SQLException {
        if (row.deletes()) {
            sql.execute(dialect.delete(table) + " WHERE 1 = 0");
        } else if (updating.length > 0) {
            sql.execute(
                    dialect.update(table) + dialect.each(table.namesOf(updating), "%s = %s", ", ") + " WHERE 1 = 0");
        } else {
            List<String> columns = table.namesOf(presentIn(List.of(row)));
            sql.execute(
                    dialect.insert(table, columns) + dialect.noRows(table, columns) + plan.onConflict(row, dialect));
        }
    }

    private int delete(List<PendingRow> rows) throws SQLException {
        int dropped = 0;
        String plain = null;
        for (PendingRow row : rows) {
            boolean isPlain = plan.hasPlainKey(row);
            String delete = isPlain && plain != null ? plain : dialect.delete(table) + text.where(row, plan.key);
            plain = isPlain ? delete : plain;
            PreparedStatement statement = next(delete);
            text.bindWhere(statement, 1, row, plan.key);
            if (table.has(Table.Trait.DROPS_ROWS)) {
                dropped += execute(statement) == 0 && exists(row, plan.key) ? 1 : 0;
            } else {
                addBatch(statement);
            }
        }
        executeBatch();
        return dropped;
    }

    private int upsert(List<PendingRow> rows) throws SQLException {
        PendingRow first = rows.getFirst();
        int[] updated = plan.updatedBy(first);
        String onConflict = plan.onConflict(first, dialect);

        // An upsert that sets nothing counts no row, just as when a trigger drops it.
        boolean uncounted = updated.length == 0 && table.has(Table.Trait.DROPS_ROWS);
        if (!plan.hasKey(first)
                || (plan.isComplete(first)
                        && !table.has(Table.Trait.NO_UPSERT)
                        && !plan.setsFixedColumn(first)
                        && !uncounted)) {
            return insert(rows, onConflict);
        }
        int dropped = 0;
        for (PendingRow row : rows) {
            dropped += switch (updateStored(row)) {
                case DONE -> 0;
                case DROPPED -> 1;
                case NOT_STORED -> insertUnstored(row, onConflict);
            };
        }
        return dropped;
    }

    private int insertUnstored(PendingRow row, String onConflict) throws SQLException {
        if (row.mustBeStored()) {
            throw new RowRefusal(
                    "the event lacks a large value that has not changed, and the table has no row to take it from. Set REPLICA IDENTITY FULL on the source table, or take a new snapshot");
        }
        return insert(List.of(row), plan.setsFixedColumn(row) ? "" : onConflict);
    }

    /** Applies an upsert only if the table has its key. */
    Update updateStored(PendingRow row) throws SQLException {
        int[] updated = plan.updatedBy(row);
        int[] matched = plan.matchedBy(row);
        if (updated.length > 0 && update(row, updated, matched) > 0) {
            return Update.DONE;
        }
        // A MySQL connection may be set to count only the rows that an UPDATE changes.
        if (!exists(row, matched)) {
            return Update.NOT_STORED;
        }
        return updated.length > 0 && table.has(Table.Trait.DROPS_ROWS) ? Update.DROPPED : Update.DONE;
    }

    private int update(PendingRow row, int[] updated, int[] matched) throws SQLException {
        PreparedStatement statement =
                next(dialect.update(table) + text.assignments(row, updated) + text.where(row, matched));
        text.bindWhere(statement, text.bindValues(statement, 1, row, updated), row, matched);
        updating = updated;
        int count = execute(statement);
        updating = new int[0];
        return count;
    }

    private boolean exists(PendingRow row, int[] matched) throws SQLException {
        return select(new int[0], row, matched, dialect.readingLatest()) != null;
    }

    /** What the stored row with this one's key has in some columns, as text. Null when there is none. That row is locked. */
    @Nullable
    String @Nullable [] readStored(PendingRow row, int[] columns) throws SQLException {
        return select(columns, row, plan.key, dialect.readingForUpdate());
    }

    private @Nullable String @Nullable [] select(int[] columns, PendingRow row, int[] matched, String locking)
            throws SQLException {
        String list = columns.length == 0 ? "1" : dialect.readable(table, columns);
        PreparedStatement statement =
                next("SELECT " + list + " FROM " + dialect.quote(table.name()) + text.where(row, matched) + locking);
        text.bindWhere(statement, 1, row, matched);
        return firstRowOf(statement, columns);
    }

    private @Nullable String @Nullable [] firstRowOf(PreparedStatement query, int[] columns) throws SQLException {
        try (ResultSet found = sql.run(query::cancel, query::executeQuery)) {
            @Nullable String[] values = found.next() ? new String[columns.length] : null;
            for (int i = 0; values != null && i < values.length; i++) {
                values[i] = textOf(found, i + 1, table.columns().get(columns[i]).type());
            }
            return values;
        }
    }

    /** Drivers print bytes and booleans in forms of their own, which are not those of the input. */
    static @Nullable String textOf(ResultSet row, int index, ColumnType type) throws SQLException {
        String text = type instanceof ColumnType.Binary
                ? Base64.getEncoder().encodeToString(Objects.requireNonNullElse(row.getBytes(index), new byte[0]))
                : type instanceof ColumnType.Bool ? String.valueOf(row.getBoolean(index)) : row.getString(index);
        return row.wasNull() ? null : text;
    }

    private int insert(List<PendingRow> rows, String onConflict) throws SQLException {
        int[] present = presentIn(rows);
        int[] defaulted = IntStream.of(present)
                .filter(i -> table.columns().get(i).hasDefault())
                .toArray();
        String head = dialect.insert(table, table.namesOf(present)) + "VALUES ";
        int most = plan.writesRowsApart()
                ? 1
                : Math.clamp(MAX_PARAMETERS / present.length, 1, dialect.rowsPerStatement(!onConflict.isEmpty()));
        boolean counts = table.has(Table.Trait.DROPS_ROWS);
        Map<Integer, String> byCount = new HashMap<>();
        int dropped = 0;
        for (int from = 0, count; from < rows.size(); from += count) {
            count = countFor(rows.subList(from, Math.min(from + most, rows.size())), !onConflict.isEmpty());
            List<PendingRow> part = rows.subList(from, from + count);
            Function<Integer, String> statementFor = size -> part.stream()
                    .map(row -> text.values(row, present))
                    .collect(Collectors.joining(", ", head, onConflict));
            PreparedStatement statement = next(
                    allHave(part, defaulted)
                            ? byCount.computeIfAbsent(count, statementFor)
                            : statementFor.apply(count));
            int parameter = 1;
            for (PendingRow row : part) {
                parameter = text.bindValues(statement, parameter, row, present);
            }
            if (most == 1 && rows.size() > 1 && !counts) {
                addBatch(statement);
            } else {
                int stored = execute(statement);
                dropped += counts ? Math.max(count - stored, 0) : 0;
            }
        }
        executeBatch();
        return dropped;
    }

    /** Inserts a row, and gives what it then has in some columns, as text. Null when a trigger has dropped it. */
    @Nullable
    String @Nullable [] insertReturning(PendingRow row, int[] columns) throws SQLException {
        updating = new int[0];
        int[] present = presentIn(List.of(row));
        String returning = dialect.returning(table, columns);
        PreparedStatement statement = next(dialect.insert(table, table.namesOf(present)) + "VALUES "
                + text.values(row, present) + Objects.toString(returning, ""));
        text.bindValues(statement, 1, row, present);
        if (returning != null) {
            return firstRowOf(statement, columns);
        }
        execute(statement);
        String number = sql.text("SELECT last_insert_id()");
        return IntStream.of(columns)
                .mapToObj(i -> table.columns().get(i).has(TableColumn.Trait.GENERATED) ? number : null)
                .toArray(String[]::new);
    }

    /** Runs a statement that is about no single row, with these slots for its parameters. */
    void run(String statement, List<Object> parameters) throws SQLException {
        PreparedStatement prepared = next(statement);
        for (int i = 0; i < parameters.size(); i++) {
            binder.bind(prepared, i + 1, parameters.get(i));
        }
        execute(prepared);
    }

    /** The columns that any of the rows sets. At least one, since a statement needs that. */
    private int[] presentIn(List<PendingRow> rows) {
        int[] present = IntStream.range(0, table.columns().size())
                .filter(i -> rows.stream().anyMatch(row -> row.slots()[i] != null))
                .toArray();
        return present.length > 0 ? present : new int[] {0};
    }

    private static boolean allHave(List<PendingRow> rows, int[] columns) {
        for (int column : columns) {
            for (PendingRow row : rows) {
                if (!row.hasValue(column)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * How many of these rows go in one statement: a power of two, so that few statements are prepared. PostgreSQL refuses a
     * statement that would change one row twice.
     */
    private int countFor(List<PendingRow> rows, boolean upserts) {
        Set<Object> keys = new HashSet<>();
        int count = 0;
        for (long bytes = 0; count < rows.size(); count++) {
            bytes += rows.get(count).text().length();
            if ((upserts && !keys.add(rows.get(count).valuesIn(plan.key))) || (bytes > MAX_BYTES && count > 0)) {
                break;
            }
        }
        return Integer.highestOneBit(count);
    }

    /** The statement for the next row. The rows that wait in the batch of another go first. */
    private PreparedStatement next(String statement) throws SQLException {
        PreparedStatement prepared = statements.get(statement);
        if (prepared != batched) {
            executeBatch();
        }
        return prepared;
    }

    private int execute(PreparedStatement statement) throws SQLException {
        int count = sql.run(statement::cancel, statement::executeUpdate);
        // The statement stays open, and would hold on to a long value.
        statement.clearParameters();
        return count;
    }

    private void addBatch(PreparedStatement statement) throws SQLException {
        statement.addBatch();
        batched = statement;
    }

    private void executeBatch() throws SQLException {
        PreparedStatement statement = batched;
        if (statement != null) {
            sql.run(statement::cancel, statement::executeBatch);
            batched = null;
        }
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
