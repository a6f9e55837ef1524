package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.jspecify.annotations.Nullable;

/** What the processors that take one FlowFile at a time share: a FlowFile goes on with all its outputs, or untouched to failure with none. */
public abstract class JsonProcessor extends AbstractProcessor {
    static final Relationship ORIGINAL = new Relationship.Builder()
            .name("original")
            .description("The input, once all its rows are accounted for")
            .autoTerminateDefault(true)
            .build();
    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The input, untouched, when it fails as a whole; record.error.message says why")
            .build();

    private volatile @Nullable PropertyTexts settings;

    /** Makes the outputs, and transfers them as its last step. Returns where the input goes. */
    abstract Relationship process(ProcessContext context, Job job, Map<String, String> texts)
            throws IOException, SchemaNotFoundException;

    /** Lets a processor compile what it can before the first FlowFile. */
    void prepare(ProcessContext context, PropertyTexts scheduled) {}

    @OnScheduled
    public void readProperties(ProcessContext context) {
        PropertyTexts scheduled = new PropertyTexts(context, getPropertyDescriptors());
        prepare(context, scheduled);
        settings = scheduled;
    }

    @Override
    public final void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        Job job = new Job(session, flowFile);
        try {
            Settings own = requireNonNull(settings).evaluate(flowFile);
            job.arguments = own.arguments();
            Relationship route = process(context, job, own.texts());
            session.transfer(Attributes.put(session, flowFile, job.attributes, false), route);
        } catch (FlowFileAccessException e) {
            // The repository failed, not the data, and the session has rolled back.
            throw e;
        } catch (IOException | SchemaNotFoundException | RuntimeException | LinkageError | VirtualMachineError e) {
            // After an Error that escapes, NiFi would try the same FlowFile for ever.
            job.fail(e, getLogger());
            session.transfer(Attributes.put(session, flowFile, job.attributes, true), FAILURE);
        }
    }
}
