package jsonload.planning.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import jsonload.nifi.LoadJson;
import jsonload.testing.Trial;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectSchemasTest {
    private static final String SCHEMA =
            "{'type':'struct','fields':[{'field':'after','type':'struct','fields':[%1$s]},%1$s],%2$s'name':'é%3$s'}";
    private static final String DECIMAL =
            "{'field':'n','type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'%s'}}";

    @ParameterizedTest
    @ValueSource(strings = {"kafka-connect", "debezium"})
    void aRepeatedSchemaGivesWhatJacksonAloneWould(String format) {
        Random random = new Random(3);
        StringBuilder input = new StringBuilder();
        for (int i = 0; i < 5000; i++) {
            String schema = SCHEMA.formatted(
                    DECIMAL.formatted(random.nextInt(4)),
                    random.nextInt(9) == 0 ? "\n" : "",
                    random.nextInt(i < 4000 ? 2 : 40));
            StringBuilder row = new StringBuilder(
                    Trial.json("{'schema':" + schema + ",'payload':{'op':'c','n':'B88=','after':{'n':'B88='}}}"));
            int place = random.nextInt(row.length());
            switch (random.nextInt(40)) {
                case 0 -> row.setLength(place);
                case 1 -> row.setCharAt(place, "{}\",1".charAt(random.nextInt(5)));
                default -> row.append(' ');
            }
            input.append(row).append('\n');
        }
        List<String> expected = run(format, input.toString(), false);
        assertTrue(Stream.of("1999", "199.9", "19.99", "1.999")
                .allMatch(number -> expected.getFirst().contains("\"n\":" + number + "}")));
        assertEquals(expected, run(format, input.toString(), true));
    }

    private static List<String> run(String format, String input, boolean isFast) {
        TestRunner runner = TestRunners.newTestRunner(new LoadJson());
        runner.setProperty("Source Format", format);
        runner.setProperty("Fuzzy Parse", "" + isFast);
        runner.enqueue(input);
        runner.run();
        return Stream.of("success", "rejected")
                .map(name -> runner.getFlowFilesForRelationship(name).getFirst())
                .map(MockFlowFile::getContent)
                .toList();
    }
}
