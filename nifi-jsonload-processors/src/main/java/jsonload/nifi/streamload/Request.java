package jsonload.nifi.streamload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jsonload.model.fault.LoadFailure;
import jsonload.reading.input.Bytes;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** A request, as NiFi's HandleHttpRequest writes it into attributes. */
public final class Request {
    private static final String HEADER = "http.headers.";
    private static final Pattern PATH = Pattern.compile("/api/([^/]+)/([^/]+)/_stream_load");
    private static final Pattern CREDENTIALS =
            Pattern.compile("(?i)http\\.(headers\\.((proxy-)?authorization|cookie)|cookie\\..*)");

    private final Map<String, String> attributes;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Request(Map<String, String> attributes) {
        this.attributes = attributes;
        attributes.forEach((name, value) -> {
            if (name.startsWith(HEADER) && !value.isBlank()) {
                headers.put(name.substring(HEADER.length()), asUtf8(value));
            }
        });
    }

    /** NiFi's web server reads each byte of a header as one character. */
    private static String asUtf8(String value) {
        byte[] bytes = value.getBytes(ISO_8859_1);
        String text = ISO_8859_1.newEncoder().canEncode(value) ? Bytes.utf8(bytes, 0, bytes.length) : null;
        return text == null ? value : text;
    }

    /** The names of the attributes that must reach no output. */
    public Set<String> credentials() {
        return attributes.keySet().stream()
                .filter(CREDENTIALS.asMatchPredicate())
                .collect(Collectors.toSet());
    }

    /** Null when it is absent or blank. */
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    public boolean isFrom(String user, String password) {
        String[] given = headers.getOrDefault("Authorization", "").strip().split(" +", 2);
        byte[] expected = Base64.getEncoder().encode((user + ":" + password).getBytes(UTF_8));
        return given.length == 2
                && given[0].equalsIgnoreCase("Basic")
                && MessageDigest.isEqual(given[1].getBytes(UTF_8), expected);
    }

    /** The table to load, whose schema is Doris's database. */
    public TableName table() {
        Matcher path = PATH.matcher(attributes.getOrDefault("http.request.uri", ""));
        if (!path.matches() || !"PUT".equals(attributes.get("http.method"))) {
            throw new LoadFailure("Expected PUT /api/{db}/{table}/_stream_load");
        }
        return new TableName(decode(path.group(1)), decode(path.group(2)));
    }

    private static String decode(String segment) {
        return URI.create("/" + segment).getPath().substring(1).strip();
    }
}
