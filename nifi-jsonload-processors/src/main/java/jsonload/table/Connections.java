package jsonload.table;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import jsonload.database.Database;
import jsonload.database.DatabaseFailure;
import jsonload.database.Sql;
import jsonload.database.SqlErrors;
import jsonload.database.mysql.MySql;
import jsonload.database.postgres.Postgres;
import jsonload.database.sqlite.Sqlite;
import jsonload.fault.LoadFailure;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Takes connections from a pool, and tells what kind of database each leads to. */
public final class Connections {
    private Connections() {}

    public static Database open(Supplier<Connection> pool) {
        Connection connection;
        try {
            connection = pool.get();
        } catch (RuntimeException e) {
            throw new DatabaseFailure("The pool gives no connection: " + ExceptionUtils.getRootCauseMessage(e), true);
        }
        Sql sql = new Sql(connection);
        try {
            return switch (connection.getMetaData().getDatabaseProductName()) {
                case "PostgreSQL" -> Postgres.open(sql);
                case "MariaDB", "MySQL" -> MySql.open(sql);
                case "SQLite" -> Sqlite.open(sql);
                default -> Database.standard(sql);
            };
        } catch (SQLException e) {
            throw closing(connection, new SqlErrors().failure(e));
        }
    }

    private static LoadFailure closing(Connection connection, LoadFailure failure) {
        try {
            connection.close();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }
}
