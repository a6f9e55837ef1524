package jsonload.planning.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import jsonload.nifi.LoadJson;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.apache.commons.lang3.StringUtils;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappersTest {

    private static TestRunner run(String format, String input) {
        TestRunner runner = TestRunners.newTestRunner(new LoadJson());
        runner.setProperty("Source Format", format);
        runner.setProperty("When No Row Is Good", "reject");
        runner.enqueue(Trial.json(input));
        runner.run();
        return runner;
    }

    private static String contentOf(TestRunner runner, String relationship) {
        return runner.getFlowFilesForRelationship(relationship)
                .getFirst()
                .getContent()
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        org.apache.kafka.connect.data.Decimal   | '+DE='                     | -19.99
        org.apache.kafka.connect.data.Decimal   | 19.99                      | 19.99
        org.apache.kafka.connect.data.Date      | -1                         | '1969-12-31'
        org.apache.kafka.connect.data.Time      | 3600001                    | '01:00:00.001'
        org.apache.kafka.connect.data.Timestamp | -1                         | '1969-12-31T23:59:59.999Z'
        io.debezium.data.VariableScaleDecimal   | {'scale':3,'value':'B88='} | 1.999
        io.debezium.time.MicroTime              | -1000000                   | '-00:00:01'
        io.debezium.time.NanoTime               | 1                          | '00:00:00.000000001'
        io.debezium.time.MicroTimestamp         | 1                          | '1970-01-01T00:00:00.000001'
        io.debezium.time.MicroTimestamp         | 9223372036825200000        | 'infinity'
        io.debezium.time.IsoDate                | '2020-01-02Z'              | '2020-01-02'
        io.debezium.time.MicroDuration          | 90000000                   | 'PT1M30S'
        io.debezium.data.Json                   | '[1, true]'                | [1,true]
        io.debezium.data.Bits                   | 'BQ=='                     | '0101'
        com.example.Unknown                     | 7                          | 7
        """)
    void aLogicalTypeGivesItsPlainValue(String name, String value, String expected) {
        TestRunner runner = run(
                "kafka-connect",
                "{'schema':{'type':'struct','fields':[{'field':'a','type':'int64','name':'%s','parameters':{'scale':'2','length':'4'}}]},'payload':{'a':%s}}"
                        .formatted(name, value));
        assertEquals(Trial.json("{'a':" + expected + "}"), contentOf(runner, "success"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        mongodb       | {'a':{'$oid':'12'}}                    | 24 hex digits
        mongodb       | {'a':{'$numberInt':'3000000000'}}      | 32 bits
        mongodb       | {'a':{'$numberLong':'1','b':2}}        | beside it
        dynamodb      | {'a':{'N':'one'}}                      | a number
        dynamodb      | {'a':{'S':'x','N':'1'}}                | two types
        dynamodb      | {'eventName':'MODIFY','dynamodb':{}}   | NEW_IMAGE
        kafka-connect | {'a':1}                                | schemas.enable
        debezium      | {'op':'x','after':{'a':1}}             | no op
        debezium      | {'op':'d','before':null}               | before
        """)
    void aMalformedWrapperIsRejectedAsItCame(String format, String row, String mention) throws Exception {
        var reject = RandomJson.MAPPER.readTree(contentOf(run(format, row), "rejected"));
        assertEquals(Trial.json(row), reject.path("raw").asText());
        assertTrue(reject.path("reason").asText().contains(mention), reject::toString);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        mongodb       | {'a':{'$oid':'5d505646cf6d4fe581014ab2'}}
        dynamodb      | {'Item':{'a':{'N':'1'}}}
        debezium      | {'before':null,'after':{'a':1},'op':'c'}
        kafka-connect | {'schema':{'type':'struct','fields':[],'name':'a.Value'},'payload':{}}
        ""            | {'stock':{'S':3,'M':4,'L':0},'id':1}
        ""            | {'name':'x','schema':{'type':'struct','fields':[]}}
        """)
    void plainInputThatLooksLikeAFormatNamesIt(String format, String row) {
        assertEquals(
                format,
                run("plain", row).getLogger().getWarnMessages().stream()
                        .map(message -> StringUtils.substringAfterLast(message.getMsg(), "Source Format = "))
                        .collect(Collectors.joining()));
    }

    @Test
    void anInputMayStartWithAnEventThatHasNoRow() {
        for (String op : List.of("t", "m")) {
            String events = event(op, "null") + event("c", "{'id':1}");
            for (String shaping : List.of(
                    "Columns=",
                    "Column Types=id BIGINT",
                    Trial.schema("{'name':'id','type':'long'}"),
                    "Columns=id = id")) {
                Trial trial = Trial.of(events, "Source Format=debezium", shaping);
                assertEquals("{id=1}", trial.shown(), shaping);
                assertEquals(1, trial.counts().filtered());
            }
        }
    }

    @Test
    void anUnknownOperandFailsAnInputThatEndsWithAnEventThatHasNoRow() {
        for (String op : List.of("t", "m")) {
            String events = event("c", "{'id':1}") + event(op, "null");
            Trial.assertFails(
                    "no field \"note\"", () -> Trial.of(events, "Source Format=debezium", "Columns=x = note"));
        }
    }

    private static String event(String op, String after) {
        return "{'op':'%s','before':null,'after':%s,'source':{'ts_ms':1}}\n".formatted(op, after);
    }
}
