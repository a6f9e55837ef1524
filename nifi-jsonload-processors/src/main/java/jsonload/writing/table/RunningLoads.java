package jsonload.writing.table;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import jsonload.writing.database.Database;
import org.jspecify.annotations.Nullable;

/** The loads that a processor has under way, so that stopping it can end their waits for a lock. Threads share it. */
public final class RunningLoads {
    /** A statement that has run this long is taken to be waiting. A load whose statements are quicker runs to its end. */
    private static final Duration LONGEST_STATEMENT = Duration.ofSeconds(2);

    private static final Duration INTERVAL = Duration.ofMillis(250);

    private final Set<Running> loads = ConcurrentHashMap.newKeySet();

    /** The loads of one session, from before the first has a connection until the last has given one back. */
    public final class Running implements AutoCloseable {
        private @Nullable Database database;

        private Running() {}

        public Database open(Supplier<Connection> pool) {
            Database opened = Connections.open(pool);
            synchronized (this) {
                database = opened;
            }
            return opened;
        }

        private synchronized void cancelIfWaiting() {
            try {
                if (database != null) {
                    database.sql().cancelIfSlowerThan(LONGEST_STATEMENT);
                }
            } catch (SQLException ended) {
                // The statement has ended in the meantime, or the next round tries again.
                return;
            }
        }

        /** Gives the connection back. A cancel that came after this would hit its next user. */
        public void release() {
            Database open;
            synchronized (this) {
                open = database;
                database = null;
            }
            if (open != null) {
                open.close();
            }
        }

        @Override
        public void close() {
            release();
            loads.remove(this);
        }
    }

    public Running start() {
        Running load = new Running();
        loads.add(load);
        return load;
    }

    /** Returns at once. Until the loads that are under way have ended, each statement of theirs that waits is cancelled. */
    public void stopWaiting() {
        Set<Running> stopped = new HashSet<>(loads);
        if (!stopped.isEmpty()) {
            Thread.ofPlatform().daemon().name("jsonload-stop").start(() -> {
                while (!stopped.isEmpty()) {
                    stopped.forEach(Running::cancelIfWaiting);
                    LockSupport.parkNanos(INTERVAL.toNanos());
                    stopped.retainAll(loads);
                }
            });
        }
    }
}
