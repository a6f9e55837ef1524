package jsonload.reading.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import org.apache.commons.io.input.ProxyInputStream;

/** Decompresses a stream, and tells damaged data (a LoadFailure) from a source that fails (unchecked I/O). */
final class Decompressed extends ProxyInputStream {
    private static final int BUFFER_SIZE = 32 * 1024;

    private final Compression codec;

    Decompressed(Compression codec, InputStream source) {
        super(open(codec, source));
        this.codec = codec;
    }

    private static InputStream open(Compression codec, InputStream source) {
        InputStream unchecked = new ProxyInputStream(source) {
            @Override
            protected void handleIOException(IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        try {
            return codec.open(new BufferedInputStream(unchecked, BUFFER_SIZE));
        } catch (LinkageError e) {
            throw new LoadFailure(
                    "The codec %s cannot start, perhaps for want of a temp directory that may hold its native library: %s"
                            .formatted(Spelling.fold(codec.name()), e));
        } catch (IOException e) {
            throw damaged(codec, e);
        }
    }

    @Override
    protected void handleIOException(IOException e) {
        throw damaged(codec, e);
    }

    private static LoadFailure damaged(Compression codec, IOException e) {
        return new LoadFailure("The input cannot be decompressed as %s (property Compression): %s"
                .formatted(Spelling.fold(codec.name()), Objects.requireNonNullElse(e.getMessage(), "it is cut off")));
    }
}
