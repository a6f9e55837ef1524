package jsonload.sandbox;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/** Times one large file through a real NiFi, by the task time that NiFi itself reports. */
public final class ServerTiming {
    private static final long BYTES = 500_000_000;
    private static final int ROUNDS = 3;

    private ServerTiming() {}

    public static void main(String[] arguments) throws Exception {
        try (Server server = Server.started("timing")) {
            Path file = writeRows(server.home.resolve("orders.json"));
            double ours = bestSeconds(server, file, false);
            double stock = bestSeconds(server, file, true);
            Files.delete(file);
            System.out.printf(
                    Locale.ROOT,
                    "500 MB, inferred, to JSON Lines, best of %s: LoadJson %.1f s, ConvertRecord %.1f s, %.1f×%n",
                    ROUNDS,
                    ours,
                    stock,
                    stock / ours);
        }
    }

    private static Path writeRows(Path file) throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long size = 0; size < BYTES; ) {
                String row = "{\"id\":" + size + ",\"customer\":\"" + new UUID(random.nextLong(), random.nextLong())
                        + "\",\"qty\":" + random.nextInt(500)
                        + ",\"price\":" + BigDecimal.valueOf(random.nextInt(1_000_000), 2) + ",\"gift\":"
                        + random.nextBoolean()
                        + ",\"comment\":\"" + "lorem ipsum ".repeat(random.nextInt(8)) + "\"}\n";
                out.write(row);
                size += row.length();
            }
        }
        return file;
    }

    private static double bestSeconds(Server server, Path file, boolean stock) throws Exception {
        Path in = Files.createTempDirectory(server.home, "in");
        Path out = Files.createTempDirectory(server.home, "out");
        Rig rig = new Rig(server, in, out);
        Flow flow = stock
                ? rig.around(
                        Rig.STANDARD + "ConvertRecord",
                        Map.of(
                                "Record Writer",
                                rig.linesWriter(),
                                "Record Reader",
                                rig.service("org.apache.nifi.json.JsonTreeReader", Map.of())))
                : rig.around(Rig.LOAD_JSON, Map.of("Record Writer", rig.linesWriter()));
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long before = taskNanos(flow);
            Files.createLink(in.resolve("orders.json"), file);
            Folders.drain(flow, in);
            if (Folders.files(out.resolve("success")).size() != 1) {
                throw new IllegalStateException("The file was not converted: " + flow.bulletins());
            }
            best = Math.min(best, taskNanos(flow) - before);
            PathUtils.cleanDirectory(out);
        }
        flow.stop();
        return best / 1e9;
    }

    private static long taskNanos(Flow flow) throws Exception {
        return flow.rest
                .get(flow.processor("tested"))
                .at("/status/aggregateSnapshot/tasksDurationNanos")
                .asLong();
    }
}
