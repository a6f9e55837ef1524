package jsonload.testing;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Random;

/** A stream that gives few bytes a read, and can be rewound. */
public final class Trickle extends ByteArrayInputStream {
    private final java.util.function.IntSupplier sizes;

    public Trickle(byte[] bytes, java.util.function.IntSupplier sizes) {
        super(bytes);
        this.sizes = sizes;
    }

    @Override
    public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, sizes.getAsInt()));
    }

    public static List<Trickle> all(byte[] bytes) {
        Random random = new Random(1);
        return List.of(
                new Trickle(bytes, () -> 1),
                new Trickle(bytes, () -> 2),
                new Trickle(bytes, () -> 7),
                new Trickle(bytes, () -> 1 + random.nextInt(50)));
    }
}
