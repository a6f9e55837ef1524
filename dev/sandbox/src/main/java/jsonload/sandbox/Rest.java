package jsonload.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** NiFi's REST API. */
final class Rest {
    static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client;
    private final String base;
    private final @Nullable String token;

    Rest(int port) {
        this(newClient().build(), "http://127.0.0.1:" + port, null);
    }

    /** The token is that of a user who has logged in. */
    Rest(HttpClient client, String origin, @Nullable String token) {
        this.client = client;
        this.base = origin + "/nifi-api/";
        this.token = token;
    }

    static HttpClient.Builder newClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }

    JsonNode get(String path) throws Exception {
        return send("GET", path, null);
    }

    JsonNode post(String path, Object body) throws Exception {
        return send("POST", path, body);
    }

    JsonNode put(String path, Object body) throws Exception {
        return send("PUT", path, body);
    }

    /** Adds a component to a collection, and returns its id. */
    String create(String path, Map<String, ?> component) throws Exception {
        return post(path, Map.of("revision", Map.of("version", 0), "component", component))
                .path("id")
                .asText();
    }

    void update(String path, Map<String, ?> changes) throws Exception {
        JsonNode entity = get(path);
        put(
                path,
                Map.of(
                        "revision",
                        entity.path("revision"),
                        "component",
                        JSON.<ObjectNode>valueToTree(changes).set("id", entity.path("id"))));
    }

    /** Starts one of the requests that NiFi works on in the background, and returns it when it is complete. */
    JsonNode request(String path, Object body) throws Exception {
        String uri = post(path, body).at("/request/uri").asText();
        String status = uri.substring(uri.indexOf("/nifi-api/") + "/nifi-api/".length());
        Await.until(path, () -> get(status).at("/request/complete").asBoolean());
        JsonNode request = send("DELETE", status, null).path("request");
        if (request.hasNonNull("failureReason")) {
            throw new IOException(path + ": " + request.path("failureReason").asText());
        }
        return request;
    }

    JsonNode send(String method, String path, @Nullable Object body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException("%s %s: %s %s".formatted(method, path, response.statusCode(), response.body()));
        }
        return JSON.readTree(response.body());
    }
}
