package jsonload.planning.plan;

import static jsonload.testing.Trial.assertFails;
import static jsonload.testing.Trial.schema;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    private static final String TABLE = schema(
            "{'name':'a','type':['int','null'],'default':7},{'name':'b','type':['null','string'],'aliases':['bee']}");

    private static void check(String expected, String input, String... properties) {
        assertEquals(expected, Trial.of(input, properties).shown());
    }

    private static String paths(String list) {
        return "JSON Paths=" + Stream.of(list.split(" ")).collect(Collectors.joining("\",\"", "[\"", "\"]"));
    }

    @Test
    void pathsFeedFieldsByPosition() {
        check("{a=2,b=`1`}", "{'a':1,'b':2}", TABLE, paths("$.b $.a"));
        check("{a=1,b=`2`}", "{'a':1,'b':2}", TABLE, paths("$.b $.a"), "Columns=B, A");
        check("{a=2,b=null}", "{'b':2}", TABLE, paths("$.b"));
        assertFails("3 paths but only 2", () -> Trial.of("", TABLE, paths("$.a $.b $.c")));
    }

    @Test
    void pathForms() {
        check("{a_id=1,b_id=2,json={a={id=1},b={id=2}}}", "{'a':{'id':1},'b':{'id':2}}", paths("$.a.id $.b.id $"));
        check("{c0=1,clast1=3}", "[1,2,3]", paths("$[0] $[-1]"), "Strip Outer Array=false");
        check("{b=[1,2,3],a.b=4}", "{'a':[{'b':[1,2]},{},{'b':[3]}],'a.b':4}", paths("$.a[*].b[*] $['a.b']"));
        check(
                "{v=1,day=`x`,n=9} {v=2,day=null,n=9}",
                "{'d':[{'g':[{'v':1}],'day':'x'},{'g':[{'v':2}]}],'page':{'n':9}}",
                "JSON Root=$.d[*].g",
                paths("$.v ^.d[*].day ^.page.n"));
        assertFails(
                "^.n",
                () -> Trial.of(
                        "{'g':[" + "{'v':1},".repeat(500) + "{}],'n':1}",
                        "JSON Root=$.g",
                        paths("$.v ^.n"),
                        "Max Row Size=1 KB"));
        Map.of("$..a", "recursive descent", "$.a[1:2]", "slices", "$.a[?(@.b)]", "filters", "a", "position 1")
                .forEach((path, said) -> assertFails(said, () -> Trial.of("", "JSON Paths=" + path)));
    }

    @Test
    void keysMatchExactlyThenByAliasThenInAnyCase() {
        check("{a=1,b=`x`} {a=3,b=null}", "{'A':1,'bee':'x'}{'A':2,'a':3}", TABLE);
        check("{a=1,A=null} {a=null,A=2}", "{'a':1}{'A':2}");
        check("{a=1,b=null}", "{'a':1,'a':2,'c':1,'c':1}", TABLE, "Duplicate Keys=first");
        check("!duplicate", "{'a':1,'a':2}", TABLE);
    }

    @Test
    void aPathFromTheDocumentFollowsDuplicateKeys() {
        for (String input : List.of(
                "{'p':1,'p':2,'d':[{'v':5}]}", "{'p':1,'d':[{'v':5}],'p':2}", "{'d':[{'v':5}],'P':0,'p':1,'p':2}")) {
            check("{v=5,p=2}", input, "JSON Root=$.d", paths("$.v ^.p"), "Duplicate Keys=last");
            check("{v=5,p=1}", input, "JSON Root=$.d", paths("$.v ^.p"), "Duplicate Keys=first");
            check("!duplicate", input, "JSON Root=$.d", paths("$.v ^.p"));
        }
    }

    @Test
    void missingTakesTheDefaultAndNullStays() {
        Trial trial = Trial.of("{'b':'x'}{'a':null}{'z':1}", TABLE);
        assertEquals("{a=7,b=`x`} {a=null,b=null} !missing", trial.shown());
        assertTrue(trial.reason().contains("[\"z\"]"));
        assertNull(trial.schema().getField(0).getDefaultValue());
        check("{a=70,b=`x`}", "{'b':'x'}", TABLE, "Columns=a = a * 10");
        check("{a=1} {a=null}", "{'a':1}{}");
        assertFails("default", () -> Trial.of("", schema("{'name':'a','type':'int','default':'x'}")));
    }

    @Test
    void unknownFields() {
        check(
                "{a=1,b=null,_rescued=`{'x':[1.50]}`} {a=2,b=null,_rescued=null}",
                "{'a':1,'x':[ 1.50 ]}{'a':2}",
                TABLE,
                "Unknown Fields=rescue");
        check("{a=1,_rescued=`{'x':2}`}", "{'a':1,'x':2}", "Columns=a", "Unknown Fields=rescue");
        check("{a=2} !unknown", "{'a':1,'x':2}{'a':2}", paths("$.a"), "Unknown Fields=reject");
    }

    @Test
    void unmatchedColumns() {
        assertEquals(List.of("b"), Trial.of("{'a':1}{'a':null}", TABLE).unmatched());
        assertEquals(List.of(), Trial.of("{'a':1}", TABLE, "Columns=b = 'x'").unmatched());
    }

    @Test
    void derivedColumnsAndWhere() {
        check("{a=20,b=`21`}", "{'a':2,'t':1}", TABLE, "Columns=a, t, a = a * 10, b = a + t");
        check("{a=30,b=null}", "{'a':1}{'a':3}", TABLE, "Columns=a = a * 10", "Where=A > 10");
        check("{a=1,b=null}", "{'a':1,'t':'y'}{'a':2,'t':'n'}", TABLE, "Columns=a, t", "Where=t = 'y'");
        check("{q=3,half=1.5d,d=3.00m}", "{'q':3}", "Columns=half = q / 2, d = CAST(q AS DECIMAL(5,2))");
        check("{user-id=1,first name=`x`}", "{'user-id':1,'first name':'x'}", "Columns=user-id, `first name`");
        check("!type", "{'a':'x','b':'no'}", TABLE, "Where=b = 'yes'");
        check("", "", "Where=anything > 1", "Columns=x = y");
        assertEquals(
                "r",
                Trial.of("{'a':0}", "Columns=r = 1 / a")
                        .bad()
                        .getFirst()
                        .reject()
                        .fault()
                        .column());
        assertFails("the nearest is price", () -> Trial.of("{'price':1,'qty':2}", "Where=prise > 1"));
    }

    @Test
    void limits() {
        String oneBadOfFour = "{'a':1}{'a':2}{'a':3}{'a':'x'}";
        assertEquals(
                3,
                Trial.of(oneBadOfFour, TABLE, "Max Bad Rows=1", "Max Filter Ratio=0.25")
                        .records()
                        .size());
        assertFails("Max Bad Rows", () -> Trial.of(oneBadOfFour, TABLE, "Max Bad Rows=0"));
        assertFails("1 of 3", () -> Trial.of(oneBadOfFour, TABLE, "Max Filter Ratio=0.25", "Where=a > 1"));
        assertFails("truncated", () -> Trial.of("[{'a':1}", "Max Bad Rows=100"));
        check("{a=1} !truncated", "[{'a':1}", "Max Filter Ratio=1");
        assertFails("No row is good", () -> Trial.of("oops", "When No Row Is Good=fail"));
    }
}
