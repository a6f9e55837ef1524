package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the database refuses costs one row, and any other fault costs none. */
class RefusalsTest extends TableTest {

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "POSTGRES|SQLITE")
    void aDeferredForeignKeyNamesItsRow(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES (1), (2); CREATE TABLE t (id INT PRIMARY KEY, p INT REFERENCES p DEFERRABLE INITIALLY DEFERRED)");
        check("success 2:database", "{'id':1,'p':1}{'id':2,'p':9}{'id':2,'p':1}{'id':3}{'id':4}");
        assertRows("1|1 2|1 3|null 4|null", "SELECT * FROM t ORDER BY id");
        check("success 1:database", "{'id':1}{'id':2}", "Operation=delete", "Table Name=p");
        assertRows("1", "SELECT * FROM p");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aTriggersErrorIsAReject(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT); "
                        + List.of(
                                        "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN IF NEW.id = 3 THEN RAISE 'no three';END IF;RETURN NEW;END$$; CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()",
                                        "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW IF NEW.id = 3 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no three';END IF",
                                        "CREATE TRIGGER g BEFORE INSERT ON t WHEN NEW.id = 3 BEGIN SELECT RAISE(FAIL, 'no three');END")
                                .get(kind.ordinal()));
        assertEquals(
                "the database refuses the row: no three",
                check("success 4:database", rows(6, i -> "{'id':" + i + "}"))
                        .rejects()
                        .getFirst()
                        .path("reason")
                        .asText());
        assertRows("0 1 2 4 5", "SELECT * FROM t ORDER BY id");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void rejectsKeepTheirOrderOverManyBatches(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT CHECK (id >= 0))");
        String input =
                rows(150_000, i -> i % 10_000 == 5 ? "{'id':-1}" : i % 10_000 == 7 ? "oops" : "{'id':" + i + "}");
        Outcome outcome = load(runner("Label=l"), input, Map.of());
        assertEquals(
                IntStream.range(0, 30)
                        .mapToObj(i -> i / 2 * 10_000 + 6 + i % 2 * 2 + (i % 2 == 0 ? "{\"id\":-1}" : "oops"))
                        .toList(),
                outcome.rejects().stream()
                        .map(reject -> reject.path("line") + reject.path("raw").asText())
                        .toList());
        assertRows("149970|30", "SELECT count(DISTINCT id), (SELECT count(*) FROM jsonload_rejects) FROM t");
        assertStops("Max Filter Ratio", input, "Max Filter Ratio=0.00015");
        assertRows("149970", "SELECT count(*) FROM t");
    }

    @Test
    void sqlitesConflictClausesDropNothingInSilence() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id INT UNIQUE ON CONFLICT IGNORE, n INT UNIQUE ON CONFLICT REPLACE)");
        check("success 2:database 3:database", "{'id':1,'n':1}{'id':1,'n':2}{'id':2,'n':1}");
    }

    @Test
    void viewsAndRowSecurityGetStatements() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE base (id INT CHECK (id > 0), s TEXT DEFAULT 'new'); CREATE VIEW t AS SELECT *, id * 2 AS twice FROM base; ALTER TABLE base ENABLE ROW LEVEL SECURITY");
        check("success 1:database", rows(5, i -> i == 2 ? "{'id':2,'s':'own'}" : "{'id':" + i + "}"));
        check("success 1:database", rows(5, i -> "{'id':" + i + "}"), "Table Name=BASE");
        assertRows("new|7 own|1", "SELECT s, count(*) FROM base GROUP BY s ORDER BY s");
    }

    @Test
    void aLockIsRetriedAndAMissingRightFails() throws Exception {
        open(ScratchDatabase.Kind.POSTGRES, "CREATE TABLE t (id INT)");
        try (Connection holder = database.getConnection();
                Statement statement = holder.createStatement()) {
            database.query("SELECT set_config('lock_timeout', '50', false)");
            statement.execute("BEGIN; LOCK t");
            TestRunner runner = runner();
            check("retry", runner, "oops\n" + rows(5, i -> "{'id':1}"));
            assertTrue(runner.getFlowFilesForRelationship("retry").getFirst().isPenalized());
            statement.execute("ROLLBACK");
        }
        database.query("SELECT set_config('role', 'pg_read_all_data', false)");
        assertStops("permission denied", rows(5, i -> "{'id':1}"));
    }

    @Test
    void aDuplicateThatEqualsTheCountersLastNumberIsARows() throws Exception {
        open(ScratchDatabase.Kind.MARIADB, "CREATE TABLE t (s TINYINT AUTO_INCREMENT PRIMARY KEY, id INT UNIQUE)");
        check("success 2:database", "{'id':127}{'id':127}{'id':3}");
    }

    @Test
    void aFailedUpdateIsTriedAsAnUpdate() throws Exception {
        String raises = " RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'no';END$$; ";
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, m INT NOT NULL); INSERT INTO t VALUES (1, 0, 0), (2, 0, 0); CREATE FUNCTION f()"
                        + raises
                        + "CREATE TRIGGER i BEFORE INSERT ON t EXECUTE FUNCTION f(); CREATE TRIGGER u BEFORE UPDATE ON t FOR EACH ROW WHEN (NEW.n < 0) EXECUTE FUNCTION f()");
        check("success 1:database", "{'id':1,'n':-1}{'id':2,'n':5}", "Operation=upsert");
        database.execute("DROP TRIGGER i ON t; CREATE TRIGGER s BEFORE UPDATE ON t EXECUTE FUNCTION f()");
        check("failure", "{'id':2,'n':6}", "Operation=upsert", "When No Row Is Good=reject");
        assertRows("0 5", "SELECT n FROM t ORDER BY id");
    }

    @Test
    void aColumnsNameIsNoConflictClause() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (version INT, has_conflict INT); CREATE TABLE s (n INT PRIMARY KEY); CREATE TRIGGER g AFTER INSERT ON t BEGIN INSERT OR IGNORE INTO s VALUES (1);END");
        check("success", "{'version':1}{'version':2}");
    }

    @Test
    void anUpdateThatOrphansADeferredChildCostsOneRow() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE); CREATE TABLE c (u INT REFERENCES t (u) DEFERRABLE INITIALLY DEFERRED); INSERT INTO t VALUES (1, 1); INSERT INTO c VALUES (1)");
        check("success 2:database", "{'id':1,'u':1}{'id':1,'u':2}{'id':3,'u':3}", "Operation=upsert");
        assertRows("1|1 3|3", "SELECT * FROM t");
    }

    @Test
    void aLaxSessionIsMadeStrictAndPutBack() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (id INT PRIMARY KEY, word VARCHAR(9) CHARACTER SET greek, at TIMESTAMP NULL); CREATE TABLE m (id INT PRIMARY KEY) ENGINE=MyISAM");
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("SET sql_mode = 'NO_ZERO_DATE', time_zone = 'SYSTEM'");
        }
        check("success 1:database", "{'id':1,'word':'北京'}{'id':2}");
        assertRows("NO_ZERO_DATE|SYSTEM|1", "SELECT @@sql_mode, @@time_zone, @@autocommit");
        assertStops("cannot roll back", "{'id':1}", "Table Name=m");
    }

    @Test
    void anotherDatabaseGetsOnlyInserts() throws Exception {
        open(ScratchDatabase.Kind.DERBY, "CREATE TABLE t (id INT PRIMARY KEY)");
        for (String property : List.of("Operation=upsert", "Table Changes=extend", "Label=l")) {
            assertStops("needs PostgreSQL", "{'id':1}", property);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
        POSTGRES → CREATE TABLE t (id INT, v tsvector) → a:b
        POSTGRES → CREATE TABLE t (id INT, v TEXT CHECK (v IS NULL OR to_tsquery(v) IS NOT NULL)) → a b
        MARIADB → CREATE TABLE t (id INT, v VARCHAR(20), d DATE AS (str_to_date(v, '%Y')) STORED) → n/a
        SQLITE → CREATE TABLE t (id INT, v TEXT, a AS (json_extract(v, '$.a')) STORED) → oops
        """)
    void anErrorThatNoListNamesIsTheRowsWhenTheStatementWorksWithoutIt(
            ScratchDatabase.Kind kind, String table, String value) throws Exception {
        open(kind, table.replace("'%Y'", "'%d.%m.%Y'"));
        TestRunner runner = runner("When No Row Is Good=reject");
        check("success 1:database", runner, "{'id':1,'v':'" + value + "'}");
        check("success 4:database", runner, rows(9, i -> i == 3 ? "{'id':3,'v':'" + value + "'}" : "{'id':" + i + "}"));
        assertRows("8", "SELECT count(*) FROM t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
        POSTGRES → CREATE TABLE t (id SMALLSERIAL, n INT); ALTER SEQUENCE t_id_seq RESTART 32760
        POSTGRES → CREATE SEQUENCE s START 32760; CREATE TABLE t (id SMALLINT DEFAULT nextval('s'), n INT)
        POSTGRES → CREATE TABLE t (n INT); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN INSERT INTO gone VALUES (1);RETURN NEW;END$$; CREATE TRIGGER g AFTER INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()
        POSTGRES → CREATE TABLE t (n INT); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'frozen';END$$; CREATE TRIGGER g BEFORE INSERT ON t EXECUTE FUNCTION f()
            MARIADB → CREATE TABLE t (id TINYINT AUTO_INCREMENT PRIMARY KEY, n INT) AUTO_INCREMENT = 120
        MARIADB → CREATE TABLE t (n INT); CREATE TRIGGER g AFTER INSERT ON t FOR EACH ROW INSERT INTO gone VALUES (1)
        SQLITE → CREATE TABLE t (n INT); CREATE TRIGGER g AFTER INSERT ON t BEGIN INSERT INTO gone VALUES (1);END
        """)
    void aFaultOfTheTableIsBlamedOnNoRow(ScratchDatabase.Kind kind, String script) throws Exception {
        open(kind, script);
        check("failure", rows(20, i -> "{'n':1}"), "When No Row Is Good=reject");
        assertRows("0", "SELECT count(*) FROM t");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES,1000", "POSTGRES,100", "POSTGRES,7", "MARIADB,500"})
    void aLoadTakesAboutThreeNumbersOfASequenceForEachRowAtMost(ScratchDatabase.Kind kind, int distance)
            throws Exception {
        open(
                kind,
                "CREATE TABLE p (a INT PRIMARY KEY); INSERT INTO p VALUES (1); CREATE TABLE t (id SERIAL PRIMARY KEY, a INT, FOREIGN KEY (a) REFERENCES p (a))");
        Random random = new Random(distance);
        Outcome outcome =
                load(runner(), rows(5000, i -> "{'a':" + (random.nextInt(distance) == 0 ? 2 : 1) + "}"), Map.of());
        assertRows("" + (5000 - outcome.rejects().size()), "SELECT count(*) FROM t");
        assertTrue(Integer.parseInt(database.query("SELECT max(id) FROM t")) <= 3 * 5000);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL + "|H2")
    void aRowWaitsForItsParentInItsOwnTable(ScratchDatabase.Kind kind) throws Exception {
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT, n INT CHECK (n > 0), FOREIGN KEY (parent) REFERENCES t (id))");
        String chain = rows(300, i -> "{'id':" + i + ",'parent':" + (i < 299 ? i + 1 : "null") + "}");
        check(
                "success 1:database 2:syntax 3:database 4:database",
                "{'id':-1,'parent':-3}\noops\n{'id':-3,'n':0}\n{'id':-4,'parent':999}\n" + chain);
        assertRows("300", "SELECT count(*) FROM t");
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRES,insert,3",
        "POSTGRES,insert,200",
        "POSTGRES,upsert,3",
        "POSTGRES,upsert,200",
        "POSTGRES,delete,200",
        "SQLITE,insert,200",
        "SQLITE,upsert,200",
        "SQLITE,delete,3"
    })
    void aRowThatATriggerDropsIsSkipped(ScratchDatabase.Kind kind, String operation, int count) throws Exception {
        String event = operation.equals("delete") ? "DELETE" : "INSERT";
        String row = operation.equals("delete") ? "OLD" : "NEW";
        open(
                kind,
                "CREATE TABLE t (id INT PRIMARY KEY, n INT); "
                        + (operation.equals("delete") ? "INSERT INTO t VALUES (1, 1), (2, 2); " : "")
                        + (kind == ScratchDatabase.Kind.SQLITE
                                ? "CREATE TRIGGER g BEFORE %s ON t WHEN %s.id = 2 BEGIN SELECT RAISE(IGNORE);END"
                                        .formatted(event, row)
                                : "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN CASE WHEN %s.id <> 2 THEN %<s END;END$$; CREATE TRIGGER g BEFORE %s ON t FOR EACH ROW EXECUTE FUNCTION f()"
                                        .formatted(row, event)));
        Map<String, String> counts = check(
                        "success", rows(count, i -> "{'id':" + i + ",'n':1}"), "Operation=" + operation)
                .attributes();
        assertEquals(
                List.of("" + (count - 1), "1", "1"),
                Stream.of("loaded", "filtered", "skipped")
                        .map(name -> counts.get("jsonload.rows." + name))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "POSTGRES|MARIADB")
    void aGrantOnSomeColumnsLoadsManyRowsAsItLoadsOne(ScratchDatabase.Kind kind) throws Exception {
        String user = kind == ScratchDatabase.Kind.POSTGRES ? "limited" : "limited@'127.0.0.1'";
        open(
                kind,
                "CREATE TABLE t (id INT, secret INT DEFAULT 7); DROP USER IF EXISTS " + user + "; CREATE USER " + user
                        + "; GRANT SELECT, INSERT (id) ON t TO " + user
                        + (kind == ScratchDatabase.Kind.POSTGRES ? "; GRANT USAGE ON SCHEMA public TO limited" : ""));
        database.opener = () -> DriverManager.getConnection(database.url.replaceFirst("user=\\w+", "user=limited"));
        TestRunner runner = runner();
        check("success", runner, "{'id':1}");
        check("success", runner, rows(200, i -> "{'id':1}"));
        database.closeConnections();
        database.opener = () -> DriverManager.getConnection(database.url);
        assertRows("201", "SELECT count(*) FROM t WHERE secret = 7");
    }

    @Test
    void aTriggerThatRunsAfterARowSeesNoLaterOne() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "CREATE TABLE t (id INT); CREATE TABLE seen (n BIGINT); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN INSERT INTO seen SELECT count(*) FROM t;RETURN NEW;END$$; CREATE TRIGGER g AFTER INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()");
        check("success", rows(5, i -> "{'id':1}"));
        assertRows("1 2 3 4 5", "SELECT n FROM seen ORDER BY n");
    }
}
