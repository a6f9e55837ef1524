package jsonload.writing.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One connection, and the parts that know its kind of database. Closing it rolls back what is not committed. */
public record Database(
        Sql sql,
        Dialect dialect,
        ParameterBinder binder,
        SqlErrors errors,
        TableCatalog catalog,
        Transaction transaction)
        implements AutoCloseable {

    /** For a database of which only standard JDBC is known. */
    public static Database standard(Sql sql) throws SQLException {
        DatabaseMetaData facts = sql.connection().getMetaData();
        return new Database(
                sql,
                new Dialect(facts.getDatabaseProductName(), facts.getIdentifierQuoteString()),
                new ParameterBinder(),
                new SqlErrors(),
                new JdbcCatalog(sql.connection()),
                new Transaction(sql));
    }

    /** Tells databases apart, since a pool may lead to several. It may hold a password. */
    public String url() throws SQLException {
        return String.valueOf(sql.connection().getMetaData().getURL());
    }

    /** A digest of the URL, which can be kept without keeping a password. */
    public UUID id() throws SQLException {
        return UUID.nameUUIDFromBytes(url().getBytes(UTF_8));
    }

    /** The URL without its parameters and credentials. */
    public String address() {
        try {
            return withoutCredentials(url());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The schema of a table that is named without one. Null where the database has none, or does not tell. */
    public @Nullable String defaultSchema() {
        try {
            return catalog.newName(null, OwnTable.PREFIX).schema();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static String withoutCredentials(String url) {
        int parameters = StringUtils.indexOfAny(url, '?', ';');
        String address = parameters < 0 ? url : url.substring(0, parameters);
        return address.contains("@") ? address.replaceFirst("(?<=//|thin:).*@", "") : address;
    }

    /** Whether the server answers the catalog's queries at all. One that only speaks the protocol of another database may not. */
    public boolean answersCatalog() throws SQLException {
        try {
            TableName none = catalog.newName(null, OwnTable.PREFIX + "none");
            catalog.find(null, none.name());
            catalog.version(none);
            catalog.describe(none);
            return true;
        } catch (SQLException e) {
            if (errors.causeOf(e) == SqlErrors.Cause.TRANSIENT || !sql.isConnected()) {
                throw e;
            }
            return false;
        } finally {
            if (!sql.connection().getAutoCommit()) {
                sql.connection().rollback();
            }
        }
    }

    /** An instant as the bundle's own tables hold it. It is in UTC where the database has no type for instants. */
    public Object timeOf(Instant instant) {
        Instant micros = instant.truncatedTo(ChronoUnit.MICROS);
        return dialect.hasInstants() ? micros : LocalDateTime.ofInstant(micros, ZoneOffset.UTC);
    }

    /** Inserts one row into one of the bundle's own tables, with a value for each of its columns. */
    public void insert(Statements statements, TableName table, List<NewColumn> columns, @Nullable Object... values)
            throws SQLException {
        update(
                statements,
                dialect.insert(
                                Table.absent(table),
                                columns.stream().map(NewColumn::name).toList()) + "VALUES ("
                        + "?, ".repeat(columns.size() - 1) + "?)",
                values);
    }

    /** Runs a statement that changes rows, with these slots for its parameters. */
    public void update(Statements statements, String text, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = statements.get(text);
        for (int i = 0; i < values.length; i++) {
            binder.bind(statement, i + 1, values[i]);
        }
        sql.run(statement::cancel, statement::executeUpdate);
        transaction.keep();
    }

    /** Drivers have many errors for a connection that is cut, so the connection itself is asked too. */
    public DatabaseFailure failure(SQLException error) {
        return new DatabaseFailure(
                "The database says: " + errors.messageOf(error),
                errors.causeOf(error) == SqlErrors.Cause.TRANSIENT || !sql.isConnected());
    }

    @Override
    public void close() {
        Connection connection = sql.connection();
        try (connection) {
            transaction.end();
        } catch (SQLException lost) {
            // The load's outcome is settled by now, and the pool drops a connection that is broken.
            return;
        }
    }
}
