package jsonload.writing.table;

import java.util.SplittableRandom;
import java.util.UUID;

/** Gives the UUIDs of version 7, each later than the one before. They start with the time, so an index of them grows at its end. */
final class RowIds {
    private static final int COUNTER_BITS = 12;
    private static final long VERSION = 0x7000;

    private final SplittableRandom random =
            new SplittableRandom(UUID.randomUUID().getLeastSignificantBits());

    /** The milliseconds since 1970, and then a count within them. */
    private long last;

    UUID next() {
        last = Math.max(last + 1, System.currentTimeMillis() << COUNTER_BITS);
        long counter = last & ((1 << COUNTER_BITS) - 1);
        return new UUID((last - counter) << 4 | VERSION | counter, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }
}
