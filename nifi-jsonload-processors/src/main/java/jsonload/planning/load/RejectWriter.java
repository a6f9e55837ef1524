package jsonload.planning.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Base64;
import jsonload.planning.option.Options;
import jsonload.reading.input.Bytes;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** Writes bad rows, one a line, as Rejected Format says. Closing it leaves the stream open. */
public final class RejectWriter implements AutoCloseable {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final OutputStream out;
    private final Options.RejectedFormat format;
    private final @Nullable JsonOutput json;

    /** Raw rows of another character set are marked as UTF-8, so that the same properties read them back. */
    public RejectWriter(OutputStream stream, Options.RejectedFormat format, Charset source) throws IOException {
        out = new BufferedOutputStream(stream);
        this.format = format;
        json = format == Options.RejectedFormat.DETAILS ? new JsonOutput() : null;
        if (json == null && !source.equals(UTF_8)) {
            out.write(BYTE_ORDER_MARK);
        }
    }

    public String mimeType() {
        return json == null ? "text/plain" : "application/json";
    }

    public void write(Reject reject, RowText row) throws IOException {
        byte[] raw = row.raw();
        byte[] replay = format == Options.RejectedFormat.RAW ? null : row.replayed();
        if (json == null) {
            out.write(replay == null ? raw : replay);
            out.write('\n');
            return;
        }
        reject.writeFields(json.put('{'));
        writeText(json, "raw", raw);
        if (replay != null) {
            writeText(json, "replay", replay);
        }
        json.put('}').put('\n').drainTo(out);
    }

    private static void writeText(JsonOutput json, String key, byte[] bytes) {
        String text = Bytes.utf8(bytes, 0, bytes.length);
        json.key(text == null ? key + "_base64" : key)
                .string(text == null ? Base64.getEncoder().encodeToString(bytes) : text);
    }

    @Override
    public void close() throws IOException {

        out.flush();
    }
}
