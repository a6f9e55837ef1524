package jsonload.writing.database.mysql;

import java.sql.SQLException;
import java.time.ZoneOffset;
import jsonload.writing.database.Sql;
import org.jspecify.annotations.Nullable;

/**
 * What a session was set to when it came from the pool, and what its server is.
 *
 * @param schema the connection's database, if it has one
 */
record MySqlSession(
        String mode,
        String zone,
        ZoneOffset offset,
        long maxPacket,
        boolean isMariaDb,
        @Nullable String schema,
        boolean lowersTableNames,
        boolean hasMariaDbDriver) {
    static MySqlSession of(Sql sql) throws SQLException {
        boolean hasMariaDbDriver =
                sql.connection().getMetaData().getDriverName().contains("MariaDB");
        return sql.query(
                        "SELECT @@sql_mode, @@time_zone, timestampdiff(SECOND, utc_timestamp(), now()), @@max_allowed_packet, version(), database(), @@lower_case_table_names",
                        row -> new MySqlSession(
                                row.getString(1),
                                row.getString(2),
                                ZoneOffset.ofTotalSeconds(row.getInt(3)),
                                row.getLong(4),
                                row.getString(5).contains("MariaDB"),
                                row.getString(6),
                                row.getInt(7) == 1,
                                hasMariaDbDriver))
                .getFirst();
    }

    /** In this mode MySQL's driver writes a text that holds a quote or a backslash as a binary literal. */
    boolean sendsTextAsBytes() {
        return !hasMariaDbDriver && mode.contains("NO_BACKSLASH_ESCAPES");
    }
}
