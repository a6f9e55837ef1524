package jsonload.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A NiFi on HTTPS with a login, behind a proxy that serves it under a path of its own. Both listen on loopback. */
final class SecureServer implements AutoCloseable {
    private static final String PROXY_PATH = "/behind/a/proxy";

    /** The HTTP client and the proxy's server set these themselves. */
    private static final Set<String> OWN_HEADERS =
            Set.of("host", "connection", "content-length", "transfer-encoding", "upgrade", "expect");

    final String password = UUID.randomUUID().toString();
    final Server server;
    private final int port = Server.freePort();
    private final HttpsServer proxy = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpClient client;

    SecureServer() throws Exception {
        Map<String, String> settings = new HashMap<>(Map.of(
                "nifi.web.http.port",
                "",
                "nifi.web.https.host",
                "127.0.0.1",
                "nifi.web.https.port",
                "" + port,
                "nifi.web.proxy.host",
                "localhost:" + proxy.getAddress().getPort(),
                "nifi.web.proxy.context.path",
                PROXY_PATH,
                "nifi.security.user.authorizer",
                "rights",
                "nifi.authorizer.configuration.file",
                "./conf/rights.xml",
                "nifi.security.user.login.identity.provider",
                "login",
                "nifi.login.identity.provider.configuration.file",
                "./conf/login.xml"));
        for (String store : List.of("nifi.security.keystore", "nifi.security.truststore")) {
            settings.putAll(Map.of(store, "./conf/keys.p12", store + "Type", "PKCS12", store + "Passwd", password));
        }
        server = new Server("secure", settings, List.of());
        Path conf = server.home.resolve("conf");
        Files.writeString(
                conf.resolve("rights.xml"),
                "<authorizers><authorizer><identifier>rights</identifier><class>jsonload.login.OneWriter</class></authorizer></authorizers>");
        Files.writeString(conf.resolve("login.xml"), """
        <loginIdentityProviders><provider><identifier>login</identifier><class>jsonload.login.SharedPassword</class>
        <property name="Password">%s</property></provider></loginIdentityProviders>""".formatted(password));
        SSLContext tls = selfSigned(conf.resolve("keys.p12"));
        client = Rest.newClient().sslContext(tls).build();
        proxy.setHttpsConfigurator(new HttpsConfigurator(tls));
        proxy.setExecutor(threads);
        proxy.createContext(PROXY_PATH, this::forward);
        proxy.start();
        server.launch();
        server.awaitReady();
    }

    private SSLContext selfSigned(Path file) throws Exception {
        assertEquals(
                0,
                new ProcessBuilder(
                                Path.of(Project.JAVA).resolveSibling("keytool").toString(),
                                "-genkeypair",
                                "-keyalg",
                                "RSA",
                                "-dname",
                                "CN=localhost",
                                "-ext",
                                "san=dns:localhost",
                                "-keystore",
                                file.toString(),
                                "-storepass",
                                password)
                        .start()
                        .waitFor());
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return tls;
    }

    /** Where a browser finds NiFi. */
    String address() {
        return "https://localhost:" + proxy.getAddress().getPort() + PROXY_PATH;
    }

    Rest logIn(String user) throws Exception {
        String origin = "https://localhost:" + port;
        HttpRequest request = HttpRequest.newBuilder(URI.create(origin + "/nifi-api/access/token"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("username=" + user + "&password=" + password))
                .build();
        return new Rest(
                client,
                origin,
                client.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("https://localhost:" + port
                            + exchange.getRequestURI().toString().substring(PROXY_PATH.length())))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()))
                    .headers(
                            "X-ProxyScheme",
                            "https",
                            "X-ProxyHost",
                            "localhost",
                            "X-ProxyPort",
                            "" + proxy.getAddress().getPort(),
                            "X-ProxyContextPath",
                            PROXY_PATH);
            copy(exchange.getRequestHeaders(), request::header);
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            copy(response.headers().map(), exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(
                    response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
        headers.forEach((name, values) -> {
            if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> to.accept(name, value));
            }
        });
    }

    @Override
    public void close() {
        proxy.stop(0);
        threads.shutdownNow();
        server.close();
    }
}
