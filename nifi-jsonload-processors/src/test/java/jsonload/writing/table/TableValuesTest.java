package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import jsonload.nifi.LoadJson;
import jsonload.testing.RandomJson;
import jsonload.testing.ScratchDatabase;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each value is loaded alone, by a statement, and among others, which in PostgreSQL is by both forms of COPY. */
class TableValuesTest extends TableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            POSTGRES → smallint → 70000 → !
            POSTGRES → smallint → '-32768' → -32768
            POSTGRES → bigint → 3.7 → !
            POSTGRES → real → 1.1 → 1.1
            POSTGRES → double precision → -0.0 → -0
            POSTGRES → numeric → 12345678901234567890123.00450 → 12345678901234567890123.00450
            POSTGRES → numeric → -1e-7 → -0.0000001
            POSTGRES → numeric → 0.00 → 0.00
            POSTGRES → numeric → 1e8 → 100000000
            POSTGRES → numeric → 1e999999999 → !
            POSTGRES → numeric(5,2) → 999.994 → 999.99
            POSTGRES → numeric(5,2) → 999.995 → !
            POSTGRES → varchar(2) → '😀😀' → 😀😀
            POSTGRES → varchar(2) → 'ab ' → !
            POSTGRES → text → 'a\\\\N\\u00e9' → a\\Né
            POSTGRES → text → 'a\\u0000' → !
            POSTGRES → date → '0001-01-01' → 0001-01-01
            POSTGRES → time(2) → '10:00:00.125' → 10:00:00.13
            POSTGRES → timestamp(0) → '1999-12-31 23:59:59.5' → 2000-01-01 00:00:00
            POSTGRES → timestamp → '2026-03-29 02:30:00' → 2026-03-29 02:30:00
            POSTGRES → timestamp → 1773050400123 → 2026-03-09 11:00:00.123
            POSTGRES → timestamptz → '2026-10-25T02:30:00+01:00' → 2026-10-25 01:30:00
            POSTGRES → timestamptz → '0001-01-01T00:00:00+01:00' → 0001-12-31 23:00:00 BC
            POSTGRES → jsonb → '[1]' → "[1]"
            POSTGRES → json → {'a': 1.10} → {"a":1.10}
            POSTGRES → jsonb → {'a':1,'a':2} → !
            POSTGRES → int[] → [1,'2',null] → {1,2,NULL}
            POSTGRES → text[] → ['NULL','a\\\\b',''] → {"NULL","a\\\\b",""}
            POSTGRES → bytea → 'AP8=' → \\x00ff
            POSTGRES → uuid → 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' → a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            POSTGRES → interval → '2 days' → 2 days
            POSTGRES → interval minute to second → '03:25' → 00:03:25
            POSTGRES → interval hour[] → [5] → {05:00:00}
            POSTGRES → numeric → 'NaN' → NaN
            POSTGRES → numeric → '-Infinity' → -Infinity
            POSTGRES → numeric(5,2) → 'Infinity' → !
            POSTGRES → double precision → 'NaN' → NaN
            POSTGRES → date → 'infinity' → infinity
            POSTGRES → date[] → ['-infinity'] → {-infinity}
            POSTGRES → timestamp → '-infinity' → -infinity
            POSTGRES → timestamptz → '9999-12-31T23:59:59.9999999Z' → !
            POSTGRES → int[] → [[1,2],[3,null]] → {{1,2},{3,NULL}}
            POSTGRES → int[] → [[1,2],[3]] → !
            POSTGRES → text[] → [['a'],'b'] → !
            POSTGRES → text[] → [[],[]] → !
            POSTGRES → jsonb[] → [[1],2] → {[1],2}
            POSTGRES → bytea → '' → \\x
            POSTGRES → inet → 'nowhere' → !
            POSTGRES → inet → '' → null
            MARIADB → tinyint unsigned → 255 → 255
            MARIADB → mediumint → 8388608 → !
            MARIADB → bigint unsigned → 18446744073709551615 → 18446744073709551615
            MARIADB → int unsigned → -1 → !
            MARIADB → boolean → 'TRUE' → 1
            MARIADB → year → 26 → !
            MARIADB → double → 0.1 → 0.1
            MARIADB → double → 'NaN' → !
            MARIADB → enum('a','b') → '2' → !
            MARIADB → set('a','b') → '3' → !
            MARIADB → char(3) → 'a ' → !
            MARIADB → varchar(3) character set utf8mb3 → '😀' → !
            MARIADB → text character set latin1 → 'é' → é
            MARIADB → datetime(1) → '2026-03-09T10:00:00.25Z' → 2026-03-09 11:00:00.3
            MARIADB → timestamp null → '2026-10-25T02:30:00+01:00' → 1792891800
            MARIADB → timestamp null → '1960-01-01' → !
            MARIADB → float(10,2) → 12345678.91 → !
            MARIADB → float(50,2) → 1e40 → !
            MARIADB → double(30,15) → 19.99 → 19.990000000000000
            MARIADB → float(10,2) → 19.99 → 19.99
            POSTGRES → "char" → 'é' → !
            POSTGRES → name[] → ['a123456789b123456789c123456789d123456789e123456789f123456789g123456789'] → !
            MARIADB → json → '7' → "7"
            MARIADB → binary(3) → 'AP8=' → !
            SQLITE → smallint → 9223372036854775807 → 9223372036854775807
            SQLITE → decimal(30,10) → 12345678901234567.891 → !
            SQLITE → numeric → 0.1 → 0.1
            SQLITE → real → 'NaN' → !
            SQLITE → string → '007' → !
            SQLITE → json → 1.10 → !
            SQLITE → json → {'a':1.10} → {"a":1.10}
            SQLITE → datetime → '2026-03-09T10:00:00.250' → 2026-03-09 10:00:00.25
            SQLITE → any → 'x' → x
            DERBY → decimal(5,2) → 1.005 → 1.01
            DERBY → timestamp → '2026-03-09T10:00:00.25' → 2026-03-09 10:00:00.25
            DERBY → date → 20260309 → 2026-03-09
            DERBY → varchar(2) → 'abc' → !
            DERBY → boolean → null → null
            H2 → json → {'a':1.10} → {"a":1.10}
            H2 → json → 'x' → "x"
            H2 → uuid → 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' → a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            H2 → decfloat → 1.25 → 1.25
            H2 → decfloat(2) → 1.25 → !
            H2 → varchar array → ['a','b'] → !
            """)
    void aValueIsStoredAsItIsOrRejected(ScratchDatabase.Kind kind, String type, String value, String expected)
            throws Exception {
        String shown = switch (kind + " " + type) {
            case "POSTGRES timestamptz" -> "(v AT TIME ZONE 'UTC')::text";
            case "MARIADB timestamp null" -> "unix_timestamp(v)";
            default ->
                kind == ScratchDatabase.Kind.POSTGRES
                        ? "v::text"
                        : kind == ScratchDatabase.Kind.MARIADB ? "concat(v)" : "v";
        };
        for (String other : kind == ScratchDatabase.Kind.POSTGRES ? List.of("int", "point") : List.of("int")) {
            open(kind, "CREATE TABLE t (id int, v " + type + ", o " + other + ")");
            TestRunner runner = runner("Time Zone=Europe/Paris", "When No Row Is Good=reject");
            for (int count : List.of(1, 5)) {
                Outcome outcome = load(runner, ("{'id':1,'v':" + value + "}\n").repeat(count), Map.of());
                assertEquals("success", outcome.route(), outcome.messages());
                assertEquals(expected.equals("!") ? count : 0, outcome.rejects().size(), outcome.messages());
            }
            assertRows(expected.equals("!") ? "" : (expected + " ").repeat(6).strip(), "SELECT " + shown + " FROM t");
            database.closeConnections();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void keysFindTheirColumns(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT, user_id INT, \"a{?}'b\" INT, address1 INT)");
        TestRunner runner = runner();
        runner.enqueue("{\"_id\":9,\"ID\":1,\"userId\":8,\"user_id\":2,\"a{?}'b\":3,\"address_1\":4}\n".repeat(5));
        runner.run();
        runner.getFlowFilesForRelationship("success")
                .getFirst()
                .assertAttributeEquals("jsonload.keys.ignored", "_id, userId, address_1");
        assertRows("1|2|3|null", "SELECT DISTINCT * FROM t");
        assertEquals(
                "SEND", runner.getProvenanceEvents().getLast().getEventType().name());
        assertFalse(runner.getProvenanceEvents().getLast().getTransitUri().contains("?"));
        assertEquals(5, runner.getCounterValue("Rows loaded"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aKeyThatTheDatabaseMakesIsMadeOnlyWhenItIsMissing(ScratchDatabase.Kind kind) throws Exception {
        String id = List.of(
                        "INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
                        "INT AUTO_INCREMENT PRIMARY KEY",
                        "INTEGER PRIMARY KEY")
                .get(kind.ordinal());
        open(kind, "CREATE TABLE t (id " + id + ", n INT, twice INT GENERATED ALWAYS AS (n * 2) STORED)");
        check("success 3:missing", "{'n':1}{'id':0,'n':2}{'id':null,'n':3}{'id':50,'n':4}");
        assertRows("0|2|4 1|1|2 50|4|8", "SELECT * FROM t ORDER BY id");
    }

    @Test
    void recordsHaveTheTablesColumns() throws Exception {
        open(
                ScratchDatabase.Kind.SQLITE,
                "CREATE TABLE t (id INTEGER PRIMARY KEY, user_id INT, s VARCHAR(3) DEFAULT 'new', j JSON)");
        TestRunner runner = database.runner(new LoadJson(), "Schema Access Strategy=database-table");
        check("success 2:unknown 3:type", runner, "{'user-id':1,'j':{'a':1}}{'id':7}{'s':'long'}");
        runner.getFlowFilesForRelationship("success")
                .getFirst()
                .assertContentEquals(Trial.json("{'user_id':1,'s':'new','j':{'a':1}}\n"));
        database.execute("ALTER TABLE t ADD late INT");
        check("success", runner, "{'late':2}");
        assertTrue(runner.getFlowFilesForRelationship("success")
                .getFirst()
                .getContent()
                .contains("\"late\":2"));
    }

    @Test
    void expressionLanguageInsideQuotesIsText() throws Exception {
        open(ScratchDatabase.Kind.SQLITE, "CREATE TABLE t (id INT, a TEXT, b TEXT, c TEXT, \"d`\" INT)");
        TestRunner runner = runner(
                "Columns=a = '${name}', b = \"it's ${name:toUpper()}${none}!\", c = $.o.\"${name}\", `${column}` = ${code}",
                "Where='${name}' <> 'x'");
        for (String name : List.of("o'brien\\new.json", "a', id = '9", "\"\uFDD00\uFDD1\\", "")) {
            database.execute("DELETE FROM t");
            runner.enqueue(
                    RandomJson.MAPPER.writeValueAsBytes(Map.of("id", 1, "o", Map.of(name, "found"))),
                    Map.of("name", name, "column", "d`", "code", "id + length('a''b')"));
            runner.run(1, false, name.startsWith("o"));
            assertRows("1|" + name + "|it's " + name.toUpperCase() + "!|found|4", "SELECT * FROM t");
        }
    }

    /** The first row is the database's own work. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
        POSTGRES → numeric DEFAULT 1.5::int
        POSTGRES → numeric DEFAULT -1.50
        POSTGRES → text DEFAULT 'abc'::char(2)
        POSTGRES → timestamptz DEFAULT '2026-03-09 10:00'::timestamp
        POSTGRES → timestamptz DEFAULT '2026-03-09 10:00'
        POSTGRES → json DEFAULT '{"a": 1}'
        POSTGRES → double precision DEFAULT 0.1::real
        MARIADB → float DEFAULT 1234567
        MARIADB → double DEFAULT 0.1234567890123456789
        MARIADB → varchar(9) DEFAULT '😀\\n'
        SQLITE → boolean DEFAULT 'true'
        SQLITE → date DEFAULT '20260309'
        SQLITE → uuid DEFAULT 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'
        """)
    void aMissingValueGetsTheDatabasesOwnDefault(ScratchDatabase.Kind kind, String type) throws Exception {
        open(kind, "CREATE TABLE t (id int, v " + type + "); INSERT INTO t (id) VALUES (0)");
        TestRunner runner = runner("Time Zone=Europe/Berlin");
        check("success", runner, "{'id':1}");
        check("success", runner, "{'id':1}".repeat(5));
        assertRows(
                "7|1",
                "SELECT count(v), count(DISTINCT " + (kind == ScratchDatabase.Kind.POSTGRES ? "v::text" : "v")
                        + ") FROM t");
    }

    @Test
    void anInvisibleColumnHasNoPosition() throws Exception {
        open(
                ScratchDatabase.Kind.MARIADB,
                "CREATE TABLE t (hidden BIGINT AUTO_INCREMENT INVISIBLE PRIMARY KEY, c1 INT, c2 INT)");
        check("success", "{'a':1,'b':2}", "JSON Paths=[\"$.a\",\"$.b\"]");
        check("success", "[3,4]", "Row Layout=arrays");
        assertRows("1|2 3|4", "SELECT c1, c2 FROM t ORDER BY c1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = ALL)
    void aCreatedJsonColumnKeepsEveryDigitAndBackslash(ScratchDatabase.Kind kind) throws Exception {
        open(kind, "");
        TestRunner runner = runner("Table Changes=extend", "Type Changes=reject", "Label=${filename}\\");
        check("success", runner, "{'id':1,'j':[123456789012345678901]}");
        check("success 2:type", runner, "{'id':2,'j':'a\\\\b'}{'id':'\\\\'}");
        assertRows("[123456789012345678901] \"a\\\\b\"", "SELECT j FROM t ORDER BY id");
    }
}
