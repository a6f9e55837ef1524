package jsonload.reading.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** How the text is stored: its codec and its character set. */
public record Encoding(Compression compression, Charset charset) {
    public static final Encoding PLAIN_UTF_8 = new Encoding(Compression.PLAIN, UTF_8);

    private static final int SIGNATURE_LENGTH = TarConstants.VERSION_OFFSET + TarConstants.VERSIONLEN;
    /** The third byte of a zip that is only its end record. */
    private static final int EMPTY_ZIP = 5;

    /** UTF-32LE comes before UTF-16LE, whose mark starts the same way. */
    private static final List<ByteOrderMark> MARKS = List.of(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);

    /** A stream of UTF-8 or else an archive, and the encoding that the source turned out to have. Closing either leaves the source open. */
    public record Opened(InputStream utf8, @Nullable Archive archive, Encoding found) {}

    public Opened open(InputStream source) {
        try {
            PushbackInputStream first = new LeftOpen(source);
            int start = first.read();
            if (start >= 0) {
                first.unread(start);
            }
            // Text that starts with { is plain JSON. Skipping the search for signatures matters for small messages,
            // which are hardly longer than the bytes that it would copy.
            if (start == '{' && compression == Compression.AUTO && charset.equals(UTF_8)) {
                return new Opened(first, null, PLAIN_UTF_8);
            }
            byte[] head = new byte[SIGNATURE_LENGTH];
            PushbackInputStream in = new PushbackInputStream(first, SIGNATURE_LENGTH);
            int length = peek(in, head);
            Compression codec = compression.resolve(head, length);
            if (codec != Compression.PLAIN) {
                in = new PushbackInputStream(new Decompressed(codec, in), SIGNATURE_LENGTH);
                length = peek(in, head);
            }
            boolean zip = ZipArchiveInputStream.matches(head, length);
            if (zip || (head[TarConstants.MAGIC_OFFSET] == 'u' && TarArchiveInputStream.matches(head, length))) {
                return new Opened(
                        InputStream.nullInputStream(),
                        zip && head[2] == EMPTY_ZIP ? null : new Archive(in, zip),
                        new Encoding(codec, charset));
            }
            Charset found = charsetOf(head, length);
            return new Opened(found.equals(UTF_8) ? in : new Transcoded(in, found), null, new Encoding(codec, found));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class LeftOpen extends PushbackInputStream {
        LeftOpen(InputStream source) {
            super(source);
        }

        @Override
        public void close() {
            // The source is the caller's to close.
        }
    }

    private static int peek(PushbackInputStream in, byte[] head) throws IOException {
        int length = in.readNBytes(head, 0, head.length);
        in.unread(head, 0, length);
        return length;
    }

    private Charset charsetOf(byte[] head, int length) {
        for (ByteOrderMark mark : MARKS) {
            int size = mark.length();
            if (length >= size
                    && head[0] == (byte) mark.get(0)
                    && Arrays.equals(head, 0, size, mark.getBytes(), 0, size)) {
                return Charset.forName(mark.getCharsetName());
            }
        }
        return charset;
    }
}
