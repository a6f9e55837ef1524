package jsonload.writing.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection. Values are always parameters. Another thread may cancel the statement that is running. */
public final class Sql {
    private static final int ANSWER_SECONDS = 10;

    private final Connection connection;
    private volatile @Nullable Running running;
    private volatile boolean cancelled;

    public interface Call<T> {
        T run() throws SQLException;
    }

    public interface Canceller {
        void cancel() throws SQLException;
    }

    private record Running(Canceller canceller, long since) {}

    public Sql(Connection connection) {
        this.connection = connection;
    }

    public Connection connection() {
        return connection;
    }

    /** Makes a call that may wait for a lock, in a way that {@link #cancelIfSlowerThan} can end. */
    public <T> T run(Canceller canceller, Call<T> call) throws SQLException {
        running = new Running(canceller, System.nanoTime());
        try {
            return call.run();
        } catch (SQLException e) {
            // Not every driver gives a cancelled statement a code, and the error must not be taken for a row's.
            if (cancelled) {
                throw new DatabaseFailure("The load was stopped while it waited for the database", true);
            }
            throw e;
        } finally {
            running = null;
        }
    }

    public void cancelIfSlowerThan(Duration patience) throws SQLException {
        Running current = running;
        if (current != null && System.nanoTime() - current.since > patience.toNanos()) {
            cancelled = true;
            current.canceller.cancel();
        }
    }

    /** Whether the connection still answers. */
    public boolean isConnected() {
        try {
            return connection.isValid(ANSWER_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }

    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Returns the count of the rows that it changed, where it has one. */
    public int execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // Quoted names may hold braces, which are not JDBC's escapes here.
            statement.setEscapeProcessing(false);
            run(statement::cancel, () -> statement.execute(sql));
            return statement.getUpdateCount();
        }
    }

    /** The rows of the first result that has any columns. */
    public <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            boolean found = run(statement::cancel, statement::execute);
            while (!found && statement.getUpdateCount() != -1) {
                found = statement.getMoreResults();
            }
            return found ? all(statement.getResultSet(), mapper) : List.of();
        }
    }

    /** The one number that a query gives. Its text is sent as it is, so it may hold question marks. */
    public long number(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return all(run(statement::cancel, () -> statement.executeQuery(sql)), row -> row.getLong(1))
                    .getFirst();
        }
    }

    /** The first column of each row, where it is not null. */
    public List<String> texts(String sql, @Nullable Object... parameters) throws SQLException {
        return query(sql, row -> Optional.ofNullable(row.getString(1)), parameters).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    public @Nullable String text(String sql, @Nullable Object... parameters) throws SQLException {
        return texts(sql, parameters).stream().findFirst().orElse(null);
    }

    /** The values of the other columns, for each value of the first, in the order of the rows. Null is given as an empty text. */
    public Map<String, List<String>> groups(String sql, @Nullable Object... parameters) throws SQLException {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        query(
                sql,
                row -> {
                    List<String> values = groups.computeIfAbsent(row.getString(1), group -> new ArrayList<>());
                    for (int i = 2; i <= row.getMetaData().getColumnCount(); i++) {
                        values.add(Objects.toString(row.getString(i), ""));
                    }
                    return values;
                },
                parameters);
        return groups;
    }

    static <T> List<T> all(ResultSet result, RowMapper<T> mapper) throws SQLException {
        try (result) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(mapper.map(result));
            }
            return rows;
        }
    }
}
