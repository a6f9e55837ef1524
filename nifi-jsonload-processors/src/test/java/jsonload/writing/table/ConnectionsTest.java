package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import jsonload.nifi.PutDatabaseJson;
import jsonload.testing.CuttingProxy;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What goes wrong with a connection, a pool or a lock is never blamed on a row, and loses none. */
class ConnectionsTest extends TableTest {
    private CuttingProxy throughProxy() throws IOException {
        int port = URI.create(database.url.substring("jdbc:".length())).getPort();
        CuttingProxy proxy = new CuttingProxy(port);
        String url =
                database.url.replace(":" + port, ":" + proxy.port()) + (database.isMySql() ? "&sslMode=DISABLED" : "");
        database.opener = () -> DriverManager.getConnection(url);
        return proxy;
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES,insert", "POSTGRES,upsert", "MARIADB,insert", "MARIADB,upsert", "MARIADB,delete"})
    void aConnectionThatIsCutAtAnyPointGoesToRetry(ScratchDatabase.Kind kind, String operation) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n > 0))");
        try (CuttingProxy proxy = throughProxy()) {
            TestRunner runner = runner("Operation=" + operation, "Label=l");
            String input = rows(1500, i -> "{'id':" + i + ",'n':" + (i == 1400 ? 0 : 1) + "}");
            String route = "retry";
            for (int pieces = 0; route.equals("retry"); pieces += 1 + pieces / 8) {
                proxy.cutsAfter = sent -> false;
                database.getConnection().close();
                AtomicInteger left = new AtomicInteger(pieces);
                proxy.cutsAfter = sent -> left.getAndDecrement() == 0;
                Outcome outcome = load(runner, input, Map.of());
                assertNotEquals("failure", outcome.route(), outcome.messages());
                route = outcome.route();
            }
            proxy.cutsAfter = sent -> false;
            database.closeConnections();
            assertRows(operation.equals("delete") ? "0" : "1499", "SELECT count(*) FROM t");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "POSTGRES|MARIADB")
    void aCommitWithoutAnAnswerIsRetriedOnlyUnderALabel(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT)");
        check("success", "{'id':0}", "Label=first");
        database.closeConnections();
        try (CuttingProxy proxy = throughProxy()) {
            proxy.cutsAfter = sent -> sent.toUpperCase(Locale.ROOT).contains("\0COMMIT")
                    || sent.toUpperCase(Locale.ROOT).matches("(?s).*[^O]COMMIT");
            assertStops("may be in the table", "{'id':1}");
            check("retry", "{'id':2}", "Label=l");
        }
    }

    @Test
    void mySqlsDriverKeepsTextWithoutBackslashEscapes() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "CREATE TABLE t (k VARCHAR(9) CHARACTER SET latin1 PRIMARY KEY, j JSON)");
        String url = database.url.replace("jdbc:mariadb:", "jdbc:mysql:")
                + "&sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES";
        database.opener = () -> DriverManager.getConnection(url);
        check(
                "success",
                "{'k':'é\\\\a','j':['é']}{'k':'ü\\\\b'}{'k':'Ü\\\\B','op':'d'}",
                "Operation=upsert",
                "Delete When=op = 'd'",
                "Label=l");
        assertRows("é\\a|[\"é\"]", "SELECT * FROM t");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES,1", "POSTGRES,200", "MARIADB,200", "SQLITE,1"})
    void stoppingEndsAWaitForALock(ScratchDatabase.Kind kind, int count) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY)");
        try (Connection holder = DriverManager.getConnection(database.url);
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (0)");
            TestRunner runner = runner();
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(() ->
                    assertDoesNotThrow(() -> load(runner, rows(count, i -> "{'id':" + i + "}"), Map.of())));
            while (database.inUse.get() == 0) {
                Thread.sleep(10);
            }
            ((PutDatabaseJson) runner.getProcessor()).stopWaiting();
            assertEquals("retry", outcome.get(20, TimeUnit.SECONDS).shown());
        }
        assertRows("0", "SELECT count(*) FROM t");
    }

    @Test
    void poolsWithOneUrlEachKeepTheirSchema() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "DROP SCHEMA IF EXISTS a, b CASCADE; CREATE SCHEMA a; CREATE SCHEMA b; CREATE TABLE a.t (id INT); CREATE TABLE b.t (id INT)");
        TestRunner runner = runner();
        for (String schema : List.of("a", "b", "a")) {
            database.query("SELECT set_config('search_path', '" + schema + "', false)");
            check("success", runner, "{'id':1}");
        }
        assertRows("2|1", "SELECT (SELECT count(*) FROM a.t), (SELECT count(*) FROM b.t)");
    }

    @Test
    void aSecondCopyOfSqliteIsRefusedWhileTheFirstHasTheFileOpen() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT)");
        check("success", "{'id':1}");
        URL jar = org.sqlite.JDBC.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader copy = new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader())) {
            Driver driver =
                    (Driver) copy.loadClass("org.sqlite.JDBC").getConstructor().newInstance();
            ScratchDatabase second = new ScratchDatabase(ScratchDatabase.Kind.SQLITE, folder);
            second.opener = () -> driver.connect(database.url, new Properties());
            TestRunner runner = second.runner(new PutDatabaseJson());
            assertTrue(check("failure", runner, "{'id':2}").messages().contains("same pool"));
            database.closeConnections();
            check("success", runner, "{'id':3}");
            second.closeConnections();
        }
        assertRows("1 3", "SELECT id FROM t ORDER BY id");
    }

    /** A connection on which the calls that a test names fail. */
    private void failing(String parameter, BiPredicate<String, Object[]> fails) {
        database.opener = () -> {
            Connection real = DriverManager.getConnection(database.url + parameter);
            return (Connection) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                        if (fails.test(method.getName(), arguments)) {
                            throw new SQLException("not supported", "0A000");
                        }
                        return method.invoke(real, arguments);
                    });
        };
    }

    @Test
    void aServerThatOnlySpeaksTheProtocolGetsInserts() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INT PRIMARY KEY)");
        failing(
                "&ApplicationName=other",
                (method, arguments) -> method.equals("prepareStatement")
                        && arguments[0].toString().contains("pg_attribute"));
        check("success 2:database", "{'id':1}{'id':1}{'id':2}");
        assertStops("only inserts", "{'id':1}", "Operation=upsert");
        assertRows("1 2", "SELECT id FROM t ORDER BY id");
    }

    @Test
    void aDriverNeedNotReleaseSavepoints() throws Exception {
        open(ScratchDatabase.Kind.H2, "CREATE TABLE t (id INT PRIMARY KEY)");
        failing("", (method, arguments) -> method.equals("releaseSavepoint"));
        check("success 2:database", "{'id':1}{'id':1}{'id':2}{'id':3}");
    }
}
