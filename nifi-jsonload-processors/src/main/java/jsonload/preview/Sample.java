package jsonload.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.planning.option.InputFormat;
import jsonload.reading.input.Archive;
import jsonload.reading.input.Compression;
import jsonload.reading.input.Encoding;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The start of an input, as UTF-8 text.
 *
 * @param isCut whether the input goes on, so that its last row here may be only a part
 * @param member the file of an archive that the text is from
 */
public record Sample(byte[] text, boolean isCut, @Nullable String member) {
    /** The most bytes that are read of what is stored, and of the text in it. */
    public static final int MAX_LENGTH = 1 << 20;

    /** The most bytes of text that a character which is cut in two leaves. They are dropped, since they would make the last row look damaged. */
    private static final int CUT_CHARACTER_BYTES = 9;

    public static Sample ofText(String text) {
        return of(text.getBytes(UTF_8), false, null);
    }

    /** Decodes the first bytes of a file. More than {@link #MAX_LENGTH} of them mean that the file goes on. */
    public static Sample ofStored(byte[] stored, Encoding encoding) throws IOException {
        boolean isCut = stored.length > MAX_LENGTH;
        Encoding.Opened opened = encoding.open(new ByteArrayInputStream(stored));
        try (Archive archive = opened.archive();
                InputStream utf8 = opened.utf8()) {
            String member = archive == null ? null : archive.nextFile();
            if (archive == null || member == null) {
                return read(utf8, isCut, null);
            }
            try (InputStream first = new Encoding(Compression.AUTO, encoding.charset())
                    .open(archive.content())
                    .utf8()) {
                return read(first, isCut, member);
            }
        }
    }

    private static Sample read(InputStream utf8, boolean isCut, @Nullable String member) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            IOUtils.copyLarge(utf8, text, 0, MAX_LENGTH + 1);
            return of(text.toByteArray(), isCut && member == null, member);
        } catch (LoadFailure e) {
            // A decompressor reports the cut-off end of the sample as damage, which is expected here.
            if (!isCut || text.size() == 0) {
                throw e;
            }
            return of(text.toByteArray(), true, member);
        }
    }

    private static Sample of(byte[] text, boolean isCut, @Nullable String member) {
        byte[] mark = ByteOrderMark.UTF_8.getBytes();
        int start = Arrays.equals(text, 0, Math.min(mark.length, text.length), mark, 0, mark.length) ? mark.length : 0;
        boolean goesOn = isCut || text.length > MAX_LENGTH;
        int end = goesOn ? Math.max(start, Math.min(text.length, MAX_LENGTH) - CUT_CHARACTER_BYTES) : text.length;
        while (goesOn && end > start && text[end - 1] < 0) {
            end--;
        }
        return new Sample(Arrays.copyOfRange(text, start, end), goesOn, member);
    }

    /** The format says how the rows lie in the text. */
    Content contentFor(InputFormat format, List<String> arguments) {
        return new Content(
                () -> new ByteArrayInputStream(text),
                text.length,
                format.asPlainText(format.layout(), format.origin()),
                arguments);
    }
}
