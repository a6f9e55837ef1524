package jsonload.database;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.apache.commons.lang3.StringUtils;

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

    /** The URL without its parameters and credentials. */
    public String address() {
        try {
            return withoutCredentials(url());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static String withoutCredentials(String url) {
        int parameters = StringUtils.indexOfAny(url, '?', ';');
        String address = parameters < 0 ? url : url.substring(0, parameters);
        return address.contains("@") ? address.replaceFirst("(?<=//|thin:).*@", "") : address;
    }

    public DatabaseFailure failure(SQLException error) {
        return errors.failure(error);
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
