package jsonload.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;

/** The table t in a scratch database, and a pool of one connection to it. The servers are those that .ci/with-databases starts. */
final class Destination extends AbstractControllerService implements DBCPService {
    private static final String COLUMNS =
            "(id bigint%s, customer text, street text, qty int, price double precision, gift boolean, comment text, weight double precision, placed %s)";

    enum Kind {
        POSTGRES,
        MARIADB,
        SQLITE;

        boolean isAvailable() {
            return this == SQLITE || System.getenv("JSONLOAD_" + this + "_URL") != null;
        }
    }

    private final Workload workload;
    private final Kind kind;
    private final Connection connection;

    Destination(Workload workload, Kind kind) throws SQLException, IOException {
        this.workload = workload;
        this.kind = kind;
        Path file = Files.createTempFile("bench", ".db");
        file.toFile().deleteOnExit();
        this.connection = DriverManager.getConnection(
                kind == Kind.SQLITE ? "jdbc:sqlite:" + file : System.getenv("JSONLOAD_" + kind + "_URL"));
    }

    /** Makes the table anew, unless the load is to. For an upsert or a delete it holds every key. */
    void reset(boolean stock) throws SQLException {
        boolean byKey = workload.ours.containsKey("Operation");
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS t");
            statement.execute("DROP TABLE IF EXISTS t__items");
            if (stock || !workload.ours.containsKey("Table Changes")) {
                statement.execute("CREATE TABLE t "
                        + COLUMNS.formatted(
                                byKey ? " PRIMARY KEY" : "", kind == Kind.MARIADB ? "datetime" : "timestamp"));
            }
            if (byKey) {
                statement.execute(
                        "INSERT INTO t (id) WITH RECURSIVE k (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM k WHERE n < 249) SELECT a.n * 250 + b.n FROM k a, k b");
            }
        }
    }

    @Override
    public Connection getConnection() {
        return (Connection) java.lang.reflect.Proxy.newProxyInstance(
                connection.getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        connection.setAutoCommit(true);
                        return null;
                    }
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }
}
