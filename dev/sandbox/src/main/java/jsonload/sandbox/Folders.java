package jsonload.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The files that go into a flow and come out of it. */
final class Folders {
    private Folders() {}

    /** GetFile passes over a hidden file, so it never sees half of one. */
    static void drop(Path folder, String name, byte[] content) throws IOException {
        Files.move(Files.write(folder.resolve("." + name), content), folder.resolve(name));
    }

    static List<Path> files(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .filter(path -> !path.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(folder)) {
            lines.addAll(Files.readAllLines(file));
        }
        return lines;
    }

    static void drain(Flow flow, Path inbox) throws Exception {
        // A FlowFile that moves while the queues are counted can be missed once.
        AtomicInteger quiet = new AtomicInteger();
        Await.until(() -> "the flow to drain: " + bulletins(flow), () -> {
            boolean idle = Objects.requireNonNull(inbox.toFile().list()).length == 0 && flow.queued() == 0;
            return quiet.updateAndGet(count -> idle ? count + 1 : 0) >= 4;
        });
    }

    private static Object bulletins(Flow flow) {
        try {
            return flow.bulletins();
        } catch (Exception e) {
            return e;
        }
    }
}
