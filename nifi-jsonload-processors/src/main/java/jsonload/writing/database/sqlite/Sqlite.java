package jsonload.writing.database.sqlite;

import java.sql.SQLException;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;

/** Puts together the parts that know SQLite. */
public final class Sqlite {
    private Sqlite() {}

    public static Database open(Sql sql) throws SQLException {
        OpenFiles.claim(sql);
        Dialect dialect = new SqliteDialect();
        return new Database(
                sql,
                dialect,
                new SqliteBinder(),
                new SqliteErrors(),
                new SqliteCatalog(sql),
                new SqliteTransaction(sql, dialect));
    }
}
