package jsonload.sandbox;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Waits for what NiFi does in its own time. */
final class Await {
    private static final Duration LONGEST_STATEMENT = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 100;

    private Await() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        until(() -> what, condition);
    }

    static void until(Supplier<String> what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + LONGEST_STATEMENT.toNanos();
                !condition.call();
                Thread.sleep(POLL_MILLIS)) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("Waited in vain for " + what.get());
            }
        }
    }
}
