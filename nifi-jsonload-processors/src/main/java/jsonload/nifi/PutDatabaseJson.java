package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.planning.option.ColumnOptions;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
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
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnUnscheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.jspecify.annotations.Nullable;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({
    "json",
    "jsonl",
    "ndjson",
    "database",
    "jdbc",
    "sql",
    "put",
    "load",
    "upsert",
    "postgresql",
    "mysql",
    "sqlite",
    "doris"
})
@CapabilityDescription("""
        Loads JSON of any layout into a database table, each FlowFile whole or not at all. The table is the schema, and can be \
        created and extended from the rows. A row that does not fit, or that the database refuses, goes to rejected and the others \
        are stored. Inserts, upserts, deletes or replaces, and with a Label loads each file once. Small FlowFiles share a transaction.""")
@SeeAlso({LoadJson.class, SplitJsonRows.class})
@ReadsAttribute(
        attribute = "jsonload.split.*",
        description =
                "Set by SplitJsonRows, so that rejects name their place in the original file, and each piece has a label of its own")
@WritesAttributes({
    @WritesAttribute(
            attribute = "jsonload.rows.*",
            description =
                    "total, loaded, rejected and filtered. A delete counts as loaded. On duplicate, those of the earlier load"),
    @WritesAttribute(
            attribute = Attributes.SKIPPED,
            description =
                    "Those of the filtered rows that insert-new, a Version Column or a trigger passed over, if any"),
    @WritesAttribute(
            attribute = Attributes.CHILDREN,
            description = "The rows that were stored in child tables, if the table has any"),
    @WritesAttribute(attribute = Attributes.BYTES, description = "The size of the input"),
    @WritesAttribute(
            attribute = Attributes.NULLED,
            description = "The values that became null because Strict Mode is off, if any did"),
    @WritesAttribute(attribute = Attributes.TRUNCATED, description = "true when the input is cut off"),
    @WritesAttribute(
            attribute = Attributes.UNMATCHED,
            description = "The columns that a property names and no row had, if any"),
    @WritesAttribute(
            attribute = Attributes.IGNORED,
            description = "The first twenty keys for which the table has no column, if any"),
    @WritesAttribute(
            attribute = Attributes.CHANGES,
            description = "The tables that were created, and the columns that were added or widened, if any"),
    @WritesAttribute(attribute = Attributes.RECORD_COUNT, description = "On rejected: the bad rows"),
    @WritesAttribute(attribute = Attributes.ERROR_MESSAGE, description = "On failure and retry: the cause"),
    @WritesAttribute(attribute = Attributes.ERRORS, description = "On failure and retry: the first ten rejects")
})
@UseCase(
        description = "Load JSON files into a table without writing any DDL",
        keywords = {"create", "table"},
        configuration = """
                Set "Table Name" to `orders` and "Table Changes" to `extend`. Connect retry back to the processor, and rejected and \
                failure to a place where someone will look.""")
@UseCase(
        description = "Apply change events to a table",
        keywords = {"cdc", "upsert", "delete"},
        configuration = """
                Set "Table Name" to `orders`, "Table Changes" to `extend`, "Operation" to `upsert`, "Key Columns" to `id` and \
                "Delete When" to `op = 'd'`. Keep one concurrent task, so that the events stay in order.""")
public final class PutDatabaseJson extends AbstractProcessor implements VerifiableProcessor {
    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The input, after the commit")
            .build();
    static final Relationship DUPLICATE = new Relationship.Builder()
            .name("duplicate")
            .description("The input, when its Label has been loaded before; nothing is stored")
            .autoTerminateDefault(true)
            .build();
    static final Relationship RETRY = new Relationship.Builder()
            .name("retry")
            .description(
                    "The input, penalized, after a fault that may pass: no connection, a deadlock, a lock, a time-out or a full disk")
            .build();

    private static final Set<Relationship> RELATIONSHIPS =
            Set.of(SUCCESS, RowReport.REJECTED, DUPLICATE, RETRY, JsonProcessor.FAILURE);
    private static final List<PropertyDescriptor> PROPERTIES = Descriptors.usualFirst(
            TableProperties.USUAL,
            Descriptors.join(
                    TableProperties.WRITING,
                    ColumnProperties.FOR_TABLES,
                    InputProperties.PROCESSOR_BAD_ROWS,
                    InputProperties.LAYOUT));

    private record Scheduled(
            PropertyTexts shared,
            PropertyTexts own,
            BatchSize batchSize,
            PlanCache<LoadPlan<TableSettings>> plans,
            Retention retention) {}

    private final RunningLoads running = new RunningLoads();
    private volatile @Nullable Scheduled scheduled;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return RELATIONSHIPS;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        PropertyTexts settings = new PropertyTexts(context, PROPERTIES);

        Map<String, String> texts = new HashMap<>(settings.fixed());
        for (Option<?> option : List.of(Options.TABLE_NAME, Options.TABLE_FROM_ROW, Options.ALLOWED_TABLES)) {
            if (settings.varies(option)) {
                texts.put(option.name(), "name");
            }
        }
        if (settings.varies(Options.OPERATION)) {
            texts.put(Options.OPERATION.name(), Option.label(Options.Operation.UPSERT));
        }
        return Descriptors.validate(() -> {
            TableJob.tableOf(texts, new Settings(texts, List.of()));
            TableOptions.of(texts);
            ColumnOptions.of(texts);
        });
    }

    @OnScheduled
    public void readProperties(ProcessContext context) {
        PropertyTexts shared = new PropertyTexts(
                context,
                PROPERTIES.stream()
                        .filter(property -> !TableProperties.PER_FLOWFILE.contains(property))
                        .toList());
        scheduled = new Scheduled(
                shared,
                new PropertyTexts(context, TableProperties.PER_FLOWFILE),
                new BatchSize(Options.MAX_FLOWFILES.get(shared.fixed())),
                new PlanCache<>(),
                new Retention(warning -> getLogger().warn("{}", warning)));
    }

    @OnUnscheduled
    public void stopWaiting() {
        running.stopWaiting();
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        Scheduled settings = requireNonNull(scheduled);
        List<Job> jobs = session.get(settings.batchSize.filter()).stream()
                .map(flowFile -> new Job(session, flowFile))
                .toList();
        if (jobs.isEmpty()) {
            return;
        } else if (jobs.size() > 1) {
            jobs.forEach(Job::readWhole);
        }
        List<TableJob> loads = new ArrayList<>();
        for (Job job : jobs) {
            try {
                loads.add(prepare(job, settings));
            } catch (RuntimeException | LinkageError | VirtualMachineError e) {
                route(job, new Outcome.Failed(e));
            }
        }
        new TableJobs(poolOf(context), running, settings.retention).run(loads);
        loads.forEach(load -> route(load.job, load.outcome()));
        settings.batchSize.follow(
                jobs.size(), loads.stream().anyMatch(load -> load.outcome().isTransient()));
    }

    private TableJob prepare(Job job, Scheduled settings) {
        Settings shared = settings.shared.evaluate(job.input);
        Map<String, String> own = settings.own.evaluate(job.input).texts();
        job.arguments = shared.arguments();
        // A label that comes out blank would let its file load twice without a word.
        String label = own.containsKey(Options.LABEL.name()) ? Options.LABEL.get(own) : null;
        LoadPlan<TableSettings> plan =
                settings.plans.get(shared.texts(), texts -> TableJob.compile(texts, TableOptions.of(texts)));
        return new TableJob(
                job, new RowReport(job, shared.texts()), getLogger(), plan, TableJob.tableOf(own, shared), label);
    }

    private static DBCPService poolOf(ProcessContext context) {
        return context.getProperty(TableProperties.POOL).asControllerService(DBCPService.class);
    }

    private void route(Job job, Outcome outcome) {
        ProcessSession session = job.session;
        if (!(outcome instanceof Outcome.Failed(Throwable cause))) {
            session.transfer(
                    Attributes.put(session, job.input, job.attributes, false),
                    outcome instanceof Outcome.Duplicate ? DUPLICATE : SUCCESS);
            return;
        }
        job.fail(cause, getLogger());
        FlowFile failed = Attributes.put(session, job.input, job.attributes, true);
        if (outcome.isTransient()) {
            session.transfer(session.penalize(failed), RETRY);
        } else {
            session.transfer(failed, JsonProcessor.FAILURE);
        }
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return Verification.ofTable(
                new PropertyTexts(context, PROPERTIES), () -> poolOf(context).getConnection(attributes), attributes);
    }
}
