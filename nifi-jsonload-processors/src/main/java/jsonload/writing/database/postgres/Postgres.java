package jsonload.writing.database.postgres;

import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;

/** Puts together the parts that know PostgreSQL. */
public final class Postgres {
    private Postgres() {}

    public static Database open(Sql sql) {
        Dialect dialect = new PostgresDialect();
        return new Database(
                sql,
                dialect,
                new PostgresBinder(),
                new PostgresErrors(),
                new PostgresCatalog(sql, dialect),
                new PostgresTransaction(sql, dialect));
    }
}
