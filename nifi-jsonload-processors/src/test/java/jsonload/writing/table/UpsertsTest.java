package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UpsertsTest extends TableTest {
    private static final String UPSERT = "Operation=upsert";

    /** The count of versions that PostgreSQL has written shows that a key's rows were merged, without timing anything. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            n INT CHECK (n >= 0) → {'id':1,'n':%s}
            n INT, name TEXT NOT NULL DEFAULT 'x', mail TEXT UNIQUE → {'id':1,'n':%s,'mail':'m'}
            n INT REFERENCES p, seq SERIAL → {'id':1,'n':%s}
            n INT, other INT → {'id':1,'n':%s,'op':'u'}{'id':1,'other':1}{'id':2,'n':1}{'id':2,'op':'d'}
            """)
    void aKeyThatRepeatsIsWrittenOnceInABatch(String columns, String row) throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE p AS SELECT generate_series(0, 5000) AS id; ALTER TABLE p ADD PRIMARY KEY (id); CREATE TABLE t (id INT PRIMARY KEY, "
                        + columns + ")");
        check("success", rows(5000, row::formatted), UPSERT, "Delete When=op = 'd'");
        assertRows("1|4999|8192", "SELECT id, n, pg_relation_size('t') FROM t");
    }

    @Test
    void aRowThatIsMergedAwayIsStillJudged() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES (1); CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n >= 0), p INT REFERENCES p, ip inet, big INT, twice INT GENERATED ALWAYS AS (big * 2) STORED)");
        check(
                "success 101:database 201:database 301:database 401:database",
                rows(
                        500,
                        i -> "{'id':1,'n':%s,'p':%s,'ip':'%s','big':%s}"
                                .formatted(
                                        i == 100 ? -1 : i,
                                        i == 200 ? 2 : 1,
                                        i == 300 ? "no" : "::1",
                                        i == 400 ? Integer.MAX_VALUE : 1)),
                UPSERT);
        assertRows("499", "SELECT n FROM t");
    }

    @Test
    void manyBatchesTakeFewLocks() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT PRIMARY KEY, code INT UNIQUE); CREATE TABLE seen (locks BIGINT); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN IF NEW.code IN (999, 19900) THEN INSERT INTO seen SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid();END IF;RETURN NEW;END$$; CREATE TRIGGER g BEFORE INSERT OR UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f()");
        check("success", rows(20_000, i -> "{'id':" + i % 150 + ",'code':" + i + "}"), UPSERT);
        assertRows("t", "SELECT count(*) > 1 AND max(locks) - min(locks) < 10 FROM seen");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void whatARowLacksIsLeftAlone(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, qty INT, name VARCHAR(9) NOT NULL); INSERT INTO t VALUES (1, 5, 'a'), (2, 5, 'b'), (3, 5, 'c')");
        Outcome outcome = check(
                "success",
                "{'id':1}{'id':2,'a':{'qty':null}}{'id':3,'op':'d'}{'id':1,'op':'d','name':'x'}{'kind':'other'}",
                UPSERT,
                "Columns=qty = $.a.qty",
                "Delete When=op = 'd'",
                "Where=(id > 0 AND op IS NULL) OR name <> 'x'");
        assertEquals("2", outcome.attributes().get("jsonload.rows.filtered"));
        assertRows("1|5 2|null", "SELECT id, qty FROM t ORDER BY id");
    }

    @Test
    void aTriggerSeesALoneRowAsItSeesMany() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (id INT PRIMARY KEY, name TEXT, note TEXT); INSERT INTO t (id) VALUES (1), (2), (3); CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.name = lower(NEW.name)");
        check("success", "{'id':1,'name':'A'}{'id':2,'name':'B'}", UPSERT);
        check("success", "{'id':3,'name':'C'}", UPSERT);
        assertRows("a b c", "SELECT name FROM t ORDER BY id");
    }

    @Test
    void aRowThatIsDeletedWhileTheLoadWaitsIsInserted() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE); INSERT INTO t VALUES (1, 1)");
        try (Connection other = DriverManager.getConnection(database.url);
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("DELETE FROM t WHERE id = 1");
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(
                    () -> assertDoesNotThrow(() -> check("success", "{'id':9,'u':9}{'id':1,'u':2}", UPSERT)));
            while (!outcome.isDone()
                    && !statement
                            .executeQuery("SELECT 1 FROM information_schema.innodb_trx WHERE trx_state = 'LOCK WAIT'")
                            .next()) {
                Thread.sleep(200);
            }
            other.commit();
            outcome.get();
        }
        assertRows("1|2 9|9", "SELECT * FROM t ORDER BY id");
    }

    @Test
    void aValueForAnIdentityIsStoredButNeverChanged() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code TEXT UNIQUE, n INT)");
        check(
                "success 3:database",
                "{'id':5,'code':'c','n':1}{'id':5,'code':'c','n':2}{'id':6,'code':'c','n':3}",
                UPSERT,
                "Key Columns=code");
        assertRows("5|c|2", "SELECT * FROM t");
    }

    @Test
    void nullIsAKeyWhereTheIndexSaysSo() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (a INT, b INT, n INT, UNIQUE NULLS NOT DISTINCT (a, b))");
        check(
                "success",
                rows(300, i -> "{'a':" + i % 2 + ",'b':null,'n':" + i + "}") + "{'a':0,'op':'d'}",
                UPSERT,
                "Key Columns=a, b",
                "Delete When=op = 'd'");
        assertRows("1|null|299", "SELECT * FROM t");
    }

    @Test
    void aColumnMayBeRetypedBetweenLoads() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TYPE e AS ENUM ('1'); CREATE TABLE t (id INT PRIMARY KEY, s e)");
        TestRunner runner = runner(UPSERT);
        for (String change : List.of(
                "DROP TABLE t; DROP TYPE e; CREATE TYPE e AS ENUM ('1'); CREATE TABLE t (id INT PRIMARY KEY, s e)",
                "ALTER TABLE t ALTER s TYPE TEXT",
                "ALTER TABLE t ALTER s TYPE NUMERIC USING 1",
                "")) {
            for (int i = 0; i < 7; i++) {
                check("success", runner, "{'id':1,'s':'1'}");
            }
            database.execute(change);
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aKeyOfManyTextsCanBeCreated(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        check(
                "success",
                "{'a':'a','b':'b','c':'c','d':'d','e':'e','n':1}{'a':'a','b':'b','c':'c','d':'d','e':'e','n':2}",
                UPSERT,
                "Table Changes=create",
                "Key Columns=a, b, c, d, e");
        assertRows("2", "SELECT n FROM t");
    }
}
