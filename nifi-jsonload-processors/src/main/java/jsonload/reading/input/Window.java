package jsonload.reading.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import jsonload.model.fault.LoadFailure;
import org.jspecify.annotations.Nullable;

/**
 * The part of a stream that is in memory, addressed by offsets from the start of the stream. Everything from the released
 * offset on stays readable. Any call that loads may replace or shift {@link #bytes}.
 */
public final class Window implements AutoCloseable {
    public static final int END = -1;
    /** Fits the processor's cache, and is still large enough that refills are rare. */
    public static final int STREAMING_SIZE = 128 * 1024;

    private static final int UNKNOWN_LENGTH_SIZE = 4096;
    private static final int DOUBLING_LIMIT = 16 << 20;
    private static final int MAX_ARRAY_SIZE = Integer.MAX_VALUE - 8 - Padded.PADDING;

    private final InputStream in;
    private final int keepWholeUpTo;
    private byte[] bytes;
    private byte @Nullable [] head;
    private long base;
    private int length;
    private long released;
    private boolean ended;
    private boolean retainsBytes;
    private DropListener listener = offset -> {};

    /** Hears the offset before which bytes are about to go, while it can still read them. */
    public interface DropListener {
        void beforeDrop(long offset);
    }

    /** The length is a hint, negative when unknown. An input smaller than {@code keepWholeUpTo} stays {@link #isWhole}. */
    public Window(InputStream in, long expectedLength, int keepWholeUpTo) {
        this.in = in;
        this.keepWholeUpTo = expectedLength < keepWholeUpTo ? keepWholeUpTo : STREAMING_SIZE;
        this.bytes =
                allocate(expectedLength < 0 ? UNKNOWN_LENGTH_SIZE : Math.min(expectedLength + 1, this.keepWholeUpTo));
    }

    public Window(byte[] whole) {
        this.in = InputStream.nullInputStream();
        this.keepWholeUpTo = 0;
        this.bytes = Padded.of(whole, whole.length);
        this.length = whole.length;
        this.ended = true;
    }

    private static byte[] allocate(long capacity) {
        return new byte[(int) capacity + Padded.PADDING];
    }

    private int capacity() {
        return bytes.length - Padded.PADDING;
    }

    /** The byte at an offset, or END. */
    public int at(long offset) {
        return offset - base < length || load(offset + 1) ? bytes[(int) (offset - base)] & 0xFF : END;
    }

    /** Reads on to an offset, and tells whether the input is that long. */
    public boolean load(long upTo) {
        while (end() < upTo && !ended) {
            if (length == capacity()) {
                makeRoom();
            }
            try {
                length += in.readNBytes(bytes, length, capacity() - length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            ended = length < capacity();
        }
        return end() >= upTo;
    }

    private void makeRoom() {
        if (length < keepWholeUpTo) {
            bytes = Arrays.copyOf(
                    bytes, Math.min(Math.max(4 * length, UNKNOWN_LENGTH_SIZE), keepWholeUpTo) + Padded.PADDING);
            return;
        }
        head = head();
        listener.beforeDrop(released);
        int kept = (int) (end() - released);
        if (kept == MAX_ARRAY_SIZE) {
            throw new LoadFailure("A row and its document need more than 2 GB at once; lower Max Row Size");
        }
        long wanted = Math.min(kept + (long) (kept < DOUBLING_LIMIT ? kept : kept / 4), MAX_ARRAY_SIZE);
        byte[] target = wanted > capacity() || retainsBytes
                ? allocate(Math.max(wanted, retainsBytes ? STREAMING_SIZE : 0))
                : bytes;
        System.arraycopy(bytes, index(released), target, 0, kept);
        bytes = target;
        base = released;
        length = kept;
    }

    /** Lets the bytes before an offset go. */
    public void release(long offset) {
        released = offset;
    }

    /** From now on no byte is overwritten, so ranges of an array that {@link #bytes} gave stay valid. */
    public void retainBytes() {
        retainsBytes = true;
    }

    public boolean retainsBytes() {
        return retainsBytes;
    }

    public void listen(DropListener newListener) {
        listener = newListener;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int index(long offset) {
        return (int) (offset - base);
    }

    public long start() {
        return base;
    }

    public long end() {
        return base + length;
    }

    public boolean hasEnded() {
        return ended;
    }

    /** Whether the entire input is here, so that it can be read again without the stream. */
    public boolean isWhole() {
        return ended && base == 0;
    }

    /** The first bytes of the stream, even when the window has moved on. */
    public byte[] head() {
        return head != null ? head : Arrays.copyOf(bytes, Math.min(length, STREAMING_SIZE / 2));
    }

    public byte[] copy(long from, long to) {
        return Arrays.copyOfRange(bytes, index(from), index(to));
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
