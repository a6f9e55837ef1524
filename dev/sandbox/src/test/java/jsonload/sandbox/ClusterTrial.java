package jsonload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the split flow, and then change events with versions, on two nodes. NiFi's cluster port binds every interface, so this needs a network namespace. */
final class ClusterTrial {
    static final int ROWS = 5000;
    static final int BAD_ROWS = 50;
    static final String INPUT = IntStream.range(0, ROWS)
            .mapToObj(i -> "{\"id\":" + (i % 100 == 7 ? "oops" : i) + ",\"note\":\"],{\"}")
            .collect(Collectors.joining(",\n  ", "{\"data\":[\n  ", "\n],\"more\":false}"));

    static final ShuffledEvents EVENTS = new ShuffledEvents(10_000);

    private ClusterTrial() {}

    static Definition splitting(Definition definition, String size) {
        return definition.parameter("JSON Root", "$.data").parameter("Split Size", size);
    }

    /** Each node writes into the folder out of its own home. The arguments are the URL and the driver of a database with the table for the events. */
    public static void main(String[] arguments) throws Exception {
        int zooKeeperPort = Server.freePort();
        try (Server first = node(1, zooKeeperPort);
                Server second = node(2, zooKeeperPort)) {
            first.awaitReady();
            second.awaitReady();
            Await.until("both nodes to connect", () -> isConnected(first) && isConnected(second));
            Flow flow = Flow.upload(
                            first,
                            splitting(new Definition("split-and-load"), "10 KB")
                                    .parameter("Input Directory", "in")
                                    .parameter("Output Directory", "out"),
                            0,
                            0)
                    .enable()
                    .start();
            Folders.drop(first.home.resolve("in"), "big", INPUT.getBytes(UTF_8));
            Await.until(
                    "all rows",
                    () -> Folders.lines(first.home.resolve("out")).size()
                                    + Folders.lines(second.home.resolve("out")).size()
                            >= ROWS);
            Folders.drain(flow, first.home.resolve("in"));
            flow.stop();
            applyEvents(List.of(first, second), new Database(arguments[0], Class.forName(arguments[1])));
        }
    }

    private static void applyEvents(List<Server> nodes, Database database) throws Exception {
        Flow flow = Flow.upload(
                        nodes.getFirst(),
                        new Definition("change-events")
                                .database(database)
                                .parameter("Version Column", "v")
                                .parameter("Input Directory", "in")
                                .parameter("Output Directory", "events")
                                .property("Load the table", "Max FlowFiles Per Transaction", "5"),
                        0,
                        0)
                .enable();
        int files = 400;
        for (int file = 0; file < files; file++) {
            List<String> lines =
                    EVENTS.lines.subList(file * EVENTS.lines.size() / files, (file + 1) * EVENTS.lines.size() / files);
            Folders.drop(
                    nodes.get(file % 2).home.resolve("in"),
                    "events" + file,
                    String.join("\n", lines).getBytes(UTF_8));
        }
        flow.start();
        for (Server node : nodes) {
            Folders.drain(flow, node.home.resolve("in"));
        }
    }

    private static boolean isConnected(Server node) throws Exception {
        try {
            return node.rest
                            .get("controller/cluster")
                            .at("/cluster/nodes")
                            .valueStream()
                            .filter(each -> each.path("status").asText().equals("CONNECTED"))
                            .count()
                    == 2;
        } catch (IOException stillElecting) {
            return false;
        }
    }

    private static Server node(int number, int zooKeeperPort) throws IOException {
        Map<String, String> settings = new HashMap<>(Map.of(
                "nifi.cluster.is.node", "true",
                "nifi.cluster.node.address", "127.0.0.1",
                "nifi.cluster.node.protocol.port", Integer.toString(Server.freePort()),
                "nifi.cluster.load.balance.host", "127.0.0.1",
                "nifi.cluster.load.balance.port", Integer.toString(Server.freePort()),
                "nifi.cluster.flow.election.max.candidates", "2",
                "nifi.cluster.node.read.timeout", "60 sec",
                "nifi.cluster.protocol.heartbeat.interval", "2 sec",
                "nifi.zookeeper.connect.string", "127.0.0.1:" + zooKeeperPort,
                "nifi.state.management.provider.cluster", "zk-provider"));
        settings.put("nifi.state.management.embedded.zookeeper.start", Boolean.toString(number == 1));
        settings.put("nifi.state.management.embedded.zookeeper.properties", "./conf/zookeeper.properties");
        Server node = new Server("node" + number, settings, List.of("-Dzookeeper.admin.enableServer=false"));
        Files.writeString(
                node.home.resolve("conf/zookeeper.properties"),
                "tickTime=2000\ndataDir=./data/zookeeper\nclientPortAddress=127.0.0.1\nclientPort=" + zooKeeperPort);
        Path state = node.home.resolve("conf/state-management.xml");
        Files.writeString(
                state,
                Files.readString(state)
                        .replace(
                                "</cluster-provider>",
                                "<property name=\"Connect String\">127.0.0.1:" + zooKeeperPort
                                        + "</property></cluster-provider>"));
        Files.createDirectory(node.home.resolve("in"));
        node.launch();
        return node;
    }
}
