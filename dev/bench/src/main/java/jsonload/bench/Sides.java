package jsonload.bench;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import jsonload.nifi.ConvertJsonToKeyValue;
import jsonload.nifi.JsonLoadReader;
import jsonload.nifi.LoadJson;
import jsonload.nifi.SplitJsonRows;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.json.JsonPathReader;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processors.standard.ConvertRecord;
import org.apache.nifi.processors.standard.FlattenJson;
import org.apache.nifi.processors.standard.SplitJson;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.util.MockComponentLog;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.MockProcessSession;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.SharedSessionState;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** Sets up our component or the stock one for a workload. Each call of the result goes through all its inputs once. */
final class Sides {
    private static final int UNPACK_BUFFER = 64 * 1024;

    private Sides() {}

    static Callable<Long> reader(Workload workload, boolean stock) throws InitializationException {
        List<byte[]> inputs = workload.texts(stock).stream().map(workload::pack).toList();
        RecordReaderFactory factory = stock ? stockReader(workload) : new JsonLoadReader();
        TestRunner host = TestRunners.newTestRunner(NoOpProcessor.class);
        enable(host, "reader", factory, stock ? workload.stock : workload.ours);
        return () -> {
            ComponentLog log = new MockComponentLog("bench", "bench");
            long values = 0;
            for (byte[] input : inputs) {
                InputStream in = new ByteArrayInputStream(input);
                try (RecordReader reader =
                        factory.createRecordReader(Map.of(), stock ? unpack(in, workload) : in, input.length, log)) {
                    for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                        values += NullWriter.count(record);
                    }
                }
            }
            return values;
        };
    }

    private static InputStream unpack(InputStream in, Workload workload) throws IOException {
        return switch (workload.packing) {
            case NONE -> in;
            case GZIP -> new BufferedInputStream(new GZIPInputStream(in, UNPACK_BUFFER), UNPACK_BUFFER);
            case ZSTD -> new BufferedInputStream(new ZstdInputStream(in), UNPACK_BUFFER);
        };
    }

    static Callable<Long> processor(Workload workload, boolean stock) throws InitializationException {
        List<byte[]> inputs = workload.texts(stock).stream().map(workload::pack).toList();
        TestRunner runner = stock ? stockRunner(workload) : ourRunner(workload);
        runner.run(1, false, true);
        AbstractProcessor processor = (AbstractProcessor) runner.getProcessor();
        return () -> {
            // The runner keeps every session and searches them all, which would cost more than a small FlowFile does.
            for (byte[] input : inputs) {
                SharedSessionState state = new SharedSessionState(processor, new AtomicLong());
                MockProcessSession session = new MockProcessSession(state, processor, runner.getStateManager());
                MockFlowFile flowFile = new MockFlowFile(state.nextFlowFileId());
                flowFile.setData(
                        stock && workload.packing != Workload.Packing.NONE
                                ? unpack(new ByteArrayInputStream(input), workload)
                                        .readAllBytes()
                                : input);
                state.getFlowFileQueue().offer(flowFile);
                processor.onTrigger(runner.getProcessContext(), session);
                session.assertTransferCount("failure", 0);
            }
            return (long) inputs.size();
        };
    }

    private static TestRunner ourRunner(Workload workload) throws InitializationException {
        TestRunner runner = TestRunners.newTestRunner(
                switch (workload.job) {
                    case SPLIT -> new SplitJsonRows();
                    case KEY_VALUE, KEY_VALUE_TO_JSON -> new ConvertJsonToKeyValue();
                    default -> new LoadJson();
                });
        workload.ours.forEach(runner::setProperty);
        return workload.job == Workload.Job.SPLIT ? runner : withWriter(runner, workload);
    }

    private static TestRunner stockRunner(Workload workload) throws InitializationException {
        if (workload.job == Workload.Job.KEY_VALUE || workload.job == Workload.Job.KEY_VALUE_TO_JSON) {
            return TestRunners.newTestRunner(new FlattenJson());
        }
        TestRunner runner =
                TestRunners.newTestRunner(workload.job == Workload.Job.SPLIT ? new SplitJson() : new ConvertRecord());
        if (workload.job == Workload.Job.SPLIT) {
            runner.setProperty("JsonPath Expression", "$");
            return runner;
        }
        enable(runner, "reader", stockReader(workload), workload.stock);
        runner.setProperty("Record Reader", "reader");
        return withWriter(runner, workload);
    }

    private static RecordReaderFactory stockReader(Workload workload) {
        return workload.ours.containsKey("JSON Paths") ? new JsonPathReader() : new JsonTreeReader();
    }

    private static TestRunner withWriter(TestRunner runner, Workload workload) throws InitializationException {
        enable(
                runner,
                "writer",
                switch (workload.job) {
                    case TO_JSON, KEY_VALUE_TO_JSON -> new JsonRecordSetWriter();
                    case TO_AVRO -> new AvroRecordSetWriter();
                    default -> new NullWriter();
                },
                Map.of());
        runner.setProperty("Record Writer", "writer");
        return runner;
    }

    private static void enable(TestRunner runner, String id, ControllerService service, Map<String, String> properties)
            throws InitializationException {
        runner.addControllerService(id, service, properties);
        runner.enableControllerService(service);
    }
}
