package jsonload.database.mysql;

import java.sql.SQLException;
import jsonload.database.Database;
import jsonload.database.Dialect;
import jsonload.database.Sql;

/** Puts together the parts that know MariaDB and MySQL. */
public final class MySql {
    private MySql() {}

    public static Database open(Sql sql) throws SQLException {
        MySqlSession session = MySqlSession.of(sql);
        Dialect dialect = new MySqlDialect(
                session, sql.connection().getMetaData().getDriverName().contains("MariaDB"));
        return new Database(
                sql,
                dialect,
                new MySqlBinder(session),
                new MySqlErrors(),
                new MySqlCatalog(sql, dialect, session.isMariaDb()),
                new MySqlTransaction(sql, session));
    }
}
