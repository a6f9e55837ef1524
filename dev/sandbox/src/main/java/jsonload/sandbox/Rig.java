package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a flow around one processor: files go in, and each relationship comes out in a folder of its name. */
final class Rig {
    static final String STANDARD = "org.apache.nifi.processors.standard.";
    static final String LOAD_JSON = "jsonload.nifi.LoadJson";

    static final String PUT_JSON = "jsonload.nifi.PutDatabaseJson";
    static final String PUT_RECORDS = STANDARD + "PutDatabaseRecord";

    /** A label for each of the FlowFiles that {@link #aroundMessages} makes. */
    static final String MESSAGE_LABEL = "${segment.original.filename} ${fragment.index}";

    static final String TREE_READER = "org.apache.nifi.json.JsonTreeReader";

    private static final int LINES_PER_FILE = 1000;
    private static final int SPACING = 400;

    final Flow flow;
    private final Path in;
    private final Path out;
    private int files;
    private int processors;

    Rig(Rest rest, Path in, Path out) throws Exception {
        this.flow = new Flow(
                rest,
                rest.create(
                        "process-groups/root/process-groups",
                        Map.of("name", "rig", "position", Map.of("x", 0, "y", 0))));
        this.in = in;
        this.out = out;
    }

    String reader(Map<String, String> properties) throws Exception {
        return flow.service("jsonload.nifi.JsonLoadReader", properties);
    }

    /** The flow around NiFi's PutDatabaseRecord. */
    Flow aroundInserts(Database database, String table, String reader) throws Exception {
        return around(PUT_RECORDS, inserting(database, table, reader));
    }

    /** The properties for that processor. */
    Map<String, String> inserting(Database database, String table, String reader) throws Exception {
        return Map.of(
                "put-db-record-statement-type",
                "INSERT",
                "put-db-record-dcbp-service",
                flow.pool(database),
                "put-db-record-table-name",
                table,
                "put-db-record-record-reader",
                reader);
    }

    /** The properties for PutDatabaseJson, with some more. */
    Map<String, String> loading(Database database, String table, Map<String, String> more) throws Exception {
        Map<String, String> properties = new HashMap<>(more);
        properties.putAll(Map.of("Database Connection Pooling Service", flow.pool(database), "Table Name", table));
        return properties;
    }

    String linesWriter() throws Exception {
        return flow.service(
                "org.apache.nifi.json.JsonRecordSetWriter",
                Map.of(
                        "output-grouping",
                        "output-oneline",
                        "Date Format",
                        "yyyy-MM-dd",
                        "Timestamp Format",
                        "yyyy-MM-dd HH:mm:ss.SSSXXX"));
    }

    Flow around(String type, Map<String, String> properties) throws Exception {
        return around(type, properties, 1);
    }

    /** Returns the flow enabled and started. The processor is named "tested". */
    Flow around(String type, Map<String, String> properties, int tasks) throws Exception {
        build(type, properties, tasks);
        return flow.enable().start();
    }

    /** The same flow with all but the processor "tested" started, which need not be valid yet. */
    Flow aroundStopped(String type, Map<String, String> properties) throws Exception {
        build(type, properties, 1);
        flow.enableServices();
        for (JsonNode processor : flow.processors()) {
            String name = processor.at("/component/name").asText();
            if (!name.equals("tested")) {
                flow.start(name);
            }
        }
        return flow;
    }

    private void build(String type, Map<String, String> properties, int tasks) throws Exception {
        String source = source();
        String tested =
                processor("tested", type, Map.of("properties", properties, "concurrentlySchedulableTaskCount", tasks));
        connect(source, "success", tested);
        for (JsonNode relationship : flow.rest.get("processors/" + tested).at("/component/relationships")) {
            String name = relationship.path("name").asText();
            if (name.equals("original")) {
                flow.rest.update(
                        "processors/" + tested, Map.of("config", Map.of("autoTerminatedRelationships", List.of(name))));
            } else {
                connect(tested, name, folderFor(name));
            }
        }
    }

    /**
     * The flow around a processor that gets each line of the files as a FlowFile. It is returned with all but the processor "tested" started, and
     * those FlowFiles wait in a queue without a limit. What goes to retry comes back, and only what goes to failure comes out.
     */
    Flow aroundMessages(String type, Map<String, String> properties, int tasks) throws Exception {
        String source = source();
        String split = processor(
                "split",
                STANDARD + "SplitText",
                Map.of(
                        "properties",
                        Map.of("Line Split Count", "1"),
                        "autoTerminatedRelationships",
                        List.of("original", "failure")));
        String tested = processor(
                "tested",
                type,
                Map.of(
                        "properties",
                        properties,
                        "concurrentlySchedulableTaskCount",
                        tasks,
                        "penaltyDuration",
                        "1 sec"));
        connect(source, "success", split);
        flow.rest.update("connections/" + connect(split, "splits", tested), Map.of("backPressureObjectThreshold", 0));
        connect(tested, "retry", tested);
        connect(tested, "failure", folderFor("failure"));
        List<String> others = flow.rest
                .get("processors/" + tested)
                .at("/component/relationships")
                .valueStream()
                .map(relationship -> relationship.path("name").asText())
                .filter(name -> !name.equals("retry") && !name.equals("failure"))
                .toList();
        flow.rest.update("processors/" + tested, Map.of("config", Map.of("autoTerminatedRelationships", others)));
        flow.enable();
        for (String name : List.of("source", "split", "failure")) {
            flow.start(name);
        }
        return flow;
    }

    /** Gives such a flow these lines, and waits until they are all in its queue. */
    void enqueue(List<String> lines) throws Exception {
        for (int from = 0; from < lines.size(); from += LINES_PER_FILE) {
            Folders.drop(
                    in,
                    "part" + files++,
                    String.join("\n", lines.subList(from, Math.min(from + LINES_PER_FILE, lines.size())))
                            .getBytes(UTF_8));
        }
        Await.until("the messages to be queued", () -> flow.queued() == lines.size());
    }

    private String source() throws Exception {
        return processor(
                "source",
                STANDARD + "GetFile",
                Map.of(
                        "schedulingPeriod",
                        "50 ms",
                        "properties",
                        Map.of("Input Directory", in.toString(), "Batch Size", "100")));
    }

    private String folderFor(String name) throws Exception {
        return processor(
                name,
                STANDARD + "PutFile",
                Map.of(
                        "properties",
                        Map.of("Directory", out + "/" + name + "/${filename}/${fragment.index}-${uuid}"),
                        "autoTerminatedRelationships",
                        List.of("success", "failure")));
    }

    private String processor(String name, String type, Map<String, ?> config) throws Exception {
        return flow.rest.create(
                "process-groups/" + flow.id + "/processors",
                Map.of(
                        "name",
                        name,
                        "type",
                        type,
                        "config",
                        config,
                        "position",
                        Map.of("x", 0, "y", SPACING * processors++)));
    }

    private String connect(String from, String relationship, String to) throws Exception {
        return flow.rest.create(
                "process-groups/" + flow.id + "/connections",
                Map.of("source", end(from), "destination", end(to), "selectedRelationships", List.of(relationship)));
    }

    private Map<String, String> end(String processor) {
        return Map.of("id", processor, "groupId", flow.id, "type", "PROCESSOR");
    }
}
