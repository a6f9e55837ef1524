package jsonload.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection. Values are always parameters. */
public record Sql(Connection connection) {
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // Quoted names may hold braces, which are not JDBC's escapes here.
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** The rows of the first result that has any columns. */
    public <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            boolean found = statement.execute();
            while (!found && statement.getUpdateCount() != -1) {
                found = statement.getMoreResults();
            }
            return found ? all(statement.getResultSet(), mapper) : List.of();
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

    /** The second column's values, for each value of the first, in the order of the rows. */
    public Map<String, List<String>> groups(String sql, @Nullable Object... parameters) throws SQLException {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        query(
                sql,
                row -> groups.computeIfAbsent(row.getString(1), group -> new ArrayList<>())
                        .add(Objects.toString(row.getString(2), "")),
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
