package jsonload.nifi;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import jsonload.testing.Trial;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerificationTest {
    /** Each case is the properties, the sample, and the start of one step of the report. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            JSON Root=$.rows | {'page':1,'data':[{'a':1}]} | FAILED row 1, line 1: the document has nothing at JSON Root $.rows; the keys there are ['page', 'data']
            JSON Root=$.rows | {'page':1,'data':[{'a':1}]} | SKIPPED The sample is one row. Try JSON Root = $.data
            Column Types=a INT;Strict Mode=false | {'a':'x'} | FAILED 1 values did not fit
            Max Bad Rows=0 | {'a':1} oops | FAILED More rows are bad
            Column Types=a TIMESTAMP;Time Zone=Asia/Shanghai | {'a':'2026-03-09 10:00:00'} | SUCCESSFUL a = 2026-03-09T10:00:00+08:00
            Where= | {'k1':{'a':1},'k2':{'a':2}} | SKIPPED The sample is one row. Try JSON Root = $.*
            """)
    void theReportShowsWhatIsWrong(String properties, String sample, String expected) {
        LoadJson processor = new LoadJson();
        TestRunner runner = TestRunners.newTestRunner(processor);
        Trial.texts(properties.split(";", -1)).forEach(runner::setProperty);
        List<String> steps = processor
                .verify(runner.getProcessContext(), runner.getLogger(), Map.of("jsonload.sample", Trial.json(sample)))
                .stream()
                .map(step -> step.getOutcome() + " " + step.getExplanation())
                .toList();
        assertTrue(steps.stream().anyMatch(step -> step.startsWith(Trial.json(expected))), steps.toString());
    }
}
