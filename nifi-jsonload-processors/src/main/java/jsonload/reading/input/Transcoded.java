package jsonload.reading.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/**
 * Text in another character set, as UTF-8. A byte that the set does not allow becomes 0xFF and the byte's two hex digits.
 * That is invalid UTF-8, so its row alone is rejected, where a Reader would replace the byte or fail the whole input.
 */
final class Transcoded extends InputStream {
    private static final int CHUNK = 8192;
    private static final int MAX_BYTES_PER_CHAR = 3;

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK).flip();
    private final CharBuffer decoded = CharBuffer.allocate(CHUNK);
    private final ByteBuffer ready =
            ByteBuffer.allocate(2 * CHUNK * MAX_BYTES_PER_CHAR).flip();
    private final boolean asciiBased;
    private boolean starved = true;
    private boolean sourceEnded;

    Transcoded(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
        this.asciiBased = new String(new byte[] {'\n'}, charset).equals("\n")
                && !charset.name().contains("2022");
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining() && !(starved && sourceEnded)) {
            if (starved) {
                undecoded.compact();
                int count = source.read(undecoded.array(), undecoded.position(), undecoded.remaining());
                sourceEnded = count < 0;
                undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
            }
            CoderResult result = decoder.decode(undecoded, decoded.clear(), sourceEnded);
            ready.clear().put(decoded.flip().toString().getBytes(UTF_8));
            for (int i = 0; result.isError() && i < result.length() && !(i > 0 && isAsciiNext()); i++) {
                ready.put((byte) 0xFF)
                        .put(HexFormat.of().toHexDigits(undecoded.get()).getBytes(UTF_8));
            }
            ready.flip();
            starved = result.isUnderflow();
        }
        return ready.hasRemaining();
    }

    /** Some decoders count the byte after a cut character as a part of it, though it is a line break or a quote. */
    private boolean isAsciiNext() {
        return asciiBased && undecoded.get(undecoded.position()) >= 0;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
