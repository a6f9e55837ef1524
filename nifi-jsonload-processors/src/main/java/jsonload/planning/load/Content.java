package jsonload.planning.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import jsonload.planning.option.InputFormat;

/** An input that can be read from its start any number of times. */
public record Content(Supplier<InputStream> streams, long length, InputFormat format, List<String> arguments) {
    /** SHA-256 in hex, of the bytes as they are stored. */
    public static String checksum(DigestInputStream stream) throws IOException {
        // Copying takes a buffer that is larger than most messages.
        if (stream.read() >= 0) {
            stream.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(stream.getMessageDigest().digest());
    }

    public DigestInputStream openDigested() {
        return new DigestInputStream(streams.get(), newDigest());
    }

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public Input inputOf(InputStream stream) {
        return new Input(stream, length, format, arguments);
    }
}
