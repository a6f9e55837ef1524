package jsonload.reading.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The files of a zip or tar, one after another. Damage that the library would pass over fails the input. */
public final class Archive implements AutoCloseable {
    private static final int SHORTEST_ZIP_DIRECTORY = 60;

    /** The header of an empty folder, with which the library can be started anew between two files of a zip. */
    private static final byte[] EMPTY_FOLDER = HexFormat.of().parseHex("504b03040a00" + "00".repeat(20) + "010000002f");

    private final PushbackInputStream buffered;
    private ArchiveInputStream<?> entries;
    private final CRC32 checksum = new CRC32();
    private @Nullable ArchiveEntry current;
    private @Nullable InputStream content;

    /** Null unless the library cannot stream the current file. */
    private @Nullable InputStream stored;

    private boolean endMarked;

    Archive(InputStream source, boolean zip) throws IOException {
        buffered = new PushbackInputStream(
                new BufferedInputStream(source, Window.STREAMING_SIZE), 2 * StoredMember.BUFFER_SIZE);
        this.entries = zip
                ? new Zip(buffered)
                : new TarArchiveInputStream(buffered, TarConstants.DEFAULT_RCDSIZE, UTF_8.name()) {
                    @Override
                    protected boolean isEOFRecord(byte @Nullable [] record) {
                        boolean ends = super.isEOFRecord(record);
                        endMarked |= ends && record != null;
                        return ends;
                    }
                };
    }

    /** The library's reader, which can give back the bytes that it has read ahead. */
    private static final class Zip extends ZipArchiveInputStream {
        private final PushbackInputStream source;

        Zip(PushbackInputStream source) {
            super(
                    new ProxyInputStream(source) {
                        @Override
                        public int available() {
                            return 0;
                        }
                    },
                    UTF_8.name(),
                    true,
                    false);
            this.source = source;
        }

        void giveBack() throws IOException {
            source.unread(in.readNBytes(in.available()));
        }
    }

    /** Moves to the next file that holds data, and gives its name. Null at the end. */
    public @Nullable String nextFile() {
        try {
            for (ArchiveEntry entry = nextEntry(); entry != null; entry = nextEntry()) {
                String path = "/" + entry.getName();
                if (!entry.isDirectory()
                        && !path.contains("/__MACOSX/")
                        && !FilenameUtils.getName(path).startsWith("._")) {
                    return entry.getName();
                }
            }
            if (!endMarked) {
                throw new EOFException();
            }
            requireOnlyPadding();
            return null;
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    /** Reading to the very end also makes the codec around a tar check its data. */
    private void requireOnlyPadding() throws IOException {
        if (entries instanceof Zip zip) {
            zip.giveBack();
        }
        boolean more = false;
        for (int c = buffered.read(); c >= 0 && !more; c = buffered.read()) {
            more = c != 0;
        }
        if (more) {
            throw new IOException("more data follows its end. If archives were joined, load them one by one");
        }
    }

    private @Nullable ArchiveEntry nextEntry() throws IOException {
        ArchiveEntry last = current;
        if (content != null) {
            content.transferTo(OutputStream.nullOutputStream());
        }
        if (stored != null) {
            stored.transferTo(OutputStream.nullOutputStream());
            buffered.unread(EMPTY_FOLDER);
            entries = new Zip(buffered);
        }
        current = entries.getNextEntry();
        stored = null;
        if (entries instanceof Zip zip
                && current instanceof ZipArchiveEntry zipped
                && zipped.getMethod() == ZipArchiveEntry.STORED
                && zipped.getGeneralPurposeBit().usesDataDescriptor()
                && !zipped.getGeneralPurposeBit().usesEncryption()) {
            zip.giveBack();
            stored = new StoredMember(buffered, zipped::setCrc);
        }
        if (content != null && last instanceof ZipArchiveEntry zipped && zipped.getCrc() != checksum.getValue()) {
            throw new IOException("the checksum of " + Fault.quote(zipped.getName()) + " is wrong");
        }
        if (current == null && last instanceof ZipArchiveEntry zipped) {
            endMarked = entries.getBytesRead() - zipped.getDataOffset() - zipped.getCompressedSize()
                    >= SHORTEST_ZIP_DIRECTORY;
        }
        content = null;
        return current;
    }

    /** The current file's bytes. */
    public InputStream content() {
        checksum.reset();
        content =
                new ProxyInputStream(new CheckedInputStream(
                        CloseShieldInputStream.wrap(stored != null ? stored : entries), checksum)) {
                    @Override
                    protected void handleIOException(IOException e) {
                        throw damaged(e);
                    }
                };
        return content;
    }

    private static LoadFailure damaged(IOException e) {
        return new LoadFailure(
                "The archive cannot be read: " + Objects.requireNonNullElse(e.getMessage(), "it is cut off"));
    }

    @Override
    public void close() {
        try {
            entries.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
