package jsonload.writing.database.mysql;

import java.sql.SQLException;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.SqlErrors;
import org.jspecify.annotations.Nullable;

/** Puts together the parts that know MariaDB and MySQL. */
public final class MySql {
    private MySql() {}

    /** Null for a server that speaks their protocol, but does not know their session's variables. */
    public static @Nullable Database open(Sql sql) throws SQLException {
        MySqlSession session;
        try {
            session = MySqlSession.of(sql);
        } catch (SQLException e) {
            if (new MySqlErrors().causeOf(e) == SqlErrors.Cause.TRANSIENT || !sql.isConnected()) {
                throw e;
            }
            return null;
        }
        Dialect dialect = new MySqlDialect(session);
        return new Database(
                sql,
                dialect,
                new MySqlBinder(session),
                new MySqlErrors(),
                new MySqlCatalog(sql, dialect, session),
                new MySqlTransaction(sql, dialect, session));
    }
}
