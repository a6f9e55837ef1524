package jsonload.nifi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import jsonload.nifi.streamload.AllowedTables;
import jsonload.nifi.streamload.Answer;
import jsonload.nifi.streamload.HeaderOptions;
import jsonload.nifi.streamload.Request;
import jsonload.planning.option.Options;
import jsonload.writing.database.TableName;
import jsonload.writing.table.Outcome;
import jsonload.writing.table.Retention;
import jsonload.writing.table.RunningLoads;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TableSettings;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnUnscheduled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.apache.nifi.processor.util.StandardValidators;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"json", "http", "doris", "starrocks", "stream load", "database", "jdbc"})
@CapabilityDescription("""
        Loads the JSON body of a Doris Stream Load request into a database table, with the options in its headers, and makes \
        Doris's answer. It stands between HandleHttpRequest and HandleHttpResponse, and answers every request.""")
@SeeAlso(PutDatabaseJson.class)
@ReadsAttribute(attribute = "http.*", description = "The request's method, path and headers, from HandleHttpRequest")
@WritesAttributes({
    @WritesAttribute(
            attribute = HandleStreamLoad.STATUS_CODE,
            description = "On response: 401 for a wrong password, else 200"),
    @WritesAttribute(attribute = "jsonload.rows.*", description = "total, loaded, rejected and filtered"),
    @WritesAttribute(attribute = Attributes.ERROR_MESSAGE, description = "On a response that says Fail: the cause")
})
public final class HandleStreamLoad extends AbstractProcessor {
    static final String STATUS_CODE = "http.status.code";

    private static final PropertyDescriptor ALLOWED_TABLES = Descriptors.text(
                    AllowedTables.OPTION,
                    "The tables that may be loaded, as db.table with commas between, such as public.orders, staging.*. db is the schema, which SQLite ignores.")
            .expressionLanguageSupported(ExpressionLanguageScope.NONE)
            .required(true)
            .build();
    private static final PropertyDescriptor USER = new PropertyDescriptor.Builder()
            .name("User")
            .description("The user that a request must name in its Basic authorization.")
            .defaultValue("root")
            .required(true)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();
    private static final PropertyDescriptor PASSWORD = new PropertyDescriptor.Builder()
            .name("Password")
            .description("The password that a request must give.")
            .sensitive(true)
            .required(true)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();
    private static final PropertyDescriptor LABEL_RETENTION = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(TableProperties.LABEL_RETENTION)
            .expressionLanguageSupported(ExpressionLanguageScope.NONE)
            .build();
    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            TableProperties.POOL,
            ALLOWED_TABLES,
            USER,
            PASSWORD,
            TableProperties.TABLE_CHANGES,
            TableProperties.TYPE_CHANGES,
            LABEL_RETENTION);

    private static final Relationship RESPONSE = new Relationship.Builder()
            .name("response")
            .description("The answer to each request, for HandleHttpResponse")
            .build();

    /** Starts at the clock, so that a restart repeats no id. */
    private final AtomicLong transactions = new AtomicLong(System.currentTimeMillis());

    private final RunningLoads running = new RunningLoads();
    private final Retention retention = new Retention(warning -> getLogger().warn("{}", warning));
    private volatile PlanCache<LoadPlan<TableSettings>> plans = new PlanCache<>();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(RESPONSE, RowReport.REJECTED);
    }

    @OnScheduled
    public void forgetTables() {
        plans = new PlanCache<>();
    }

    @OnUnscheduled
    public void stopWaiting() {
        running.stopWaiting();
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile received = session.get();
        if (received == null) {
            return;
        }
        long start = System.nanoTime();
        Request request = new Request(received.getAttributes());
        Job job = new Job(session, session.removeAllAttributes(received, request.credentials()));
        RowReport report = new RowReport(job, Map.of());
        boolean known = request.isFrom(
                context.getProperty(USER).getValue(),
                context.getProperty(PASSWORD).getValue());
        Answer.Status status = Answer.Status.FAIL;
        String message = "Access denied: wrong user or password";
        try {
            Outcome outcome = known ? load(context, request, job, report) : null;
            if (outcome instanceof Outcome.Failed(Throwable cause)) {
                message = job.fail(cause, getLogger());
            } else if (outcome != null) {
                status = outcome instanceof Outcome.Duplicate ? Answer.Status.DUPLICATE : Answer.Status.SUCCESS;
                message = status == Answer.Status.SUCCESS ? "OK" : "The label has been loaded before";
            }
        } catch (FlowFileAccessException e) {
            throw e;
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            message = job.fail(e, getLogger());
        }
        Answer answer = new Answer(
                transactions.incrementAndGet(),
                Objects.requireNonNullElseGet(
                        request.header("label"), () -> UUID.randomUUID().toString()),
                status,
                message,
                report.counts(),
                job.input.getSize(),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        job.attributes.put(STATUS_CODE, known ? "200" : "401");
        job.attributes.put(CoreAttributes.MIME_TYPE.key(), "application/json");
        session.transfer(
                Attributes.put(
                        session, session.write(job.input, out -> out.write(answer.toJson())), job.attributes, false),
                RESPONSE);
    }

    private Outcome load(ProcessContext context, Request request, Job job, RowReport report) {
        TableName table = request.table();
        Map<String, String> settings = new PropertyTexts(
                        context,
                        List.of(
                                ALLOWED_TABLES,
                                TableProperties.TABLE_CHANGES,
                                TableProperties.TYPE_CHANGES,
                                LABEL_RETENTION))
                .fixed();
        AllowedTables.OPTION.get(settings).require(table);
        HeaderOptions options = HeaderOptions.of(request);
        Map<String, String> texts = new HashMap<>(options.texts());
        texts.putAll(settings);

        texts.put(Options.OPERATION.name(), options.write().name());
        LoadPlan<TableSettings> plan =
                plans.get(texts, own -> TableJob.compile(own, TableOptions.of(own, options.write())));
        DBCPService pool = context.getProperty(TableProperties.POOL).asControllerService(DBCPService.class);
        TableJob load = new TableJob(job, report, getLogger(), plan, table, request.header("label"));
        new TableJobs(pool, running, retention).run(List.of(load));
        return load.outcome();
    }
}
