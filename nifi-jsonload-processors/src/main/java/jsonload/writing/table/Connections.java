package jsonload.writing.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.Sql;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.mysql.MySql;
import jsonload.writing.database.postgres.Postgres;
import jsonload.writing.database.sqlite.Sqlite;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Takes connections from a pool, and tells what kind of database each leads to. */
public final class Connections {
    /** Whether the server at a URL answers the catalog queries of the database that its driver takes it for, by a digest of that URL. */
    private static final Cache<UUID, Boolean> UNDERSTOOD = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(1024)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    private Connections() {}

    public static Database open(Supplier<Connection> pool) {
        Connection connection;
        try {
            connection = pool.get();
        } catch (RuntimeException e) {
            throw new DatabaseFailure("The pool gives no connection: " + ExceptionUtils.getRootCauseMessage(e), true);
        }
        try {
            return open(new Sql(connection));
        } catch (SQLException e) {
            throw closing(connection, new DatabaseFailure("The database says: " + new SqlErrors().messageOf(e), true));
        } catch (RuntimeException e) {
            throw closing(connection, e);
        }
    }

    private static Database open(Sql sql) throws SQLException {
        Database known = switch (sql.connection().getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> Postgres.open(sql);
            case "MariaDB", "MySQL" -> MySql.open(sql);
            case "SQLite" -> Sqlite.open(sql);
            default -> null;
        };
        return known != null && isUnderstood(known) ? known : Database.standard(sql);
    }

    private static boolean isUnderstood(Database database) throws SQLException {
        UUID url = database.id();
        Boolean understood = UNDERSTOOD.getIfPresent(url);
        if (understood == null) {
            understood = database.answersCatalog();
            UNDERSTOOD.put(url, understood);
        }
        return understood;
    }

    private static RuntimeException closing(Connection connection, RuntimeException failure) {
        try {
            connection.close();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }
}
