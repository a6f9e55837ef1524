package jsonload.planning.infer;

import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.nifi.LoadJson;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;

class NamesTest {
    private static final String FLATTEN = "Nested Values=flatten";

    private static void check(String expected, String input, String... properties) {
        assertEquals(expected, Trial.of(input, properties).shown().replaceAll("_[0-9a-f]{6}\\b", "_#"));
    }

    private static String written(String input, String... properties) {
        TestRunner runner = TestRunners.newTestRunner(new LoadJson());
        Trial.texts(properties).forEach(runner::setProperty);
        runner.enqueue(Trial.json(input));
        runner.run();
        return runner.getFlowFilesForRelationship("success")
                .getFirst()
                .getContent()
                .replace('"', '\'');
    }

    @Test
    void flattenGivesEachLeafAColumn() {
        check(
                "{u=null,u_a=1,t=`[1]`} {u=7,u_a=null,t=null} {u=null,u_a=null,t=null}",
                "{'u':{'a':1},'t':[1]}{'u':7}{'u':null}",
                FLATTEN);
        check("{u_a_#=1,u_a=null} {u_a_#=null,u_a=2}", "{'u':{'a':1}}{'u_a':2}", FLATTEN);
        check("{e=`{}`}", "{'e':{}}", FLATTEN);
        check(
                "{u_a=1.50m,u_b=2}",
                "{'u':{'a':'1.5','b':2}}{'u':{'a':1,'b':0}}",
                FLATTEN,
                "Column Types=u_a DECIMAL(3,2)",
                "Where=u_b > 0");
        check("{p_x=1}", "{'a':{'x':1}}", FLATTEN, "JSON Paths=$.a", "Columns=p");
        assertEquals(
                "{m STRING}",
                Trial.of(
                                IntStream.range(0, 201)
                                        .mapToObj(i -> "{'m':{'k" + i + "':1}}")
                                        .collect(Collectors.joining()),
                                FLATTEN)
                        .types());
    }

    @Test
    void leavesMatchAGivenSchema() {
        String schema = Trial.schema(
                "{'name':'u_a','type':['int','null'],'default':5},{'name':'u_g','type':['null','string']}");
        check(
                "{u_a=1,u_g=`{'b':2}`} {u_a=null,u_g=null} {u_a=3,u_g=null} {u_a=5,u_g=`x`}",
                "{'u':{'a':1,'g':{'b':2}}}{'u':null}{'u':{'a':2},'u_a':3}{'u_g':'x'}",
                FLATTEN,
                schema);
        check(
                "!unknown !duplicate",
                "{'u':{'a':1,'z':2}}{'u':{'a':1,'a':2}}",
                FLATTEN,
                schema,
                "Unknown Fields=reject");
    }

    @Test
    void aKeyWithAColumnOfItsOwnIsNoObjectAndARepeatedObjectIsADuplicate() {
        String schema = Trial.schema(
                "{'name':'s','type':['null','string']},{'name':'s_n','type':'int','default':7},{'name':'a_b','type':['null','int']},{'name':'a_c','type':['null','int']}");
        check("{s=null,s_n=7,a_b=null,a_c=null} !duplicate", "{'s':null}{'a':{'b':1},'a':{'c':2}}", FLATTEN, schema);
        check("{s=null,s_n=7,a_b=null,a_c=2}", "{'a':{'b':1},'a':{'c':2}}", FLATTEN, schema, "Duplicate Keys=last");
    }

    @Test
    void sqlNamesLoseNoValue() {
        check("{𠮷田=1}", "{'𠮷田':1}", "Column Names=sql");
        assertFails("write \"userId\"", () -> Trial.of("{'userId':1}", "Column Names=sql", "Column Types=user_id INT"));
        check(
                "{user_id_#=1,user_id=2,o={content_type=[{a_b=3}]}}",
                "{'userId':1,'user_id':2,'o':{'content-type':[{'aB':3}]}}",
                "Column Names=sql");
        check("{_id__oid=`x`}", "{'_id':{'$oid':'x'}}", "Column Names=sql", FLATTEN);
    }

    @Test
    void jsonLinesKeepValuesAsTheyWereWritten() {
        assertEquals(
                "{'u_a':1.10,'u_b':'x'}\n{'u_a':null,'u_b':null}\n{'u_b':2}\n",
                written("{'u':{'a':1.10,'b':'x'}}{'u':null}{'u':{'b':2}}", FLATTEN));
        assertEquals("{'a_b':[{'c_d':1e2},null]}\n", written("{'aB':[{'cD':1e2},null]}", "Column Names=sql"));
    }

    @Test
    void pathsAreOperandsAndReadInsideStrings() {
        check(
                "{id=1,a={c=`x`},order_id=6,c=`x`}",
                "{'id':6,'items':[{'id':1,'a':{'c':'x'}}]}",
                "JSON Root=$.items",
                "Columns=order_id = ^.id, c = $.a.c");
        check(
                "{b=1} {b=2} !missing",
                "{'m':'{\\'a\\':[{\\'b\\':1}]}'}{'m':{'a':'[{\\'b\\':2}]'}}{'m':'{oops'}",
                "JSON Paths=$.m.a[0].b");
        check("{q=[null,5]} {q=[1]}", "{'i':[{},{'q':5}]}{'i':{'q':1}}", "JSON Paths=$.i[*].q");
        check("{a=[1.5m],b=3}", "{'a':['1.5'],'b':'3'}", "Column Types=a ARRAY<DECIMAL(2,1)>\n  NOT NULL\nb INT");
    }
}
