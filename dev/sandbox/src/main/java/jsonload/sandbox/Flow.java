package jsonload.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A process group on a server's canvas. Components are addressed by name. */
final class Flow {
    final Rest rest;
    final String id;

    Flow(Rest rest, String id) {
        this.rest = rest;
        this.id = id;
    }

    static Flow upload(Server server, Definition definition, int x, int y) throws Exception {
        String root = server.rest.get("process-groups/root").path("id").asText();
        return new Flow(
                server.rest,
                server.rest
                        .post(
                                "process-groups/" + root + "/process-groups/import",
                                Map.of(
                                        "groupName",
                                        definition.name(),
                                        "revisionDTO",
                                        Map.of("version", 0),
                                        "positionDTO",
                                        Map.of("x", x, "y", y),
                                        "flowSnapshot",
                                        definition.json))
                        .path("id")
                        .asText());
    }

    List<JsonNode> processors() throws Exception {
        return rest.get("process-groups/" + id + "/processors")
                .path("processors")
                .valueStream()
                .toList();
    }

    List<JsonNode> services() throws Exception {
        return rest.get("flow/process-groups/" + id + "/controller-services?includeAncestorGroups=false")
                .path("controllerServices")
                .valueStream()
                .toList();
    }

    /** Adds a controller service, and returns its id. */
    String service(String type, Map<String, String> properties) throws Exception {
        return rest.create(
                "process-groups/" + id + "/controller-services", Map.of("type", type, "properties", properties));
    }

    String pool(Database database) throws Exception {
        return service(
                "org.apache.nifi.dbcp.DBCPConnectionPool",
                Map.of(
                        "Database Connection URL",
                        database.url(),
                        "Database Driver Class Name",
                        database.driver().getName(),
                        "database-driver-locations",
                        Project.locationOf(database.driver()).toString()));
    }

    /** The REST path of a processor. */
    String processor(String name) throws Exception {
        return "processors/"
                + processors().stream()
                        .filter(each -> each.at("/component/name").asText().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .path("id")
                        .asText();
    }

    void enableServices() throws Exception {
        Await.until("the services to be validated", () -> all(services(), "/component/validationStatus", "VALIDATING"));
        rest.put("flow/process-groups/" + id + "/controller-services", Map.of("id", id, "state", "ENABLED"));
        Await.until(
                "the services to be enabled",
                () -> services().stream()
                        .allMatch(each -> each.at("/component/state").asText().equals("ENABLED") || isInvalid(each)));
        requireValid(services());
    }

    /** Enables the services, and fails with the reasons when a component is invalid. */
    Flow enable() throws Exception {
        enableServices();
        // A processor notices only at its next validation that its services are enabled.
        Await.until(
                "the processors to be validated",
                () -> all(processors(), "/component/validationStatus", "VALIDATING")
                        && processors().stream().noneMatch(Flow::awaitsAService));
        requireValid(processors());
        return this;
    }

    private static boolean awaitsAService(JsonNode component) {
        return component
                .at("/component/validationErrors")
                .toString()
                .matches("(?s).*(is disabled|[Ee]nabling|ENABLING).*");
    }

    private static boolean isInvalid(JsonNode component) {
        return !component.at("/component/validationErrors").isEmpty() && !awaitsAService(component);
    }

    private static boolean all(List<JsonNode> components, String field, String passingState) {
        return components.stream().noneMatch(each -> each.at(field).asText().equals(passingState));
    }

    private static void requireValid(List<JsonNode> components) {
        List<String> errors = components.stream()
                .filter(Flow::isInvalid)
                .flatMap(each -> each.at("/component/validationErrors")
                        .valueStream()
                        .map(error -> each.at("/component/name").asText() + ": " + error.asText()))
                .toList();
        if (!errors.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", errors));
        }
    }

    /** A definition cannot hold the value of a sensitive parameter, so this is the only way to set one. */
    Flow parameter(String name, String value, boolean sensitive) throws Exception {
        String context = rest.get("process-groups/" + id)
                .at("/component/parameterContext/id")
                .asText();
        Map<String, Object> parameter = Map.of("name", name, "value", value, "sensitive", sensitive);
        rest.request(
                "parameter-contexts/" + context + "/update-requests",
                Map.of(
                        "id",
                        context,
                        "revision",
                        rest.get("parameter-contexts/" + context).path("revision"),
                        "component",
                        Map.of("id", context, "parameters", List.of(Map.of("parameter", parameter)))));
        return this;
    }

    Flow start() throws Exception {
        rest.put("flow/process-groups/" + id, Map.of("id", id, "state", "RUNNING"));
        return this;
    }

    void start(String processor) throws Exception {
        setState(processor, "RUNNING");
    }

    void stop(String processor) throws Exception {
        setState(processor, "STOPPED");
        Await.until(
                "the processor to stop",
                () -> rest.get(processor(processor))
                                .at("/status/aggregateSnapshot/activeThreadCount")
                                .asInt()
                        == 0);
    }

    private void setState(String processor, String state) throws Exception {
        String path = processor(processor);
        rest.put(path + "/run-status", Map.of("revision", rest.get(path).path("revision"), "state", state));
    }

    void stop() throws Exception {
        rest.put("flow/process-groups/" + id, Map.of("id", id, "state", "STOPPED"));
        Await.until("the flow to stop", () -> status().path("activeThreadCount").asInt() == 0);
    }

    JsonNode status() throws Exception {
        return rest.get("flow/process-groups/" + id + "/status").at("/processGroupStatus/aggregateSnapshot");
    }

    /** The FlowFiles that are queued or being worked on. */
    int queued() throws Exception {
        return status().path("flowFilesQueued").asInt();
    }

    /** The attributes of the FlowFiles that wait in front of a processor. */
    List<JsonNode> waitingFor(String processor) throws Exception {
        List<JsonNode> attributes = new ArrayList<>();
        for (JsonNode connection :
                rest.get("process-groups/" + id + "/connections").path("connections")) {
            if (connection.at("/component/destination/name").asText().equals(processor)) {
                String queue = "flowfile-queues/" + connection.path("id").asText();
                String listing = queue + "/listing-requests/"
                        + rest.send("POST", queue + "/listing-requests", null)
                                .at("/listingRequest/id")
                                .asText();
                Await.until(
                        "a queue's listing",
                        () -> rest.get(listing).at("/listingRequest/finished").asBoolean());
                for (JsonNode flowFile : rest.get(listing).at("/listingRequest/flowFileSummaries")) {
                    attributes.add(rest.get(queue + "/flowfiles/"
                                    + flowFile.path("uuid").asText())
                            .at("/flowFile/attributes"));
                }
                rest.send("DELETE", listing, null);
            }
        }
        return attributes;
    }

    /** The steps that the Verify button shows for some attributes, with some properties changed. */
    JsonNode verify(String processor, Map<String, String> changes, Map<String, String> attributes) throws Exception {
        String path = processor(processor);
        Map<String, @Nullable String> properties = new HashMap<>();
        rest.get(path)
                .at("/component/config/properties")
                .forEachEntry((name, value) -> properties.put(name, value.textValue()));
        properties.putAll(changes);
        Map<String, Object> request = Map.of(
                "componentId",
                path.substring(path.indexOf('/') + 1),
                "properties",
                properties,
                "attributes",
                attributes);
        return rest.request(path + "/config/verification-requests", Map.of("request", request))
                .path("results");
    }

    List<String> bulletins() throws Exception {
        return rest.get("flow/bulletin-board?groupId=" + id)
                .at("/bulletinBoard/bulletins")
                .valueStream()
                .map(each -> each.at("/bulletin/message").asText())
                .toList();
    }
}
