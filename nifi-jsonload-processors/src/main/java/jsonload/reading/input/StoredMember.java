package jsonload.reading.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongConsumer;

/**
 * A file of a zip that was written to a stream without compression. Its length stands only after it, in a descriptor that is followed by
 * the next header. The library would hold the whole file in memory to find that.
 */
final class StoredMember extends InputStream {
    static final int BUFFER_SIZE = 32 * 1024;

    /** A descriptor has a checksum and two sizes of four or eight bytes, with or without a signature before them. */
    private static final int LONGEST_DESCRIPTOR = 24;

    private static final int SIGNATURE = 4;
    private static final int DESCRIPTOR = 0x08074B50;
    private static final int FILE_HEADER = 0x04034B50;
    private static final int DIRECTORY_HEADER = 0x02014B50;

    private final PushbackInputStream source;
    private final LongConsumer checksum;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(BUFFER_SIZE).order(ByteOrder.LITTLE_ENDIAN).limit(0);

    /** The count of the file's bytes before the buffer, and the end of those in it that are known to be the file's. */
    private long passed;

    private int known;
    private boolean ended;

    /** The source is left at the next header. The listener hears the checksum that the descriptor has. */
    StoredMember(PushbackInputStream source, LongConsumer checksum) {
        this.source = source;
        this.checksum = checksum;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        while (buffer.position() == known && !ended) {
            fill();
        }
        int count = Math.min(length, known - buffer.position());
        buffer.get(into, from, count);
        return count == 0 && length > 0 ? -1 : count;
    }

    private void fill() throws IOException {
        passed += buffer.position();
        buffer.compact();
        int read = source.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
        if (read == 0) {
            throw new EOFException();
        }
        buffer.position(buffer.position() + read).flip();
        known = Math.max(buffer.limit() - LONGEST_DESCRIPTOR - SIGNATURE, 0);
        for (int header = 0; header <= buffer.limit() - SIGNATURE && !ended; header++) {
            header = Math.min(
                    Bytes.indexOf(buffer.array(), header, buffer.limit(), (byte) 'P'), buffer.limit() - SIGNATURE);
            boolean isHeader = buffer.getInt(header) == FILE_HEADER || buffer.getInt(header) == DIRECTORY_HEADER;
            if (isHeader && (endsDescriptor(header, Integer.BYTES) || endsDescriptor(header, Long.BYTES))) {
                source.unread(buffer.array(), header, buffer.limit() - header);
                ended = true;
            }
        }
    }

    /** Whether the bytes before a header are a descriptor whose sizes, of this width, are those of all that came before it. */
    private boolean endsDescriptor(int header, int width) {
        int crc = header - 2 * width - Integer.BYTES;
        int start = crc >= SIGNATURE && buffer.getInt(crc - SIGNATURE) == DESCRIPTOR ? crc - SIGNATURE : crc;
        if (crc < 0
                || sizeAt(header - width, width) != passed + start
                || sizeAt(header - 2 * width, width) != passed + start) {
            return false;
        }
        checksum.accept(Integer.toUnsignedLong(buffer.getInt(crc)));
        known = start;
        return true;
    }

    private long sizeAt(int index, int width) {
        return width == Long.BYTES ? buffer.getLong(index) : Integer.toUnsignedLong(buffer.getInt(index));
    }
}
