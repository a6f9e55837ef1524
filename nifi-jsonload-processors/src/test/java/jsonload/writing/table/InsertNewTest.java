package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InsertNewTest extends TableTest {

    private static final String NEW = "Operation=insert-new";

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aStoredKeyIsSkippedAndChangesNoChild(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner(NEW, "Table Changes=extend", "Key Columns=id", "Nested Values=tables");
        IntFunction<String> row = i -> "{'id':'k" + i % 150 + "','l':[{'n':" + i + "}]}";
        assertEquals("100 0 0 0", check("success", runner, rows(100, row)).counts());
        Outcome again = check("success", runner, rows(200, row));
        assertEquals("50 0 150 150", again.counts());
        assertEquals("50", again.attributes().get("jsonload.rows.children"));
        assertRows("150|149", "SELECT count(*), max(n) FROM t__l");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void onlyTheKeySkipsARow(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, code INT UNIQUE, n INT CHECK (n > 0)); INSERT INTO t VALUES (1, 1, 1)");
        assertEquals(
                "1 2 2 2",
                check(
                                "success 2:database 3:database",
                                "{'id':1,'n':0}{'id':2,'code':1}{'id':3,'n':0}{'id':3,'n':3}{'id':3,'n':4}",
                                NEW)
                        .counts());
        assertRows("1|1 3|3", "SELECT id, n FROM t ORDER BY 1");
        database.execute("CREATE TABLE keyless (id INT)");
        assertStops("no primary key", "{'id':1}", NEW, "Table Name=keyless");
    }

    @Test
    void aKeyThatTheDatabaseCannotReadCostsOneRow() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INET PRIMARY KEY)");
        check("success 8:database", rows(40, i -> "{'id':'" + (i == 7 ? "x" : "10.0.0." + i) + "'}"), NEW);
        assertEquals(
                "0 0 2 2",
                check("success", "{'id':'10.0.0.1/32'}{'id':'10.0.0.2'}", NEW).counts());
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void aKeyThatAnotherTaskStoresMeanwhileIsSkipped(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY)");
        TestRunner runner = runner(NEW);
        check("success", runner, "{'id':-1}");
        try (Connection other = DriverManager.getConnection(database.url);
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (5)");
            CompletableFuture<Void> commit = CompletableFuture.runAsync(
                    () -> assertDoesNotThrow(other::commit),
                    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS));
            assertEquals(
                    "19 0 1 1",
                    check("success", runner, rows(20, i -> "{'id':" + i + "}")).counts());
            commit.join();
        }
    }
}
