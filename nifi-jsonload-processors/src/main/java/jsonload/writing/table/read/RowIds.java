package jsonload.writing.table.read;

import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives the UUIDs of version 7, each later than the one before. They start with the time, so an index of them grows at its end. */
public final class RowIds {
    private static final int COUNTER_BITS = 12;
    private static final long VERSION = 0x7000;

    /** It is seeded for the first id, since most tables need none and a seed costs more than a small message does. */
    private @Nullable SplittableRandom random;

    /** The milliseconds since 1970, and then a count within them. */
    private long last;

    UUID next() {
        if (random == null) {
            random = new SplittableRandom(UUID.randomUUID().getLeastSignificantBits());
        }
        last = Math.max(last + 1, System.currentTimeMillis() << COUNTER_BITS);
        long counter = last & ((1 << COUNTER_BITS) - 1);
        return new UUID((last - counter) << 4 | VERSION | counter, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }
}
